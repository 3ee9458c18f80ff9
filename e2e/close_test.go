package e2e

import (
	"testing"
	"time"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

func TestAHandlerMayCloseItsSession(t *testing.T) {
	r := startRealm(t)
	c := r.account("Alice")
	c.ServerID, _ = r.game(gameserver.Config{Name: "a"})
	for _, polled := range []bool{false, true} {
		for _, handler := range []string{"OnChat", "OnSnapshot"} {
			var s *session.Session
			closed := false
			handle := func(name string) {
				if closed {
					t.Errorf("%s was called after %s had closed the session", name, handler)
				}
				if s != nil && name == handler {
					s.Close()
					closed = true
				}
			}
			c.Polled = polled
			c.OnChat = func(protocol.Chat) { handle("OnChat") }
			c.OnSnapshot = func(*session.Report) { handle("OnSnapshot") }
			var err error
			s, err = session.Join(t.Context(), c)
			testenv.Must(t, err)
			for range 2 {
				testenv.Must(t, s.Chat(protocol.Chat{Text: "goodbye"}))
			}
			testenv.Eventually(t, "the session ends", func() bool { return s.Update(time.Now(), movement.Input{}) != nil })
			if !closed || s.Reconnecting() != nil {
				t.Errorf("%s: closed is %v, and it is reconnecting after %v", handler, closed, s.Reconnecting())
			}
			r.await("the character has left", "SELECT count(*) = 0 FROM admin.online")
			s.Close()
		}
	}
}
