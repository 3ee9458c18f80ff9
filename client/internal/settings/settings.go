// Package settings is what the game remembers for a user.
package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/sound"
)

// Settings is settings.toml.
type Settings struct {
	Graphics struct {
		Quality     string  `toml:"quality" comment:"low, medium or high"`
		FieldOfView float64 `toml:"field_of_view" comment:"degrees from top to bottom, 50 to 90"`
		Fullscreen  bool    `toml:"fullscreen"`
		Statistics  bool    `toml:"statistics,omitempty"`
	} `toml:"graphics"`
	Sound struct {
		Volume   float64 `toml:"volume" comment:"each from 0 to 100"`
		Effects  float64 `toml:"effects"`
		Ambience float64 `toml:"ambience"`
		Music    float64 `toml:"music"`
	} `toml:"sound"`
	Controls struct {
		Sensitivity float64 `toml:"sensitivity" comment:"0.1 to 5"`
		Invert      bool    `toml:"invert"`
		Seen        bool    `toml:"seen" comment:"false shows the controls on joining"`
	} `toml:"controls"`
	Keys keys.Map `toml:"keys" comment:"Keys are named by where they lie on a US keyboard."`
}

// Usual returns a new user's settings.
func Usual() (s Settings) {
	s.Graphics.Quality = "medium"
	s.Graphics.FieldOfView = 65
	s.Sound.Volume = 80
	s.Sound.Effects = 100
	s.Sound.Ambience = 60
	s.Sound.Music = 50
	s.Controls.Sensitivity = 1
	s.Keys = keys.Usual()
	return s
}

// Override applies the flags of one run: a quality unless it is "", and a volume in
// percent unless it is nil.
func (s *Settings) Override(quality string, volume *uint8) {
	s.Graphics.Quality = cmp.Or(quality, s.Graphics.Quality)
	if volume != nil {
		s.Sound.Volume = float64(min(*volume, 100))
	}
}

// Volumes returns the sound's.
func (s *Settings) Volumes() sound.Volumes {
	v := &s.Sound
	return sound.Volumes{
		Master:   float32(v.Volume / 100),
		Effects:  float32(v.Effects / 100),
		Ambience: float32(v.Ambience / 100),
		Music:    float32(v.Music / 100),
	}
}

func (s *Settings) check() error {
	s.Graphics.Quality = strings.ToLower(s.Graphics.Quality)
	if !slices.Contains([]string{"low", "medium", "high"}, s.Graphics.Quality) {
		return fmt.Errorf("graphics.quality must be low, medium or high, not %.30q", s.Graphics.Quality)
	}
	for _, n := range [...]struct {
		name               string
		value, least, most float64
	}{
		{"graphics.field_of_view", s.Graphics.FieldOfView, 50, 90},
		{"controls.sensitivity", s.Controls.Sensitivity, 0.1, 5},
		{"sound.volume", s.Sound.Volume, 0, 100},
		{"sound.effects", s.Sound.Effects, 0, 100},
		{"sound.ambience", s.Sound.Ambience, 0, 100},
		{"sound.music", s.Sound.Music, 0, 100},
	} {
		inRange := n.value >= n.least && n.value <= n.most // and so not NaN
		if !inRange {
			return fmt.Errorf("%s must be from %g to %g, not %g", n.name, n.least, n.most, n.value)
		}
	}
	return s.Keys.Check()
}
