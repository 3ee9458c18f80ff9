package protocol_test

import (
	"encoding/hex"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// The bytes in this file were worked out from docs/protocol.md. Once released, they must not change.

var (
	wildBush = protocol.Thing{ID: protocol.WildID(10, 20), Kind: 3, At: terrain.Vec3{X: 10, Y: -1, Z: 20}}
	chest    = protocol.Thing{
		ID:     protocol.FirstThingID,
		Kind:   200,
		At:     terrain.Vec3{X: 1, Y: 0.5, Z: 1.0 / 64},
		Yaw:    -1 << 14,
		Spent:  true,
		Pile:   2,
		Owner:  "Ann",
		Mine:   true,
		Values: []protocol.Value{{Field: 1, Number: -2}, {Field: 2, Text: "é"}, {Field: 3}},
	}
	look = protocol.Look{
		ID:        7,
		Health:    5,
		MaxHealth: 300,
		Held:      2,
		Worn:      []protocol.KindNumber{0, 4},
		Values:    []protocol.Value{{Number: 1}},
	}
	axe    = protocol.Stack{Kind: 2, Count: 1, Wear: 9, Values: []protocol.Value{{Text: "x"}}}
	bag    = protocol.Bag{Held: 1, Slots: []protocol.Stack{{}, axe}}
	window = protocol.Window{Target: 9, Kind: 4, Panel: "p", Slots: []protocol.Stack{{}}, Access: "list", Allowed: []string{"Bo"}}
	trade  = protocol.Trade{
		Stage:           protocol.TradeOpen,
		Partner:         8,
		PartnerName:     "Bo",
		Version:         2,
		Giving:          []protocol.Offer{{Slot: 1, Stack: axe}},
		PartnerAccepted: true,
	}
	placing = protocol.Action{
		Number: 300,
		Name:   "place",
		Target: 5,
		Text:   "t",
		From:   protocol.Slot{Index: 2},
		To:     protocol.Slot{Container: true, Index: protocol.Anywhere},
		Count:  -3,
		X:      1,
		Z:      2,
		Yaw:    1 << 14,
		View:   0x0650,
	}
)

const goldenAction = "08 06 ac02 0650 05706c616365 05 0174 04 01 05 3f800000 40000000 4000"

type adder[T any] = func(protocol.News, T) protocol.News

func unspaced(golden string) string { return strings.ReplaceAll(golden, " ", "") }

func checkNews[T any](t *testing.T, value T, add adder[T], decode func(protocol.Item) (T, error), golden string) {
	t.Helper()
	news := add(nil, value)
	if got := hex.EncodeToString(news); got != unspaced(golden) {
		t.Errorf("%+v encodes as %s; want %s", value, got, golden)
	}
	item, _, _ := news.Next()
	for _, body := range [][]byte{item.Body, append(slices.Clone(item.Body), 1, 2)} { // later versions may append fields
		if got, err := decode(protocol.Item{Body: body}); !reflect.DeepEqual(got, value) || err != nil {
			t.Errorf("%x decodes as %+v, %v; want %+v", body, got, err, value)
		}
	}
	for n := range item.Body {
		if _, err := decode(protocol.Item{Body: item.Body[:n]}); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("%d bytes of %+v gave %v", n, value, err)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { news = add(news[:0], value) }); allocations > 0 {
		t.Errorf("adding %+v allocates %v times", value, allocations)
	}
}

func TestNewsOfThings(t *testing.T) {
	type (
		news = protocol.News
		item = protocol.Item
	)
	checkNews(t, wildBush, news.AddThing, item.Thing, "0b0007 00 03 800a 7f 8014")
	checkNews(t, chest, news.AddThing, item.Thing, "0b001c 7f c801 8001 40 02 80808080808001 c0 02 03416e6e 03 0503 0a02c3a9 0c")
	checkNews(t, protocol.Gone{ID: 129}, news.AddGone, item.Gone, "0c0002 8101")
	checkNews(t, protocol.Cell{Col: 1, Row: 128}, news.AddForget, item.Forget, "0d0003 01 8001")
	checkNews(t, look, news.AddLook, item.Look, "0e000b 07 05 ac02 02 020004 010102")
	checkNews(t, protocol.Event{Tick: 100, Subject: 7, Name: "hit", Text: "5"}, news.AddEvent, item.Event, "0f0008 64 07 03686974 0135")
	checkNews(t, bag, news.AddBag, item.Bag, "10000a 01 02 00 020109 01020178")
	checkNews(t, window, news.AddWindow, item.Window, "11000f 09 04 0170 0100 046c697374 0102426f")
	checkNews(t, trade, news.AddTrade, item.Trade, "120011 03 02 08 02426f 04 0101 020109 01020178 00")
	checkNews(t, protocol.Outcome{Number: 3, Refusal: "No"}, news.AddOutcome, item.Outcome, "130004 03 024e6f")
	checkNews(t, protocol.Progress{Number: 3, Title: "Go", From: 100, To: 140}, news.AddProgress, item.Progress, "140006 03 64 28 02476f")
}

func TestMessagesOfThings(t *testing.T) {
	checkGolden(t, placing, unspaced(goldenAction), protocol.DecodeAction)
	checkGolden(t, protocol.FetchAsset{Hash: protocol.AssetHash{9}}, "0909"+strings.Repeat("00", 31), protocol.DecodeFetchAsset)

	withCatalogue := goldenWelcome + "0000000000000002" + "05" + strings.Repeat("00", 31)
	welcome, err := protocol.DecodeWelcome(unhex(withCatalogue + "00000100"))
	want := protocol.Asset{Hash: protocol.AssetHash{5}, Bytes: 256}
	if welcome.Catalogue != want || err != nil || hex.EncodeToString(welcome.Append(nil)) != withCatalogue+"00000100" {
		t.Errorf("got %+v, %v", welcome, err)
	}
	for _, size := range []string{"000001", "01000001"} {
		if _, err := protocol.DecodeWelcome(unhex(withCatalogue + size)); !errors.Is(err, protocol.ErrMalformed) {
			t.Errorf("a catalogue's size of %s gave %v", size, err)
		}
	}
}

func TestAnActionMustBeAtARealSpot(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, a := range []protocol.Action{{X: float32(bad)}, {Z: float32(bad)}} {
			if _, err := protocol.DecodeAction(a.Append(nil)); !errors.Is(err, protocol.ErrMalformed) {
				t.Errorf("%+v gave %v", a, err)
			}
		}
	}
}

