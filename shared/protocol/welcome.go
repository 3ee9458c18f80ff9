package protocol

import (
	"crypto/sha256"
	"encoding/binary"

	"ridgeline/shared/movement"
)

// WorldHash is the SHA-256 of a packed world.
type WorldHash = [sha256.Size]byte

// Welcome accepts a Hello.
type Welcome struct {
	CharacterID int64
	WorldHash   WorldHash
	WorldBytes  uint32
	Yaw         movement.Angle // where the character faced when it was saved
	Name        string
	ResumeToken string
	Features    Features // that both sides understand
	Catalogue   Asset    // only with FeatureThings
	Day         Day      // only with FeatureDay
}

// Append appends the encoded message.
func (w Welcome) Append(dst []byte) []byte {
	dst = append(dst, byte(KindWelcome))
	dst = binary.BigEndian.AppendUint64(dst, uint64(w.CharacterID))
	dst = append(dst, w.WorldHash[:]...)
	dst = binary.BigEndian.AppendUint32(dst, w.WorldBytes)
	dst = binary.BigEndian.AppendUint16(dst, uint16(w.Yaw))
	dst = appendTexts(dst, w.Name, w.ResumeToken)
	dst = appendFeatures(dst, w.Features)
	if w.Features.Has(FeatureThings) {
		dst = append(dst, w.Catalogue.Hash[:]...)
		dst = binary.BigEndian.AppendUint32(dst, w.Catalogue.Bytes)
	}
	if w.Features.Has(FeatureDay) {
		dst = w.Day.append(dst)
	}
	return dst
}

// DecodeWelcome decodes a Welcome.
func DecodeWelcome(message []byte) (w Welcome, err error) {
	if err := expect(message, KindWelcome, "Welcome", 47); err != nil {
		return w, err
	}
	w.CharacterID = int64(binary.BigEndian.Uint64(message[1:]))
	w.WorldHash = WorldHash(message[9:41])
	w.WorldBytes = binary.BigEndian.Uint32(message[41:])
	if w.WorldBytes > MaxPackedWorld {
		return w, malformed("the world is over the size limit")
	}
	w.Yaw = movement.Angle(binary.BigEndian.Uint16(message[45:]))
	rest := message[47:]
	if err := readTexts(rest, &w.Name, &w.ResumeToken); err != nil {
		return w, err
	}
	rest = rest[textBytes(w.Name)+textBytes(w.ResumeToken):]
	w.Features = readFeatures(rest)
	r := byteReader{rest: rest[min(featuresBytes, len(rest)):]}
	if w.Features.Has(FeatureThings) {
		w.Catalogue.Hash = AssetHash(r.take(sha256.Size))
		w.Catalogue.Bytes = binary.BigEndian.Uint32(r.take(4))
	}
	if w.Features.Has(FeatureDay) {
		w.Day = r.day()
	}
	if w.Catalogue.Bytes > maxAssetBytes {
		return w, malformed("the catalogue is over the size limit")
	}
	return w, r.err("a Welcome")
}
