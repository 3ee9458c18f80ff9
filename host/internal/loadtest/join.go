package loadtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

const (
	// joiners is how many bots join at once. Each waits about a tick.
	joiners = 48
	// busyPatience is how long bots go on trying a busy server that has taken none of them.
	busyPatience = 20 * time.Second
	busyInterval = 2 * time.Second
)

// join brings in all the bots that the server has time for.
func (t *troop) join(ctx context.Context) error {
	bar := t.config.progressBar("joining", len(t.bots))
	defer bar.Close()
	waiting := t.bots
	giveUp := time.Now().Add(busyPatience)
	for {
		refused, err := joinEach(ctx, waiting, func() error { return bar.Add(1) })
		if len(refused) < len(waiting) {
			giveUp = time.Now().Add(busyPatience)
		}
		waiting = refused
		if err != nil {
			return err
		}
		if len(waiting) == 0 || time.Now().After(giveUp) {
			return t.goOnWithout(waiting)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(busyInterval):
		}
	}
}

func (t *troop) goOnWithout(refused []*bot) error {
	t.admitted = slices.DeleteFunc(slices.Clone(t.bots), func(b *bot) bool { return slices.Contains(refused, b) })
	if len(t.admitted) == 0 {
		return errors.New("the server is too busy for any bot; try again when it has fewer players")
	}
	return nil
}

// joinEach has each bot try once, and returns those that were told that the server is busy.
func joinEach(ctx context.Context, bots []*bot, joined func() error) (refused []*bot, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(joiners)
	for i, b := range bots {
		group.Go(func() error {
			err := b.join(ctx)
			why, _ := errors.AsType[protocol.Goodbye](err)
			if why.Code == protocol.CodeBusy || loginapi.CodeOf(err) == loginapi.CodeBusy {
				mu.Lock()
				defer mu.Unlock()
				refused = append(refused, b)
				return nil
			}
			if err != nil {
				return fmt.Errorf("bot %d of %d could not join: %w", i+1, len(bots), err)
			}
			return joined()
		})
	}
	err = group.Wait()
	return refused, err
}
