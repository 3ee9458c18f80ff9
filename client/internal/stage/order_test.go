//go:build !js

package stage

import (
	"strings"
	"testing"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/keys"
	"ridgeline/internal/testenv"
)

// pressesOf takes names of keys, where one that ends in * is still held.
func pressesOf(t *testing.T, names string) (presses []press) {
	for name := range strings.FieldsSeq(names) {
		name, held := strings.CutSuffix(name, "*")
		p := press{Stroke: gui.Stroke{Shift: strings.Contains(names, "Shift")}, held: held}
		testenv.Must(t, p.Key.UnmarshalText([]byte(name)))
		if len(name) == 1 {
			p.printed = strings.ToLower(name)
		}
		presses = append(presses, p)
	}
	return presses
}

func spell(strokes []gui.Stroke) (text string) {
	for _, s := range strokes {
		switch {
		case s.Text != "":
			text += s.Text
		case s.Shift:
			text += "<shift+" + s.Key.String() + ">"
		default:
			text += "<" + s.Key.String() + ">"
		}
	}
	return text
}

func TestAFramesTextAndKeysArePutInOrder(t *testing.T) {
	for _, c := range []struct {
		text, keys, want string
		guessed          bool
	}{
		{"hi", "H I*", "hi", false},
		{"e", "E Tab*", "e<Tab>", false},
		{"p", "P* Tab", "<Tab>p", false},
		{"ep", "E P* Tab", "e<Tab>p", true},
		{"ok", "Enter K O", "ok<Enter>", true},
		{"x", "Backspace X", "<Backspace>x", true},
		{"", "Enter Home", "<Home><Enter>", false},
		{"!", "1* ShiftLeft* Tab*", "!<Digit1><Tab>", true},
		{"P", "P ShiftLeft Tab", "P<Tab>", true},
		{"", "ShiftLeft* Tab", "<Tab>", false},
		{"", "ShiftLeft* Tab*", "<shift+Tab>", false},
		{"", "ShiftLeft Tab", "<shift+Tab>", false},
	} {
		strokes, guessed := inOrder(c.text, pressesOf(t, c.keys))
		if got := spell(strokes); got != c.want || guessed != c.guessed {
			t.Errorf("%q with %s: got %s, guessed %t; want %s, %t", c.text, c.keys, got, guessed, c.want, c.guessed)
		}
	}
}

func TestWhatFollowsTheChatKeyIsKeptForTheChatLine(t *testing.T) {
	var p poller
	p.Strokes, _ = inOrder("wthi", pressesOf(t, "H I T W"))
	p.keepTypeAhead(keys.Usual()[keys.Chat], keys.Usual()[keys.TeamChat])
	if got := spell(p.ahead); got != "hi" {
		t.Errorf("kept %q", got)
	}
}
