package protocol

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Limits of a catalogue's art.
const (
	maxFileModels = 256
	maxLooks      = 64
	maxPalettes   = 4 // of a look
	maxColours    = 32
	maxSounds     = 32 // of a kind, or of characters
)

// FileModel is a model that a game's author has supplied.
type FileModel struct {
	Asset Asset `json:"asset"`
	// StandIn is the built-in model to draw until the asset has come.
	StandIn string `json:"stand_in"`
}

// Sounds are WAV or Ogg Vorbis files, by the name of the event at which each is played.
type Sounds map[string]Asset

// OfferedLook is a look that a player can choose for a character.
type OfferedLook struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Model    string    `json:"model"`
	Size     float32   `json:"size"`
	Style    string    `json:"style,omitempty"` // of a built-in person's hair
	Palettes []Palette `json:"palettes,omitempty"`
}

// Palette is the colours that one part of a look can have.
type Palette struct {
	Name    string   `json:"name"`
	Tint    int      `json:"tint"`    // which of the model's it is, from 0
	Colours []string `json:"colours"` // each #rrggbb, or "own" to leave the model as it is
}

// ChosenLook is a character's choice among a catalogue's Looks. The zero value is none.
type ChosenLook struct {
	Number  uint8              // its place in Looks, from 1
	Colours [maxPalettes]uint8 // a place in each of its palettes, from 0
}

// Offered returns the look of a choice, or nil if the catalogue lacks that or one of its colours.
func (c *Catalogue) Offered(chosen ChosenLook) *OfferedLook {
	if chosen.Number == 0 || int(chosen.Number) > len(c.Looks) {
		return nil
	}
	look := &c.Looks[chosen.Number-1]
	for i, palette := range look.Palettes {
		if int(chosen.Colours[i]) >= len(palette.Colours) {
			return nil
		}
	}
	return look
}

// LookText returns a choice as the Text of an ActionChooseLook, such as "knight cape=#2050c0", or "" if it is not offered.
func (c *Catalogue) LookText(chosen ChosenLook) string {
	look := c.Offered(chosen)
	if look == nil {
		return ""
	}
	words := []string{look.Name}
	for i, palette := range look.Palettes {
		words = append(words, palette.Name+"="+palette.Colours[chosen.Colours[i]])
	}
	return strings.Join(words, " ")
}

// MarshalText gives an asset as a catalogue does: its hash in hexadecimal, a slash, and its size.
func (a Asset) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%x/%d", a.Hash, a.Bytes), nil }

// UnmarshalText is the reverse of MarshalText.
func (a *Asset) UnmarshalText(text []byte) error {
	hashText, sizeText, _ := strings.Cut(string(text), "/")
	hash, hashErr := hex.DecodeString(hashText)
	size, sizeErr := strconv.ParseUint(sizeText, 10, 32)
	if cmp.Or(hashErr, sizeErr) != nil || len(hash) != len(a.Hash) {
		return errors.New("an asset is not named by a hash and a size")
	}
	*a = Asset{Hash: AssetHash(hash), Bytes: uint32(size)}
	return nil
}

func (c *Catalogue) checkArt() error {
	err := cmp.Or(
		within("the number of models", len(c.Models), 0, maxFileModels),
		within("the number of looks", len(c.Looks), 0, maxLooks),
		c.Sounds.check(),
	)
	for _, m := range c.Models {
		err = cmp.Or(err, m.Asset.check())
	}
	for _, look := range c.Looks {
		err = cmp.Or(err, within("a look's size", look.Size, 0, maxKindSize))
		err = cmp.Or(err, within("the number of palettes", len(look.Palettes), 0, maxPalettes))
		for _, p := range look.Palettes {
			err = cmp.Or(err, within("a tint", p.Tint, 0, maxPalettes-1), within("the number of colours", len(p.Colours), 1, maxColours))
		}
	}
	return err
}

func (s Sounds) check() error {
	err := within("the number of sounds", len(s), 0, maxSounds)
	for _, asset := range s {
		err = cmp.Or(err, asset.check())
	}
	return err
}

func (a Asset) check() error { return within("an asset's size", float64(a.Bytes), 1, maxAssetBytes) }
