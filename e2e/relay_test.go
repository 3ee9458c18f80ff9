package e2e

import (
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ridgeline/internal/testenv"
)

// relay is a TCP proxy on loopback that can be slow or broken.
type relay struct {
	address string

	mu     sync.Mutex
	to     string
	conns  []net.Conn
	broken bool

	frozen sync.RWMutex // nothing is carried while it is locked
	lag    atomic.Int64 // nanoseconds that are added to the delay
}

// startRelay delays each direction by delay, give or take up to jitter.
func startRelay(t *testing.T, to string, delay, jitter time.Duration) *relay {
	t.Helper()
	listener := testenv.Listen(t)
	r := &relay{address: listener.Addr().String(), to: to}
	t.Cleanup(func() { r.setBroken(true) })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			r.mu.Lock()
			to := r.to
			r.mu.Unlock()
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
			go r.carry(far, near, delay, jitter)
			go r.carry(near, far, delay, jitter)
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
	r.conns = nil
	r.broken = broken
}

func (r *relay) aim(to string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = to
}

func (r *relay) carry(dst, src net.Conn, delay, jitter time.Duration) {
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
			r.frozen.RLock()
			_, _ = dst.Write(p.bytes) // the other direction notices a failure
			r.frozen.RUnlock()
		}
	}()
	random := rand.New(rand.NewPCG(1, 1))
	for {
		buffer := make([]byte, 4096)
		n, err := src.Read(buffer)
		if err != nil {
			return
		}
		wobble := time.Duration((2*random.Float64() - 1) * float64(jitter))
		parcels <- parcel{buffer[:n], time.Now().Add(delay + wobble + time.Duration(r.lag.Load()))}
	}
}
