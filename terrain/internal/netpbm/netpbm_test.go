package netpbm_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"ridgeline/terrain/internal/netpbm"
)

func TestAllSixteenBitsSurvive(t *testing.T) {
	for _, file := range []string{"P5\n2 1\n65535\n\x00\x01\xfe\xff", "P2 # a comment\r\n2 1 65535#another\n1\t65279"} {
		picture, err := netpbm.Decode(strings.NewReader(file))
		if grey, ok := picture.(*image.Gray16); !ok || !bytes.Equal(grey.Pix, []byte{0, 1, 0xfe, 0xff}) {
			t.Errorf("%q gave %v, %v", file, picture, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("P6 1 2 255\nabcdef"))
	f.Add([]byte("P2 2 1 9 0 9"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if picture, err := netpbm.Decode(bytes.NewReader(file)); err == nil {
			if size := picture.Bounds().Size(); size.X*size.Y > len(file) || picture.At(size.X-1, size.Y-1) == nil {
				t.Errorf("%d bytes gave %v pixels", len(file), size)
			}
		}
	})
}
