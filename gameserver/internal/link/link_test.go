package link_test

import (
	"context"
	"io"
	"slices"
	"sync"
	"testing"

	"ridgeline/gameserver/internal/link"
	"ridgeline/internal/testenv"
	"ridgeline/internal/transport"
	"ridgeline/shared/protocol"
)

// pipe is a transport in memory.
type pipe struct {
	waiting [][]byte
	end     error // once nothing is waiting
	sent    [][]byte
}

func (p *pipe) Read(context.Context) ([]byte, error) {
	m, _, err := p.Receive()
	return m.Bytes, err
}

func (p *pipe) Write(_ context.Context, message []byte) error {
	p.Send(message)
	return nil
}

func (p *pipe) Receive() (transport.Message, bool, error) {
	if len(p.waiting) == 0 {
		return transport.Message{}, false, p.end
	}
	message := p.waiting[0]
	p.waiting = p.waiting[1:]
	return transport.Message{Bytes: message}, true, nil
}

func (p *pipe) Close(last []byte, done func()) {
	p.Send(last)
	done()
}

func (p *pipe) Start()              {}
func (p *pipe) Room() bool          { return true }
func (p *pipe) Send(message []byte) { p.sent = append(p.sent, message) }

func TestOnlyFeaturesThatBothSidesKnowAreAgreed(t *testing.T) {
	const future = 1 << 63
	ping := []byte{byte(protocol.KindPing)}
	hello := protocol.Hello{Features: protocol.FeatureMarkerRemoval | future}
	p := &pipe{waiting: [][]byte{ping, hello.Append(nil)}}
	conn := link.New(p, &sync.WaitGroup{})
	_, err := conn.Hello(t.Context())
	testenv.Must(t, err)
	sentOnePong := len(p.sent) == 1 && protocol.KindOf(p.sent[0]) == protocol.KindPong
	if conn.Features() != protocol.FeatureMarkerRemoval || !sentOnePong {
		t.Errorf("it agreed to %b and sent %x", conn.Features(), p.sent)
	}
}

func TestInputsOutlastALostConnectionAndNoMoreAreKeptThanAClientMaySend(t *testing.T) {
	p := &pipe{end: io.EOF}
	var want []uint16
	for seq := uint16(1); seq <= protocol.MaxUnacked+5; seq++ {
		p.waiting = append(p.waiting, protocol.Input{Seq: seq}.Append(nil))
		want = append(want, seq)
	}
	conn := link.New(p, &sync.WaitGroup{})
	conn.Receive()
	var got []uint16
	for conn.Queued() > 0 {
		in, _ := conn.NextInput()
		got = append(got, in.Seq)
	}
	ended, lost := conn.Ended()
	if !ended || !lost || !slices.Equal(got, want[:protocol.MaxUnacked]) {
		t.Errorf("ended %v, lost %v, with inputs %v", ended, lost, got)
	}
}
