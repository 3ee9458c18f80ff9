package link_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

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

// greeted returns a connection that has had a Hello, with more messages waiting.
func greeted(t *testing.T, features protocol.Features, messages ...[]byte) (*link.Conn, *pipe) {
	t.Helper()
	p := &pipe{waiting: append([][]byte{protocol.Hello{Features: features}.Append(nil)}, messages...)}
	conn := link.New(p, &sync.WaitGroup{})
	_, err := conn.Hello(t.Context())
	testenv.Must(t, err)
	return conn, p
}

func TestActionsAreBoundedAndLastOneTick(t *testing.T) {
	var messages [][]byte
	for n := range uint32(100) {
		messages = append(messages, protocol.Action{Number: n + 1}.Append(nil))
	}
	conn, _ := greeted(t, protocol.FeatureThings, messages...)
	conn.Receive()
	if got := conn.Actions(); len(got) != 2*protocol.MaxUnanswered || got[0].Number != 1 {
		t.Errorf("got %+v", got)
	}
	allocations := testing.AllocsPerRun(10, func() { conn.Receive() })
	if len(conn.Actions()) > 0 || allocations > 0 {
		t.Errorf("a quiet tick has %d actions, and allocates %v times", len(conn.Actions()), allocations)
	}
}

func TestAnActionNeedsItsFeature(t *testing.T) {
	conn, p := greeted(t, protocol.FeatureMarkerRemoval, protocol.Action{Number: 1}.Append(nil))
	conn.Receive()
	why, err := protocol.DecodeGoodbye(p.sent[0])
	if why.Code != protocol.CodeMalformed || err != nil || len(conn.Actions()) > 0 {
		t.Errorf("got %+v, %v and %+v", why, err, conn.Actions())
	}
}

func TestEachAssetIsSentOnceAndOnlyWithItsFeature(t *testing.T) {
	known := protocol.FetchAsset{Hash: protocol.AssetHash{1}}
	assets := map[protocol.AssetHash][][]byte{known.Hash: {{1}, {2}}}
	fetch := known.Append(nil)
	ready := []byte{byte(protocol.KindReady)}
	for name, c := range map[string]struct {
		features protocol.Features
		messages [][]byte
		chunks   int
		want     error
	}{
		"once":       {protocol.FeatureThings, [][]byte{fetch, ready}, 2, nil},
		"twice":      {protocol.FeatureThings, [][]byte{fetch, fetch, ready}, 2, protocol.ErrMalformed},
		"unknown":    {protocol.FeatureThings, [][]byte{protocol.FetchAsset{}.Append(nil), ready}, 0, protocol.ErrMalformed},
		"old client": {0, [][]byte{fetch, ready}, 0, protocol.ErrMalformed},
	} {
		conn, p := greeted(t, c.features, c.messages...)
		if err := conn.AwaitReady(t.Context(), nil, assets); !errors.Is(err, c.want) || len(p.sent) != c.chunks {
			t.Errorf("%s: it sent %d chunks, and gave %v", name, len(p.sent), err)
		}
	}
}

// blocked is a pipe whose other end has stopped reading.
type blocked struct{ pipe }

func (*blocked) Write(ctx context.Context, _ []byte) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAClientThatStopsReadingItsArtIsLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		var fetch protocol.FetchAsset
		conn := link.New(&blocked{pipe{waiting: [][]byte{fetch.Append(nil)}}}, &sync.WaitGroup{})
		began := time.Now()
		err := conn.SendAssets(ctx, map[protocol.AssetHash][][]byte{fetch.Hash: {{1}}})
		if waited := time.Since(began); err == nil || waited > time.Minute {
			t.Errorf("after %v, it ends with %v", waited, err)
		}
	})
}
