package gui

import (
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"ridgeline/client/internal/gui/paint"
)

func TestEditing(t *testing.T) {
	for _, c := range []struct {
		attributes   string
		steps        []string
		text, copied string
	}{
		{"", []string{"'one two", "ctrl+Left", "'new "}, "one new two", ""},
		{"", []string{"'one, two  ", "ctrl+Backspace"}, "one, ", ""},
		{"", []string{"'one two", "Home", "ctrl+Delete"}, " two", ""},
		{"", []string{"'one two", "ctrl+shift+Left", "ctrl+X", "Home", "'>"}, ">one ", "two"},
		{"", []string{"'abc", "shift+Left", "shift+Left", "Left", "'_", "shift+End", "Right", "'!"}, "a_bc!", ""},
		{"", []string{"'old", "ctrl+A", "ctrl+C", "'new"}, "new", "old"},
		{"", []string{"'a", "'b", "Backspace", "ctrl+Z", "ctrl+Z", "ctrl+Y"}, "ab", ""},
		{"", []string{"'e", "'\u0301", "'李👩‍👩‍👧x", "Left", "Backspace"}, "é李x", ""},
		{"", []string{"'two\r\nlines\t\x00\n"}, "two lines", ""},
		{`max-length="4"`, []string{"'ab", "Left", "'12345"}, "a12b", ""},
		{`secret="true"`, []string{"'pass word", "ctrl+A", "ctrl+X", "End", "ctrl+Left", "'>"}, ">pass word", ""},
	} {
		d := newDesk(t, `<edit value="text" `+c.attributes+`/>`)
		d.do(c.steps...)
		if d.text != c.text || d.in.Copied != c.copied {
			t.Errorf("%q gave %q and copied %q; want %q and %q", c.steps, d.text, d.in.Copied, c.text, c.copied)
		}
	}
}

func TestTypingReplacesASuggestion(t *testing.T) {
	d := newDesk(t, `<edit value="text"/>`)
	d.text = "suggested"
	d.Open("test.xml")
	d.frame()
	d.do("'mine")
	if d.text != "mine" {
		t.Errorf("got %q", d.text)
	}
}

func TestTheMouseSelects(t *testing.T) {
	d := newDesk(t, `<edit value="text" width="400"/>`)
	d.text = "one two three"
	d.frame()
	box := d.sheets[0].root.(*edit)
	at := func(position int) paint.Point {
		return paint.Point{X: box.xOf(box.starts[position]) + 1, Y: box.rect.Centre().Y}
	}
	d.dragBetween(at(2), at(6))
	dragged := box.slice(box.selection())
	d.click(at(9), 1)
	d.click(at(9), 2)
	word := box.slice(box.selection())
	d.click(at(9), 3)
	if all := box.slice(box.selection()); dragged != "e tw" || word != "three" || all != d.text {
		t.Errorf("a drag selected %q, two clicks %q and three %q", dragged, word, all)
	}
}

func TestASecretIsPaintedAlikeWhateverItIs(t *testing.T) {
	d := newDesk(t, `<edit value="text" secret="true"/>`)
	d.do("'iiii")
	narrow := append(paint.Mesh(nil), d.vertices...)
	d.do("ctrl+A", "'WWWW")
	for i, v := range d.vertices {
		if v != narrow[i] {
			t.Fatal("two passwords of one length look different")
		}
	}
}

func TestNoKeysBreakAnEditBox(t *testing.T) {
	d := newDesk(t, `<edit value="text" max-length="12" width="60"/>`)
	keys := rapid.SampledFrom([]string{
		"Left", "Right", "shift+Left", "ctrl+shift+Right", "ctrl+Left", "Home", "shift+End",
		"Backspace", "Delete", "ctrl+Backspace",
		"ctrl+A", "ctrl+X", "ctrl+Z", "ctrl+Y",
		"'a", "' ", "'\u0301", "'🇫", "'\u200d", "'\xff", "'two words",
	})
	rapid.Check(t, func(t *rapid.T) {
		d.text = ""
		d.do(rapid.SliceOfN(keys, 1, 40).Draw(t, "keys")...)
		if !utf8.ValidString(d.text) || utf8.RuneCountInString(d.text) > 12 {
			t.Fatalf("the text is %q", d.text)
		}
	})
}
