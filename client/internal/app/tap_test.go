package app

import (
	"context"
	"io"
	"net"
	"net/url"
	"sync/atomic"

	"ridgeline/internal/testenv"
)

// tap is a TCP relay that carries nothing while it is stalled.
type tap struct {
	stalled atomic.Bool
	mends   atomic.Int32 // each cuts the connections made before it
}

func (p *tap) mend() {
	p.mends.Add(1)
	p.stalled.Store(false)
}

// tapGameServer sends players to the realm's one game server through a tap.
func (r *realm) tapGameServer() *tap {
	target, err := url.Parse(testenv.Query(r.t, r.db, "SELECT url FROM servers"))
	testenv.Must(r.t, err)
	listener := testenv.Listen(r.t)
	r.t.Cleanup(func() { listener.Close() })
	testenv.Exec(r.t, r.db, "UPDATE servers SET url = 'ws://"+listener.Addr().String()+target.Path+"'")
	p := &tap{}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(r.t.Context(), near, target.Host)
		}
	}()
	return p
}

func (p *tap) relay(ctx context.Context, near net.Conn, to string) {
	defer near.Close()
	if p.stalled.Load() {
		return
	}
	far, err := new(net.Dialer).DialContext(ctx, "tcp", to)
	if err != nil {
		return
	}
	go p.carry(near, far)
	p.carry(far, near)
}

func (p *tap) carry(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	began := p.mends.Load()
	buffer := make([]byte, 4096)
	for {
		n, err := from.Read(buffer)
		if err != nil || p.mends.Load() != began {
			return
		}
		if !p.stalled.Load() {
			_, _ = to.Write(buffer[:n]) // the other direction notices a failure
		}
	}
}
