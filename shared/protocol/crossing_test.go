package protocol_test

import (
	"encoding/hex"
	"testing"

	"ridgeline/shared/protocol"
)

func TestACrossingIsItem21WithTwoTexts(t *testing.T) {
	want := protocol.Crossing{URL: "ws://b", Ticket: "t"}
	news := protocol.News(nil).AddCrossing(want)
	if got := hex.EncodeToString(news); got != unspaced("15000b 0006 77733a2f2f62 0001 74") {
		t.Errorf("it is encoded as %s", got)
	}
	item, _, _ := news.Next()
	if got, err := item.Crossing(); got != want || err != nil {
		t.Errorf("it came back as %+v, %v", got, err)
	}
	item.Body = item.Body[:len(item.Body)-1]
	if _, err := item.Crossing(); err == nil {
		t.Error("one that is cut short was accepted")
	}
}

func TestAHelloIsACrossingOnlyWithTheFeature(t *testing.T) {
	for features, want := range map[protocol.Features]bool{protocol.FeatureCrossing: true, protocol.FeatureThings: false} {
		message := protocol.Hello{Crossing: true, Credential: "t", Features: features}.Append(nil)
		hello, err := protocol.DecodeHello(message)
		if err != nil || message[3] != 2 || hello.Crossing != want || hello.Resume {
			t.Errorf("with the features %b, %x came back as %+v, %v", features, message, hello, err)
		}
	}
}
