package desktop

import (
	"fmt"
	"image"
	"strings"
)

// size is a flag such as 1280x720.
type size struct{ pixels image.Point }

func (s *size) UnmarshalText(text []byte) error {
	const least, most = 16, 4096
	p := &s.pixels
	_, err := fmt.Sscanf(strings.ToLower(string(text))+"\n", "%dx%d\n", &p.X, &p.Y)
	if err != nil || !p.In(image.Rect(least, least, most+1, most+1)) {
		return fmt.Errorf("must be like 1280x720, from %d to %d a side, not %q", least, most, text)
	}
	return nil
}
