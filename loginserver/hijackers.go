package loginserver

import (
	"context"
	"net/http"
	"sync"
)

// hijackers are the requests that become WebSockets, which an http.Server neither ends nor waits for.
type hijackers struct {
	serving context.Context
	stop    context.CancelFunc
	active  sync.RWMutex // read-locked by each
}

func newHijackers(ctx context.Context) *hijackers {
	h := &hijackers{}
	h.serving, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	return h
}

// handler gives each request a context that close ends.
func (h *hijackers) handler(serve http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.active.RLock()
		defer h.active.RUnlock()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(h.serving, cancel)()
		serve(w, r.WithContext(ctx))
	})
}

// close ends them, and waits until they have gone.
func (h *hijackers) close() {
	h.stop()
	h.active.Lock()
	defer h.active.Unlock()
}
