package protocol

import "encoding/binary"

// Features are additions to the protocol, one bit each. A Hello has those that the client
// understands, and the Welcome those of them that the server does too. Neither side sends
// anything of an addition that the Welcome lacks.
type Features uint64

// The additions.
const (
	// FeatureMarkerRemoval lets a marker have the kind Removed.
	FeatureMarkerRemoval Features = 1 << iota
	// FeatureThings adds the catalogue, things, creatures, bags and actions.
	FeatureThings
	// FeatureCrossing lets a character be handed from one server of a realm to another.
	FeatureCrossing
	// FeatureDay adds the time of day to the Welcome.
	FeatureDay
	// FeatureSocial adds commands, party chat, contacts and beacons.
	FeatureSocial
	// FeatureArt adds an author's own models and sounds, and the looks that players choose.
	FeatureArt

	knownFeatures = FeatureMarkerRemoval | FeatureThings | FeatureCrossing | FeatureDay | FeatureSocial | FeatureArt
)

// KnownFeatures returns all the additions that this package implements.
func KnownFeatures() Features { return knownFeatures }

// Has reports whether all of the wanted bits are set.
func (f Features) Has(wanted Features) bool { return f&wanted == wanted }

const featuresBytes = 8

// appendFeatures leaves out an empty set, so that a peer with no additions sees no new bytes.
func appendFeatures(dst []byte, f Features) []byte {
	if f == 0 {
		return dst
	}
	return binary.BigEndian.AppendUint64(dst, uint64(f))
}

// readFeatures takes a field that is absent, or cut short, to be empty.
func readFeatures(b []byte) Features {
	if len(b) < featuresBytes {
		return 0
	}
	return Features(binary.BigEndian.Uint64(b))
}
