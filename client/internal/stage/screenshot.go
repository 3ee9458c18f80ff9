package stage

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"
)

type screenshots struct {
	wanted bool
	saved  chan string // a line for the player about how each save went
}

// save writes into the working folder, away from the frame.
func (s *screenshots) save(picture image.Image, now time.Time) {
	s.wanted = false
	go func() {
		path, _ := filepath.Abs(now.Format("ridgeline-20060102-150405.000") + ".png")
		if err := WritePNG(path, picture); err != nil {
			s.saved <- err.Error()
		} else {
			s.saved <- "Saved " + path
		}
	}()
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
