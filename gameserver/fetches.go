package gameserver

import (
	"context"
	"sync"

	"ridgeline/gameserver/internal/link"
	"ridgeline/internal/lobby"
	"ridgeline/shared/protocol"
)

// maxFetches is how many clients can be fetching art at once. The rest try again, and show stand-ins meanwhile.
const maxFetches = 64

var (
	goodbyeNotPlaying = tryAgain(protocol.CodeResumeExpired, "art is sent only to a character who is playing here")
	goodbyeFetching   = tryAgain(protocol.CodeBusy, "too many are fetching art at once; try again shortly")
)

// fetches are the connections on which art is being sent: at most one for each player. It is safe for concurrent use.
type fetches struct {
	mu     sync.Mutex
	tokens map[string]bool
}

func (f *fetches) begin(token string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tokens[token] || len(f.tokens) >= maxFetches {
		return false
	}
	if f.tokens == nil {
		f.tokens = map[string]bool{}
	}
	f.tokens[token] = true
	return true
}

func (f *fetches) end(token string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.tokens, token)
}

// sendArt answers a player's second connection, which keeps large files out of the way of snapshots. It always returns an error,
// if only that the client has hung up.
func (s *Server) sendArt(conn *link.Conn, token string, visitor *lobby.Visitor) error {
	if s.keeper.Find(token) == nil {
		return goodbyeNotPlaying
	}
	if !s.fetches.begin(token) {
		return goodbyeFetching
	}
	defer s.fetches.end(token)
	if err := s.assets.pack(s.content); err != nil {
		return err
	}
	visitor.Leave()
	ctx, cancel := context.WithTimeoutCause(s.serving, loadTimeout, goodbyeSlowLoad)
	defer cancel()
	return conn.SendAssets(ctx, s.assets.chunks)
}
