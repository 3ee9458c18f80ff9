//go:build !js

package paint

import (
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// families are tried before any other font: each system's own for interfaces.
var families = []string{"Noto Sans", "Segoe UI", "Helvetica Neue", fontscan.SansSerif}

// installedFonts finds fonts by the characters that they have. Listing and reading
// them can take seconds, so that is done on another goroutine, one search at a time.
type installedFonts struct {
	loaded  map[fontStyle][]*font.Face
	sought  map[fontQuery]bool // and answered, with a font or without
	wanted  []fontQuery        // since the last search began
	answers chan []fontAnswer  // nil unless a search is running, which then owns the rest

	index    *fontscan.FontMap
	weighted map[weightedFont]*font.Face
}

type weightedFont struct {
	font   *font.Font
	weight font.Weight
}

type fontStyle struct {
	script language.Script
	bold   bool
}

type fontQuery struct {
	fontStyle
	character rune
}

type fontAnswer struct {
	fontQuery
	face *font.Face // nil if no font has the character
}

// find returns the font that has the most of a word, which must include its first character.
func (f *installedFonts) find(word []rune, bold bool) (*font.Face, fontOutcome) {
	style := fontStyle{language.LookupScript(word[0]), bold}
	var best *font.Face
	var fewestLacking []rune
	for _, face := range f.loaded[style] {
		lacking := lackingFrom(face, word)
		better := best == nil || len(lacking) < len(fewestLacking)
		if better && has(face, word[0]) {
			best = face
			fewestLacking = lacking
		}
	}
	if best == nil {
		fewestLacking = word[:1]
	}
	for _, r := range fewestLacking {
		if query := (fontQuery{style, r}); !f.sought[query] {
			f.wanted = append(f.wanted, query)
			return nil, fontLoading
		}
	}
	if best == nil {
		return nil, fontMissing
	}
	return best, fontFound
}

func has(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

func lackingFrom(face *font.Face, word []rune) []rune {
	return slices.DeleteFunc(slices.Clone(word), func(r rune) bool { return !isVisible(r) || has(face, r) })
}

func (f *installedFonts) loading() bool { return f.answers != nil || len(f.wanted) > 0 }

// arrived starts a search for what is wanted, and reports whether one has just ended.
// It never waits.
func (f *installedFonts) arrived() bool {
	if f.answers == nil && len(f.wanted) > 0 {
		queries := f.wanted
		answers := make(chan []fontAnswer, 1)
		f.wanted = nil
		f.answers = answers
		go func() { answers <- f.search(queries) }()
	}
	select {
	case answers := <-f.answers:
		f.answers = nil
		f.wanted = nil // painting again asks for whatever is still needed
		f.keep(answers)
		return true
	default:
		return false
	}
}

func (f *installedFonts) keep(answers []fontAnswer) {
	if f.loaded == nil {
		f.loaded = map[fontStyle][]*font.Face{}
		f.sought = map[fontQuery]bool{}
	}
	for _, a := range answers {
		f.sought[a.fontQuery] = true
		if a.face != nil && !slices.Contains(f.loaded[a.fontStyle], a.face) {
			f.loaded[a.fontStyle] = append(f.loaded[a.fontStyle], a.face)
		}
	}
}

func (f *installedFonts) search(queries []fontQuery) (answers []fontAnswer) {
	if f.index == nil {
		f.weighted = map[weightedFont]*font.Face{}
		f.index = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		if err := f.index.UseSystemFonts(indexFolder()); err != nil {
			slog.Warn("cannot list the system's fonts, so some characters will show as boxes", "error", err)
		}
	}
	var current fontStyle
	for i, q := range queries {
		if i == 0 || q.fontStyle != current { // a change sorts all the fonts again
			current = q.fontStyle
			f.index.SetQuery(fontscan.Query{Families: families, Aspect: current.aspect()})
			f.index.SetScript(current.script)
		}
		answer := fontAnswer{fontQuery: q}
		// With no font that has the character, the index returns any.
		if face := f.index.ResolveFace(q.character); face != nil && has(face, q.character) {
			answer.face = f.atWeight(weightedFont{face.Font, q.aspect().Weight})
		}
		answers = append(answers, answer)
	}
	return answers
}

// atWeight sets the weight of a font that has a range of them, whose own choice may be a hairline.
func (f *installedFonts) atWeight(key weightedFont) *font.Face {
	face := f.weighted[key]
	if face == nil {
		face = font.NewFace(key.font)
		face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(key.weight)}})
		f.weighted[key] = face
	}
	return face
}

func (s fontStyle) aspect() font.Aspect {
	if s.bold {
		return font.Aspect{Weight: font.WeightBold}
	}
	return font.Aspect{Weight: font.WeightNormal}
}

// indexFolder returns where the list of fonts is kept between runs. The library gives
// up if it cannot write there.
func indexFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return os.TempDir()
	}
	folder := filepath.Join(cache, "ridgeline")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return os.TempDir()
	}
	return folder
}
