package paint

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"

	"ridgeline/internal/markup"
	"ridgeline/internal/spelling"
)

const maxSkinSide = 4096

// Skin is everything about the GUI's look, by name.
type Skin struct {
	Colours map[string]Colour
	Fonts   map[string]Font
	Parts   map[string]Part
	tiles   map[string]*Tile
}

// ReadSkin reads a skin's file and its image. Whatever it does not name is kept
// from the base, which may be nil, so that a user's skin outlives a release that
// adds to the built-in one.
func ReadSkin(f *markup.File, imageName string, content []byte, base *Skin) (*Skin, error) {
	picture, err := decodeSkin(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", imageName, err)
	}
	s := &Skin{
		Colours: map[string]Colour{},
		Fonts:   map[string]Font{},
		Parts:   map[string]Part{},
		tiles:   map[string]*Tile{},
	}
	if base != nil {
		maps.Copy(s.Colours, base.Colours)
		maps.Copy(s.Fonts, base.Fonts)
		maps.Copy(s.Parts, base.Parts)
		maps.Copy(s.tiles, base.tiles)
	}

	scale := f.Root.Number("scale", 1, 0.25, 16)
	f.Root.Finish()
	readers := map[string]func(*markup.Element, string){
		"colour": func(e *markup.Element, name string) {
			e.Require("value")
			s.Colours[name] = s.ReadColour(e, "value", White)
		},
		"font": s.readFont,
		"part": s.readPart,
		"tile": func(e *markup.Element, name string) { s.tiles[name] = readTile(e, picture, scale) },
	}
	for _, e := range f.Root.Children {
		read := readers[e.Name]
		if read == nil {
			e.Unknown("element", e.Name, slices.Collect(maps.Keys(readers)))
			continue
		}
		e.Require("name")
		if e.Name != "part" && len(e.Children) > 0 {
			e.Children[0].Unknown("element", e.Children[0].Name, nil)
		}
		read(e, e.Word("name"))
		e.Finish()
	}
	return s, f.Err()
}

func decodeSkin(content []byte) (image.Image, error) {
	size, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	if max(size.Width, size.Height) > maxSkinSide {
		return nil, fmt.Errorf("the image is %dx%d; the limit is %d pixels a side", size.Width, size.Height, maxSkinSide)
	}
	return png.Decode(bytes.NewReader(content))
}

// Colour returns the colour that a word names: the skin's, #rrggbb or #rrggbbaa.
func (s *Skin) Colour(word string) (Colour, bool) {
	if digits, isHex := strings.CutPrefix(word, "#"); isHex && (len(digits) == 6 || len(digits) == 8) {
		b, err := hex.DecodeString((digits + "ff")[:8])
		if err != nil {
			return White, false
		}
		return Colour{R: b[0], G: b[1], B: b[2], A: b[3]}, true
	}
	colour, ok := s.Colours[word]
	return colour, ok
}

// ReadColour returns an attribute that is a colour.
func (s *Skin) ReadColour(e *markup.Element, attribute string, absent Colour) Colour {
	word := e.Word(attribute)
	if colour, ok := s.Colour(word); ok {
		return colour
	}
	if word != "" {
		problem := spelling.Unknown("colour", word, slices.Collect(maps.Keys(s.Colours)))
		e.FailAt(attribute, problem+", or write #rrggbb or #rrggbbaa")
	}
	return absent
}

func (s *Skin) readFont(e *markup.Element, name string) {
	s.Fonts[name] = Font{
		Size:   e.Number("size", 15, 4, 96),
		Bold:   e.Flag("bold", false),
		Colour: s.ReadColour(e, "colour", White),
		Shadow: s.ReadColour(e, "shadow", Colour{}),
	}
}

func (s *Skin) readPart(e *markup.Element, name string) {
	var part Part
	for _, layer := range e.Children {
		if layer.Name != "layer" || len(layer.Children) > 0 {
			layer.Fail(fmt.Sprintf("a <part> holds only empty <layer> elements, and this <%s> is not one", layer.Name))
			continue
		}
		part = append(part, Layer{
			Tile:   markup.Pick(layer, "tile", "tile", s.tiles, nil),
			Colour: s.ReadColour(layer, "colour", White),
			Inset:  layer.Number("inset", 0, -200, 200),
		})
		layer.Finish()
	}
	s.Parts[name] = part
}

func readTile(e *markup.Element, picture image.Image, scale float32) *Tile {
	e.Require("width", "height")
	pixels := func(attribute string) int { return int(e.Number(attribute, 0, 0, maxSkinSide)) }
	area := image.Rect(0, 0, pixels("width"), pixels("height")).Add(image.Pt(pixels("x"), pixels("y")))
	border := pixels("border")
	if !area.In(picture.Bounds()) || 2*border >= min(area.Dx(), area.Dy()) {
		const problem = "a tile must lie within the image, which is %v pixels, and be more than twice its border across"
		e.Fail(fmt.Sprintf(problem, picture.Bounds().Max))
		return nil
	}
	return newTile(picture, area, border, scale)
}
