package released

import (
	"encoding/json"
	"errors"

	"ridgeline/shared/protocol"
)

// Interpreter decodes a conversation's messages, in order, with the protocol package that it is
// compiled with. The zero value is ready.
type Interpreter struct {
	snapshots map[int]*protocol.SnapshotDecoder // by connection
}

// Meaning returns a message's fields as JSON, or nil if it has none.
func (in *Interpreter) Meaning(m Message) (json.RawMessage, error) {
	switch protocol.KindOf(m.Bytes) {
	case protocol.KindHello:
		return encode(protocol.DecodeHello(m.Bytes))
	case protocol.KindInput:
		return encode(protocol.DecodeInput(m.Bytes))
	case protocol.KindChat:
		return encode(protocol.DecodeChat(m.Bytes))
	case protocol.KindWelcome:
		return encode(protocol.DecodeWelcome(m.Bytes))
	case protocol.KindGoodbye:
		return encode(protocol.DecodeGoodbye(m.Bytes))
	case protocol.KindSnapshot:
		return encode(in.snapshot(m))
	default:
		return nil, nil
	}
}

func encode[T any](value T, err error) (json.RawMessage, error) {
	encoded, encodingErr := json.Marshal(value)
	return encoded, errors.Join(err, encodingErr)
}

type snapshotMeaning struct {
	protocol.Header
	Records []protocol.Record `json:",omitempty"`
	News    []json.RawMessage `json:",omitempty"`
}

func (in *Interpreter) snapshot(m Message) (snapshotMeaning, error) {
	if in.snapshots == nil {
		in.snapshots = map[int]*protocol.SnapshotDecoder{}
	}
	if in.snapshots[m.Connection] == nil {
		in.snapshots[m.Connection] = &protocol.SnapshotDecoder{}
	}
	s, err := in.snapshots[m.Connection].Decode(m.Bytes)
	if err != nil {
		return snapshotMeaning{}, err
	}
	meaning := snapshotMeaning{Header: s.Header, Records: s.Records}
	for item := range s.News.Items {
		news, err := itemMeaning(item)
		if err != nil {
			return meaning, err
		}
		meaning.News = append(meaning.News, news)
	}
	return meaning, nil
}

func itemMeaning(item protocol.Item) (json.RawMessage, error) {
	switch item.Kind {
	case protocol.ItemChat:
		return encode(item.Chat())
	case protocol.ItemDoor:
		return encode(protocol.Read[protocol.Door](item))
	case protocol.ItemCar:
		return encode(protocol.Read[protocol.Car](item))
	case protocol.ItemStatus:
		return encode(protocol.Read[protocol.Status](item))
	case protocol.ItemBeam:
		return encode(protocol.Read[protocol.Beam](item))
	case protocol.ItemCue:
		return encode(protocol.Read[protocol.Cue](item))
	case protocol.ItemMarker:
		return encode(protocol.Read[protocol.Marker](item))
	case protocol.ItemMatch:
		return encode(item.Match())
	case protocol.ItemFeed:
		return encode(item.Feed())
	case protocol.ItemScore:
		return encode(item.Score())
	default:
		return encode(item, nil)
	}
}
