package protocol_test

import (
	"testing"
	"unicode/utf8"

	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// checkStable checks that whatever decodes also survives a round trip.
func checkStable[M message](t *testing.T, bytes []byte, decode func([]byte) (M, error)) {
	t.Helper()
	if value, err := decode(bytes); err == nil {
		if again, err := decode(value.Append(nil)); again != value || err != nil {
			t.Errorf("%+v came back as %+v, %v", value, again, err)
		}
	}
}

func FuzzFromClient(f *testing.F) {
	f.Add(unhex(goldenHello))
	f.Add(unhex(goldenInput))
	f.Add(unhex(unspaced(goldenAction)))
	f.Fuzz(func(t *testing.T, message []byte) {
		checkStable(t, message, protocol.DecodeHello)
		checkStable(t, message, protocol.DecodeInput)
		checkStable(t, message, protocol.DecodeChat)
		checkStable(t, message, protocol.DecodeAction)
		checkStable(t, message, protocol.DecodeFetchAsset)
	})
}

func FuzzFromServer(f *testing.F) {
	f.Add(unhex(goldenWelcome), unhex(goldenGoodbye))
	f.Add(unhex(goldenFirst), unhex(goldenSecond))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var d protocol.SnapshotDecoder
		for _, message := range [][]byte{first, second} {
			checkStable(t, message, protocol.DecodeWelcome)
			checkStable(t, message, protocol.DecodeGoodbye)
			s, err := d.Decode(message)
			if err != nil {
				continue
			}
			if !(s.Self.Feet.Len() < 4*terrain.MaxExtent) || s.RecordBits > 8*len(message) {
				t.Errorf("accepted %+v", s)
			}
			for item := range s.News.Items {
				if line, err := item.Chat(); err == nil && !utf8.ValidString(line.From+line.To+line.Text) {
					t.Errorf("accepted %+v", line)
				}
			}
			for _, r := range s.Records {
				if r.Slot < 0 || r.Slot >= protocol.MaxSlots || !utf8.ValidString(r.Name) {
					t.Errorf("accepted %+v", r)
				}
			}
		}
	})
}
