package gameserver

import (
	"slices"
	"sync"

	"ridgeline/gameserver/internal/content"
	"ridgeline/shared/protocol"
)

const chunkBytes = 32 << 10

// assets are the files that a client may fetch by hash: the catalogue, and the art that it names.
type assets struct {
	once      sync.Once
	err       error
	catalogue protocol.Asset
	chunks    map[protocol.AssetHash][][]byte
}

// pack makes the files of a game, the first time that it is called. It is safe for concurrent use.
func (a *assets) pack(game *content.Content) error {
	a.once.Do(func() {
		catalogue := game.Catalogue
		catalogue.HasThings = game.HasThings()
		var packed []byte
		packed, a.err = catalogue.Pack()
		a.catalogue = protocol.AssetOf(packed)
		a.chunks = map[protocol.AssetHash][][]byte{a.catalogue.Hash: chunksOf(protocol.KindAssetChunk, packed)}
		for asset, file := range game.Files {
			a.chunks[asset.Hash] = chunksOf(protocol.KindAssetChunk, file)
		}
	})
	return a.err
}

// chunksOf returns the messages that carry a file.
func chunksOf(kind protocol.Kind, file []byte) [][]byte {
	var messages [][]byte
	for chunk := range slices.Chunk(file, chunkBytes) {
		messages = append(messages, append([]byte{byte(kind)}, chunk...))
	}
	return messages
}
