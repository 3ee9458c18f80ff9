package gui

import (
	"slices"
	"testing"
)

const loginLayout = `<window on-submit="submit">
  <edit value="text" advance="true"/><edit value="other" secret="true"/><button text="OK" on-click="ok"/>
</window>`

func TestTheRestOfADoubleClickSparesWhatTheFirstBroughtUp(t *testing.T) {
	d := newDesk(t, `<button text="Account" width="200" visible="!flag" on-click="ok"/>
		<button text="Log out everywhere" width="200" visible="flag" on-click="close"/>`)
	at := d.find(0).Centre()
	d.click(at, 1)
	d.click(at, 2)
	d.expectCalls("ok ok")
	d.click(at, 1)
	d.flag = true
	d.click(at, 2)
	d.click(at, 3)
	d.expectCalls("ok")

	d.click(at, 1)
	d.Open("test.xml")
	d.click(at, 2)
	d.expectCalls("close")
}

func TestStrokesInOneFrameKeepTheirOrder(t *testing.T) {
	d := newDesk(t, loginLayout)
	d.in.Strokes = d.strokes("'alicx", "Backspace", "'e", "Tab", "'secret", "Enter")
	d.frame()
	d.expectCalls("submit")
	if d.text != "alice" || d.other != "secret" {
		t.Errorf("the name is %q and the password %q", d.text, d.other)
	}
}

func TestTextOfUnknownOrderNeverLeavesAPassword(t *testing.T) {
	const name, password, nowhere = 0, 1, -1
	for _, c := range []struct {
		from, click int
		steps       []string
	}{
		{name, nowhere, []string{"'x", "Tab"}},
		{name, nowhere, []string{"'x", "Enter"}},
		{name, nowhere, []string{"'x", "Down", "Enter"}},
		{name, password, []string{"'x"}},
		{password, nowhere, []string{"shift+Tab", "'x"}},
		{password, name, []string{"'x"}},
	} {
		d := newDesk(t, loginLayout)
		d.click(d.find(0, c.from).Centre(), 1)
		if c.click != nowhere {
			d.in.Pointer = d.find(0, c.click).Centre()
			d.in.Press = true
		}
		d.in.Strokes = d.strokes(c.steps...)
		d.in.Guessed = true
		d.frame()
		if d.text != "" || d.other != "x" {
			t.Errorf("%+v: the name is %q and the password %q", c, d.text, d.other)
		}
	}
}

func TestACompositionIsShownButNotYetText(t *testing.T) {
	d := newDesk(t, loginLayout)
	d.do("'ab", "Left")
	before, _ := d.Caret()
	bare := slices.Clone(d.vertices)
	d.in.Composition = "ni"
	d.Update(&d.in)
	d.Draw(d)
	during, ok := d.Caret()
	const twoLettersAndALine = 3 * 4
	if d.text != "ab" || !ok || during.Min.X <= before.Min.X || len(d.vertices) != len(bare)+twoLettersAndALine {
		t.Errorf("the text is %q, the caret went from %v to %v, and %d vertices became %d",
			d.text, before, during, len(bare), len(d.vertices))
	}
	d.in.Composition = ""
	d.do("'你", "Tab")
	if _, ok := d.Caret(); d.text != "a你b" || ok {
		t.Errorf("the text is %q, and a password box offers a caret: %t", d.text, ok)
	}
}
