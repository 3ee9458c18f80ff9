package protocol

import "crypto/sha256"

// maxAssetBytes is the size of the largest asset.
const maxAssetBytes = 16 << 20

// AssetHash is the SHA-256 of an asset.
type AssetHash = [sha256.Size]byte

// Asset names a file that a client fetches and caches.
type Asset struct {
	Hash  AssetHash
	Bytes uint32
}

// AssetOf names a file.
func AssetOf(file []byte) Asset { return Asset{Hash: sha256.Sum256(file), Bytes: uint32(len(file))} }

// FetchAsset asks for an asset that the server has named. It comes in messages of KindAssetChunk.
type FetchAsset struct{ Hash AssetHash }

// Append appends the encoded message.
func (f FetchAsset) Append(dst []byte) []byte {
	return append(append(dst, byte(KindFetchAsset)), f.Hash[:]...)
}

// DecodeFetchAsset decodes a FetchAsset.
func DecodeFetchAsset(message []byte) (FetchAsset, error) {
	if err := expect(message, KindFetchAsset, "FetchAsset", 1+sha256.Size); err != nil {
		return FetchAsset{}, err
	}
	return FetchAsset{Hash: AssetHash(message[1:])}, nil
}
