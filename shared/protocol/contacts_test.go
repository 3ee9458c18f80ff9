package protocol_test

import (
	"encoding/hex"
	"testing"

	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

func TestContactsAndBeaconsAreItems23And24(t *testing.T) {
	want := protocol.Contact{ID: 7, Ties: protocol.TieFriend | protocol.TieOnMap, Server: 2, Name: "Ann", Place: "w"}
	news := protocol.Add(protocol.News(nil).AddContact(want), protocol.Beacon{ID: 7, At: terrain.Vec3{X: 1}})
	const (
		contact = "170019 0000000000000007 21 0000000000000002 0003416e6e 000177"
		beacon  = "180014 0000000000000007 3f800000 00000000 00000000"
	)
	if got := hex.EncodeToString(news); got != unspaced(contact+beacon) {
		t.Errorf("they are encoded as %s", got)
	}
	item, _, _ := news.Next()
	if got, err := item.Contact(); got != want || err != nil {
		t.Errorf("it came back as %+v, %v", got, err)
	}
	for len(item.Body) > 0 {
		item.Body = item.Body[:len(item.Body)-1]
		if _, err := item.Contact(); err == nil {
			t.Errorf("one of %d bytes was accepted", len(item.Body))
		}
	}
}
