package paint

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ridgeline/internal/testenv"
)

var body = Font{Size: 30, Colour: White}

func newCanvas() *Canvas {
	c := &Canvas{}
	c.Prepare(1)
	return c
}

// settled shapes a text once its fonts have been searched for.
func settled(t *testing.T, c *Canvas, text string) (line *shapedLine) {
	t.Helper()
	testenv.Eventually(t, "the fonts are loaded", func() bool {
		c.Prepare(1)
		line = c.shape(text, body)
		return !c.Loading()
	})
	return line
}

func needFont(t *testing.T, c *Canvas, text string) *shapedLine {
	t.Helper()
	line := settled(t, c, text)
	if line.pieces[0].glyph == c.face(body).box {
		testenv.Missing(t, "a font that has "+text)
	}
	return line
}

// inkedColumns returns a glyph from left to right, with # where it has ink.
func inkedColumns(c *Canvas, area image.Rectangle) string {
	columns := []byte(strings.Repeat(" ", area.Dx()))
	for x := range area.Dx() {
		for y := range area.Dy() {
			if c.atlas.pixels.RGBAAt(area.Min.X+x, area.Min.Y+y).A > 64 {
				columns[x] = '#'
			}
		}
	}
	return strings.TrimSpace(string(columns))
}

func TestOtherScriptsComeFromTheSystemsFontsWithoutAWait(t *testing.T) {
	c := newCanvas()
	first := c.shape("李", body).pieces[0].glyph
	if !first.source.Empty() || first.advance != body.Size || !c.Loading() {
		t.Errorf("before its font was read, a character was %+v", first)
	}
	for _, text := range []string{"李", "あ", "한", "ש", "ع"} {
		g := needFont(t, c, text).pieces[0].glyph
		if ink := inkedColumns(c, g.source); len(ink) < 10 || g.offset.Y > -10 || g.coloured {
			t.Errorf("%s is %+v, with ink %q", text, g, ink)
		}
	}
	if g := settled(t, c, "\U0010fffd").pieces[0].glyph; g != c.face(body).box {
		t.Errorf("a character that no font has is %+v", g)
	}
	if width := c.Width("\u200b\u202e", body); width != 0 {
		t.Errorf("invisible characters are %g wide", width)
	}
}

func TestArabicIsJoinedAndRunsFromTheRight(t *testing.T) {
	c := newCanvas()
	joined := needFont(t, c, "محمد").pieces[0].glyph
	if ink := inkedColumns(c, joined.source); strings.Contains(ink, " ") || len(ink) < 40 {
		t.Errorf("four letters that join have the ink %q", ink)
	}
	// An alef is a thin stroke that does not join the letter after it.
	parts := strings.Fields(inkedColumns(c, needFont(t, c, "اسم").pieces[0].glyph.source))
	if len(parts) != 2 || len(parts[0]) < 3*len(parts[1]) {
		t.Errorf("a word that starts with an alef has the ink %q", parts)
	}
}

func TestMixedDirectionsAreShownInOrder(t *testing.T) {
	c := newCanvas()
	for text, want := range map[string]string{
		"hi אבג there":     "hi גבא there",
		"אב גד: hi":        "hi :דג בא",
		"hi אב 12.5 there": "hi 12.5 בא there",
		"אב 12 cd גד!":     "!דג cd 12 בא",
		"to \u202eevil":    "to \u202eevil",
	} {
		font := body
		font.RightToLeft = StartsRightToLeft(text)
		characters := c.AppendCharacters(nil, text, font)
		slices.SortStableFunc(characters, func(a, b Character) int { return cmp.Compare(a.Left, b.Left) })
		var shown []rune
		for _, character := range characters {
			shown = append(shown, []rune(text[character.Start:])[0])
		}
		if string(shown) != want {
			t.Errorf("%+q is shown as %+q; want %+q", text, string(shown), want)
		}
	}
}

func TestChineseWrapsBetweenCharactersButNotBeforeAFullStop(t *testing.T) {
	c := newCanvas()
	const text = "a 你好世界。再见"
	needFont(t, c, "你")
	settled(t, c, text)
	if line, rest := c.Wrap(text, c.Width("a 你好世界", body)+1, body); line != "a 你好世" || rest != "界。再见" {
		t.Errorf("got %q and %q", line, rest)
	}
}

func TestAnyTextWrapsAndPaints(t *testing.T) {
	c := newCanvas()
	parts := []string{
		"a", " ", "\n", "李", "سلام", "ـ", "א", "1", "(",
		"\u0301", "\u200d", "\u202e", "\u2029", "😀", "\xff", "\x00", "कि",
	}
	settled(t, c, strings.Join(parts, " "))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 40).Draw(t, "text"), "")
		width := float32(rapid.IntRange(-10, 300).Draw(t, "width"))
		font := body
		font.RightToLeft = StartsRightToLeft(text)
		c.Prepare(1)
		c.Begin(new(Mesh), Rect{W: 400, H: 400})
		c.Text(Rect{W: width, H: 40}, text, font, Left)
		for text != "" {
			_, rest := c.Wrap(text, width, font)
			if len(rest) >= len(text) {
				t.Fatalf("%+q does not get shorter", text)
			}
			text = rest
		}
	})
}
