package e2e

import (
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"
)

// relay is a TCP proxy on loopback that can be slow or broken.
type relay struct {
	address string

	mu     sync.Mutex
	conns  []net.Conn
	broken bool
}

// startRelay delays each direction by delay, give or take up to jitter.
func startRelay(t *testing.T, to string, delay, jitter time.Duration) *relay {
	t.Helper()
	listener := listen(t)
	r := &relay{address: listener.Addr().String()}
	t.Cleanup(func() { r.setBroken(true) })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := (&net.Dialer{Timeout: time.Second}).Dial("tcp", to)
			if err != nil {
				near.Close()
				continue
			}
			r.mu.Lock()
			r.conns = append(r.conns, near, far)
			broken := r.broken
			r.mu.Unlock()
			if broken {
				r.setBroken(true)
			}
			go carry(far, near, delay, jitter)
			go carry(near, far, delay, jitter)
		}
	}()
	return r
}

// setBroken cuts every connection, and says whether to cut new ones too.
func (r *relay) setBroken(broken bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.conns {
		c.Close()
	}
	r.conns, r.broken = nil, broken
}

func carry(dst, src net.Conn, delay, jitter time.Duration) {
	type parcel struct {
		bytes []byte
		due   time.Time
	}
	parcels := make(chan parcel, 1024)
	defer close(parcels)
	go func() {
		defer dst.Close()
		for p := range parcels {
			time.Sleep(time.Until(p.due))
			_, _ = dst.Write(p.bytes) // the other direction notices a failure
		}
	}()
	random := rand.New(rand.NewPCG(1, 1))
	for {
		buffer := make([]byte, 4096)
		n, err := src.Read(buffer)
		if err != nil {
			return
		}
		parcels <- parcel{buffer[:n], time.Now().Add(delay + time.Duration((2*random.Float64()-1)*float64(jitter)))}
	}
}