func TestTheLongestActionFitsInAMessage(t *testing.T) {
	long := strings.Repeat("x", 2000)
	a := protocol.Action{Number: math.MaxUint32, Name: long, Target: -1, Text: long, Count: math.MinInt32, X: 1}
	if n := len(a.Append(nil)); n > protocol.MaxClientMessage {
		t.Errorf("it has %d bytes", n)
	}
}

func TestWildThingsKeepTheirIDsAnywhereOnTheLargestMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	metres := func() float32 { return terrain.MaxExtent * random.Float32() }
	for range 5000 {
		exact := terrain.Vec3{X: metres(), Y: metres() - terrain.MaxExtent/2, Z: metres()}
		// Rounding may move it into the next quarter of a metre, and then the id has to be sent.
		thing := protocol.Thing{
			ID:   protocol.WildID(exact.X, exact.Z),
			Kind: 1,
			At:   protocol.Snapped(exact),
			Yaw:  movement.Angle(random.Uint32()) &^ 0xff,
		}
		item, _, _ := protocol.News(nil).AddThing(thing).Next()
		if got, err := item.Thing(); !reflect.DeepEqual(got, thing) || err != nil {
			t.Fatalf("%+v came back as %+v, %v", thing, got, err)
		}
		if derived := thing.ID == protocol.WildID(thing.At.X, thing.At.Z); derived && len(item.Body) > 12 {
			t.Fatalf("%+v takes %d bytes", thing, len(item.Body))
		}
	}
}

