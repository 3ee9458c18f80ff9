package desk

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"ridgeline/gameserver/internal/leases"
	"ridgeline/internal/social"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

// run returns a desk, and a way to stop it early.
func run(t *testing.T, login http.HandlerFunc) (d *Desk, stop func()) {
	t.Parallel()
	server := httptest.NewServer(login)
	t.Cleanup(server.Close)
	d = New(Config{
		Login:   loginapi.GameClient{URL: server.URL},
		Playing: func() []*leases.Lease { return nil },
		Log:     slog.New(slog.DiscardHandler),
	})
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { d.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return d, stop
}

// The login server answers nothing until the tick has made all its calls, so one that waited would never return.
func TestNothingWaitsForAStalledLoginServerAndTheOldestLinesAreKept(t *testing.T) {
	stalled, wake := context.WithCancel(t.Context())
	defer wake()
	asked, noteAsked := context.WithCancel(t.Context())
	defer noteAsked()
	var mu sync.Mutex
	stored := map[int64]string{}
	d, stop := run(t, func(w http.ResponseWriter, r *http.Request) {
		var transcript social.Transcript
		if json.NewDecoder(r.Body).Decode(&transcript) != nil || r.URL.Path != social.ChatPath {
			<-stalled.Done()
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		if stalled.Err() == nil {
			noteAsked()
			<-stalled.Done()
			panic(http.ErrAbortHandler)
		}
		mu.Lock()
		defer mu.Unlock()
		for _, line := range transcript.Lines {
			stored[line.Number] = line.Text
		}
		w.WriteHeader(http.StatusNoContent)
	})

	d.Record(social.Line{Text: "first"})
	<-asked.Done()
	taken := 0
	for i := range int64(2 * maxUnsent) {
		d.Record(social.Line{Text: "later"})
		d.Refresh(i % 10)
		d.Publish("all", nil)
		if d.Ask(loginapi.Lease{CharacterID: 1}, "/help") {
			taken++
		}
	}
	if taken < queueLength || taken > queueLength+1 || d.lost() != maxUnsent+1 {
		t.Errorf("%d commands were taken, and %d lines dropped", taken, d.lost())
	}

	wake()
	testenv.Eventually(t, "the lines are stored and every command is answered", func() bool {
		if _, ok := d.TakeAnswer(); ok {
			taken--
		}
		return taken == 0 && len(d.oldest()) == 0
	})
	d.Record(social.Line{Text: "last"})
	stop()
	if len(stored) != maxUnsent+1 || stored[1] != "first" || stored[maxUnsent+1] != "last" {
		t.Errorf("%d lines were stored, from %q to %q", len(stored), stored[1], stored[maxUnsent+1])
	}
}

func TestAnOldLoginServerIsExplainedAndNothingPilesUp(t *testing.T) {
	d, _ := run(t, http.NotFound)
	d.Record(social.Line{Text: "hello"})
	d.Ask(loginapi.Lease{CharacterID: 1}, "/help")
	var answer social.Answer
	testenv.Eventually(t, "the command is answered", func() (ok bool) {
		answer, ok = d.TakeAnswer()
		return ok
	})
	if !strings.Contains(answer.Lines[0], "older release") || d.Connected() {
		t.Errorf("the answer is %v", answer)
	}
	testenv.Eventually(t, "the line is dropped", func() bool { return len(d.oldest()) == 0 })
}
