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

	goodbyeFetchingAgain = tryAgain(protocol.CodeBusy, "the character's art is now being sent on a newer connection")
)

// fetches are the connections on which art is being sent: at most one for each character, however often it joins. It is safe for
// concurrent use.
type fetches struct {
	mu          sync.Mutex
	byCharacter map[int64]*fetch
}

// fetch is one of those connections.
type fetch struct{ stop context.CancelCauseFunc }

// begin reports whether there is room. It stops the character's last fetch, whose client may have lost it without the server's knowing.
func (f *fetches) begin(character int64, next *fetch) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	last := f.byCharacter[character]
	if last == nil && len(f.byCharacter) >= maxFetches {
		return false
	}
	if last != nil {
		last.stop(goodbyeFetchingAgain)
	}
	if f.byCharacter == nil {
		f.byCharacter = map[int64]*fetch{}
	}
	f.byCharacter[character] = next
	return true
}

func (f *fetches) end(character int64, ended *fetch) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byCharacter[character] == ended {
		delete(f.byCharacter, character)
	}
}

// sendArt answers a player's second connection, which keeps large files out of the way of snapshots. It always returns an error,
// if only that the client has hung up.
func (s *Server) sendArt(conn *link.Conn, token string, visitor *lobby.Visitor) error {
	lease := s.keeper.Find(token)
	if lease == nil {
		return goodbyeNotPlaying
	}
	ctx, stop := context.WithCancelCause(s.serving)
	defer stop(nil)
	character := lease.Character().CharacterID
	own := &fetch{stop: stop}
	if !s.fetches.begin(character, own) {
		return goodbyeFetching
	}
	defer s.fetches.end(character, own)
	if err := s.assets.pack(s.content); err != nil {
		return err
	}
	visitor.Leave()
	ctx, cancel := context.WithTimeoutCause(ctx, loadTimeout, goodbyeSlowLoad)
	defer cancel()
	return conn.SendAssets(ctx, s.assets.chunks)
}