func TestTheFullestBagWindowAndTradeFitInASnapshotAndKeepTheirCounts(t *testing.T) {
	for _, v := range []protocol.Value{{Text: strings.Repeat("€", 300)}, {Number: math.MinInt64}} {
		stack := protocol.Stack{Kind: 4000, Count: protocol.MaxCount, Wear: 1 << 30, Values: slices.Repeat([]protocol.Value{v}, 16)}
		stacks := slices.Repeat([]protocol.Stack{stack}, 128)
		offers := slices.Repeat([]protocol.Offer{{Slot: 127, Stack: stack}}, 128)
		names := slices.Repeat([]string{strings.Repeat("𐐀", 24)}, 500)
		news := protocol.News(nil).AddBag(protocol.Bag{Slots: stacks})
		news = news.AddWindow(protocol.Window{Slots: stacks, Allowed: names})
		news = news.AddTrade(protocol.Trade{Giving: offers, Getting: offers})
		if len(news) > 3*protocol.MaxItemBytes {
			t.Errorf("the three take %d bytes", len(news))
		}

		items := slices.Collect(news.Items)
		b, bagErr := items[0].Bag()
		w, windowErr := items[1].Window()
		tr, tradeErr := items[2].Trade()
		if err := errors.Join(bagErr, windowErr, tradeErr); err != nil {
			t.Fatal(err)
		}
		for _, got := range []protocol.Stack{b.Slots[127], w.Slots[127], tr.Getting[127].Stack} {
			if got.Count != stack.Count || got.Wear != stack.Wear {
				t.Errorf("the last stack came back as %+v", got)
			}
		}
	}
}

func TestALongTextIsCutBetweenCharacters(t *testing.T) {
	item, _, _ := protocol.News(nil).AddOutcome(protocol.Outcome{Refusal: "\xff" + strings.Repeat("€", 300)}).Next()
	if got, err := item.Outcome(); got.Refusal != strings.Repeat("€", 266) || err != nil {
		t.Errorf("got %q, %v", got.Refusal, err)
	}
}

// checkStableNews checks that whatever decodes also survives a round trip.
func checkStableNews[T any](t *testing.T, body []byte, add adder[T], decode func(protocol.Item) (T, error)) {
	t.Helper()
	value, err := decode(protocol.Item{Body: body})
	if err != nil {
		return
	}
	item, _, _ := add(nil, value).Next()
	again, err := decode(item)
	mayBeCut := len(body) > protocol.MaxItemBytes/2
	if err != nil || (!mayBeCut && !reflect.DeepEqual(again, value)) {
		t.Errorf("%+v came back as %+v, %v", value, again, err)
	}
}

func FuzzNewsOfThings(f *testing.F) {
	type (
		news = protocol.News
		item = protocol.Item
	)
	for seed := range news(nil).AddThing(chest).AddThing(wildBush).AddLook(look).AddBag(bag).AddWindow(window).AddTrade(trade).Items {
		f.Add(seed.Body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		checkStableNews(t, body, news.AddThing, item.Thing)
		checkStableNews(t, body, news.AddGone, item.Gone)
		checkStableNews(t, body, news.AddForget, item.Forget)
		checkStableNews(t, body, news.AddLook, item.Look)
		checkStableNews(t, body, news.AddEvent, item.Event)
		checkStableNews(t, body, news.AddBag, item.Bag)
		checkStableNews(t, body, news.AddWindow, item.Window)
		checkStableNews(t, body, news.AddTrade, item.Trade)
		checkStableNews(t, body, news.AddOutcome, item.Outcome)
		checkStableNews(t, body, news.AddProgress, item.Progress)
		if thing, err := (item{Body: body}).Thing(); err == nil && !utf8.ValidString(thing.Owner) {
			t.Errorf("accepted %+v", thing)
		}
	})
}
