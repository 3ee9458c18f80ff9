package session

import (
	"context"
	"time"

	"ridgeline/internal/socket"
	"ridgeline/shared/protocol"
)

// Ping measures the round trip to a game server, by the path that play would take.
// It needs no account.
func Ping(ctx context.Context, url string) (time.Duration, error) {
	s, err := socket.Dial(ctx, url, protocol.MaxServerMessage, false)
	if err != nil {
		return 0, unreachable(url, err)
	}
	l := &link{url: url, conn: s}
	defer l.drop()
	best := stepTimeout
	for range protocol.MaxPings {
		sent := time.Now()
		if err := l.write(ctx, []byte{byte(protocol.KindPing)}); err != nil {
			return 0, err
		}
		if _, err := l.await(ctx, protocol.KindPong); err != nil {
			return 0, err
		}
		best = min(best, time.Since(sent))
	}
	return best, nil
}
