package stage

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

type screenshots struct {
	wanted bool
	saved  chan string // how each went
}

// take saves into the working folder, away from the frame.
func (s *screenshots) take(dst *ebiten.Image, now time.Time) {
	if !s.wanted {
		return
	}
	s.wanted = false
	go func(picture image.Image) {
		path, _ := filepath.Abs(now.Format("ridgeline-20060102-150405.000") + ".png")
		if err := WritePNG(path, picture); err != nil {
			s.saved <- err.Error()
		} else {
			s.saved <- "Saved " + path
		}
	}(Capture(dst))
}

// Capture reads back what has been drawn.
func Capture(from *ebiten.Image) *image.RGBA {
	picture := image.NewRGBA(from.Bounds())
	from.ReadPixels(picture.Pix)
	return picture
}

// WritePNG writes a screenshot.
func WritePNG(path string, picture image.Image) error {
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(png.Encode(file, picture), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot save the screenshot: %w", err)
	}
	return nil
}
