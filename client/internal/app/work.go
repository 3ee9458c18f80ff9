package app

import (
	"context"
	"sync"
)

// work runs whatever has to wait on the network, away from the frame.
type work struct {
	ctx     context.Context // ends when the screen changes
	cancel  context.CancelFunc
	results chan func()
	running sync.WaitGroup
}

func (w *work) restart(parent context.Context) {
	if w.cancel != nil {
		w.cancel()
	}
	w.ctx, w.cancel = context.WithCancel(parent)
}

// start runs slow in the background. What it returns is run in a later frame,
// unless the screen has changed by then.
func (w *work) start(slow func(context.Context) (then func())) {
	ctx := w.ctx
	w.running.Go(func() {
		then := slow(ctx)
		unlessAbandoned := func() {
			if ctx.Err() == nil {
				then()
			}
		}
		select {
		case <-ctx.Done():
		case w.results <- unlessAbandoned:
		}
	})
}

func (w *work) deliver() {
	for {
		select {
		case then := <-w.results:
			then()
		default:
			return
		}
	}
}

func (w *work) finish() {
	w.cancel()
	w.running.Wait()
}
