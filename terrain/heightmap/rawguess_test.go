package heightmap

import (
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"testing"
)

// advised returns the options that an error says to give.
func advised(err error) Options {
	advice := regexp.MustCompile(`give [^,]*`).FindString(err.Error())
	value := func(flag string) string {
		if found := regexp.MustCompile(flag + ` (\S+)`).FindStringSubmatch(advice); found != nil {
			return found[1]
		}
		return ""
	}
	return Options{RawType: value("--raw-type"), RawSize: value("--raw-size"), ByteOrder: value("--byte-order")}
}

func TestTheAdviceForARawFileGivesItsRealGround(t *testing.T) {
	share := func(h float64) float64 { return h }
	widened := func(h float64) float64 { return 257 * math.Round(255*h) }
	for name, c := range map[string]struct {
		cols, rows int
		value      func(float64) float64
		sample     sampleType
		order      binary.AppendByteOrder
	}{
		"a square of metres":                 {129, 129, metres, f32, little},
		"a square from 0 to 1":               {128, 128, share, f32, little},
		"a square of whole floats":           {64, 64, wholeMetres, f32, little},
		"big-endian floats":                  {65, 65, metres, f32, big},
		"floats that fill a square of words": {128, 64, metres, f32, little},
		"a square of bytes":                  {128, 128, levels(255), u8, little},
		"an odd square of bytes":             {65, 65, levels(255), u8, little},
		"words that fill a square of bytes":  {128, 64, levels(65535), u16, little},
		"bytes widened to words":             {128, 64, widened, u16, little},
		"a tall oblong":                      {70, 141, levels(65535), u16, big},
		"signed words":                       {128, 64, wholeMetres, i16, little},
	} {
		want := sampled(c.cols, c.rows, c.value)
		file := rawOf(want, c.sample, c.order)
		_, refusal := read("a.raw", file, Options{})
		if refusal == nil {
			t.Errorf("%s was taken for a square of uint16", name)
			continue
		}
		m, err := read("a.raw", file, advised(refusal))
		if err != nil || m.Cols != c.cols || !slices.Equal(m.Values, want) {
			t.Errorf("%s: following %q gave other ground, or %v", name, refusal, err)
		}
	}
}
