package desk

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

const (
	// maxUnsent is a few megabytes: half an hour of a server on which five lines are said each second.
	maxUnsent     = 10000
	sendInterval  = time.Second
	farewellPause = time.Second
)

type said struct {
	social.Line
	at time.Time
}

// recorder sends chat to the login server. While that is away it keeps the oldest lines.
type recorder struct {
	run   loginapi.Run
	login login
	log   *slog.Logger

	mu       sync.Mutex
	unsent   []said
	numbered int64
	dropped  int
}

// Record queues a line, or drops it if too many are waiting. It keeps the line's hearers.
func (r *recorder) Record(line social.Line) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.unsent) == maxUnsent {
		r.dropped++
		return
	}
	r.numbered++
	line.Number = r.numbered
	r.unsent = append(r.unsent, said{line, time.Now()})
}

func (r *recorder) keepRecording(ctx context.Context) {
	warning := rate.Sometimes{Interval: time.Minute}
	for sleep(ctx, sendInterval) {
		if err := r.sendAll(ctx); err != nil && ctx.Err() == nil {
			warning.Do(func() { r.log.Warn("cannot record chat; trying again", "lost_so_far", r.lost(), "error", err) })
		}
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellPause)
	defer cancel()
	if err := r.sendAll(last); err != nil {
		r.log.Warn("the last lines of chat are not recorded", "error", err)
	}
}

func (r *recorder) sendAll(ctx context.Context) error {
	for {
		lines := r.oldest()
		if len(lines) == 0 {
			return nil
		}
		_, err := post[loginapi.Empty](ctx, r.login, social.ChatPath, social.Transcript{Run: r.run, Lines: lines})
		if err != nil && !errors.Is(err, errOldLogin) {
			return err
		}
		r.forget(len(lines))
		if len(lines) < social.MaxBatch {
			return nil
		}
	}
}

func (r *recorder) oldest() []social.Line {
	r.mu.Lock()
	batch := r.unsent[:min(len(r.unsent), social.MaxBatch)] // which Record does not touch
	r.mu.Unlock()
	lines := make([]social.Line, len(batch))
	for i, s := range batch {
		lines[i] = s.Line
		lines[i].AgeMs = time.Since(s.at).Milliseconds()
	}
	return lines
}

func (r *recorder) forget(lines int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsent = r.unsent[lines:]
}

func (r *recorder) lost() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dropped
}
