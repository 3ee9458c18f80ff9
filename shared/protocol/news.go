package protocol

import "encoding/binary"

// News is what follows a snapshot's records: items of a kind, a length and a
// body. Riding on the snapshot keeps them in order with it, and costs no write
// of their own. A client skips kinds that it does not know.
type News []byte

// ItemKind is an item's first byte.
type ItemKind byte

// The kinds of item.
const (
	ItemChat ItemKind = 1 + iota
	ItemDoor
	ItemCar
	ItemStatus
	ItemBeam
	ItemCue
	ItemMarker
	ItemMatch
	ItemFeed
	ItemScore

	// These need FeatureThings.
	ItemThing
	ItemGone
	ItemForget
	ItemLook
	ItemEvent
	ItemBag
	ItemWindow
	ItemTrade
	ItemOutcome
	ItemProgress

	// This needs FeatureCrossing.
	ItemCrossing

	// This needs FeatureThings.
	ItemSpawn

	// These need FeatureSocial.
	ItemContact
	ItemBeacon
)

// Item is one piece of news.
type Item struct {
	Kind ItemKind
	Body []byte
}

const itemHeader = 3

// beginItem starts an item, whose body is then appended and passed to endItem.
func (n News) beginItem(kind ItemKind) []byte { return append(n, byte(kind), 0, 0) }

func (n News) endItem(grown []byte) News {
	bodyBytes := len(grown) - len(n) - itemHeader
	binary.BigEndian.PutUint16(grown[len(n)+1:], uint16(bodyBytes))
	return grown
}

// Next splits off the first item. It returns false if no whole item is left.
func (n News) Next() (item Item, rest News, ok bool) {
	if len(n) < itemHeader {
		return item, n, false
	}
	end := itemHeader + int(binary.BigEndian.Uint16(n[1:]))
	if end > len(n) {
		return item, n, false
	}
	return Item{Kind: ItemKind(n[0]), Body: n[itemHeader:end]}, n[end:], true
}

// Items yields each item.
func (n News) Items(yield func(Item) bool) {
	for {
		item, rest, ok := n.Next()
		if !ok || !yield(item) {
			return
		}
		n = rest
	}
}
