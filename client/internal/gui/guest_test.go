package gui

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/markup"
	panels "ridgeline/internal/panel"
	"ridgeline/internal/testenv"
)

func (d *desk) guest(body string, hud bool) Guest {
	scope := NewScope()
	scope.Texts["self.note"] = new("a note")
	scope.Send = func(written string) { d.called = append(d.called, "sent "+written) }
	return Guest{Name: "test", Content: []byte(`<layout layer="100">` + body + "</layout>"), Scope: scope, HUD: hud}
}

func TestAGuestSeesOnlyItsOwnScopeAndTakesNoTyping(t *testing.T) {
	d := newDesk(t, `<label text="ours"/>`)
	for body, want := range map[string]string{
		`<label text="{text}"/>`:                             `unknown value "text"`,
		`<label visible="flag"/>`:                            `unknown flag "flag"`,
		`<row><edit value="self.note" secret="true"/></row>`: `unknown element "edit"`,
		`<choice value="self.note" option="a"/>`:             `unknown element "choice"`,
		`<list value="rows"/>`:                               `unknown element "list"`,
	} {
		err := d.OpenGuest(d.guest(body, false))
		if err == nil || !strings.Contains(err.Error(), want) || len(d.sheets) != 1 {
			t.Errorf("%s gave %v, and %d sheets", body, err, len(d.sheets))
		}
	}

	testenv.Must(t, d.OpenGuest(d.guest(`<button on-click="ok:Some Text"/>`, false)))
	d.frame()
	d.click(d.screen.Centre(), 1)
	d.expectCalls("sent ok:Some Text")
	if !d.IsOpen("test.xml") || d.sheets[1].root.(*label).text.text != "ours" {
		t.Error("a guest took the place of the layout with its name")
	}
}

func TestAGuestNeverCoversAMenuOrHasTheKeyboard(t *testing.T) {
	const cover = `<window modal="true" width="100%" height="100%" on-close="x"><button grow="1" focus="true" on-click="x"/></window>`
	d := newDesk(t, `<window on-close="close"><button on-click="ok"/></window>`)
	testenv.Must(t, d.OpenGuest(d.guest(cover, false)))
	d.frame()
	d.click(d.find(1, 0).Centre(), 1)
	d.do("Escape")
	d.expectCalls("ok close")

	d.Close("test.xml")
	if d.Update(&d.in) {
		t.Error("the guest has the keyboard")
	}
	d.Close("window/test")
	testenv.Must(t, d.OpenGuest(d.guest(cover, true)))
	d.frame()
	d.click(d.screen.Centre(), 1)
	d.expectCalls("")
}

func TestAServerChecksPanelsForTheAttributesThatTheGUIReads(t *testing.T) {
	d := newDesk(t, "")
	for name, own := range panels.Elements {
		body := "<" + name + "/>"
		if name == "tab" {
			body = "<tabs><tab/></tabs>"
		}
		file, err := markup.Parse("f.xml", []byte("<layout>"+body+"</layout>"), "layout")
		testenv.Must(t, err)
		e := file.Root.Children[0]
		element{e, d.Scope, d.canvas.Skin, &sheet{ui: d.UI}}.build(nil, constructors())
		if name == "tab" {
			e = e.Children[0]
		}
		want := slices.Sorted(slices.Values(slices.Concat(panels.Common, own)))
		if got := e.Asked(); !slices.Equal(got, want) {
			t.Errorf("<%s> reads %v, and a server allows %v", name, got, want)
		}
	}
}

func TestAServerChecksPanelsForTheNamesThatTheSkinHas(t *testing.T) {
	skin := newDesk(t, "").canvas.Skin
	for _, names := range [][2][]string{
		{slices.Sorted(maps.Keys(skin.Colours)), panels.Colours},
		{slices.Sorted(maps.Keys(skin.Fonts)), panels.Fonts},
		{slices.Sorted(maps.Keys(skin.Parts)), panels.Parts},
	} {
		if !slices.Equal(names[0], slices.Sorted(slices.Values(names[1]))) {
			t.Errorf("the skin has %v, and a server allows %v", names[0], names[1])
		}
	}
}

func TestAnArrowTurnsWithThePlayer(t *testing.T) {
	d := newDesk(t, "")
	g := d.guest(`<arrow to-x="self.x" to-z="4" width="20" height="20"/>`, true)
	yaw := 0.0
	g.Scope.Numbers["self.x"] = new(3.0)
	g.Scope.Way = func(x, z float64) (float64, float64) { return 1, x/z - yaw }
	testenv.Must(t, d.OpenGuest(g))
	d.frame()
	shown := d.sheets[len(d.sheets)-1].root.(*arrow)
	if shown.to.radians != 0.75 || shown.sync() {
		t.Errorf("it points at %g, or is painted again for nothing", shown.to.radians)
	}
	yaw = 0.5
	if !shown.sync() || shown.to.radians != 0.25 {
		t.Errorf("after a turn it points at %g", shown.to.radians)
	}
}

func TestADistanceCountsDownInStepsAsThePlayerComesNear(t *testing.T) {
	d := newDesk(t, "")
	g := d.guest(`<distance to-x="100" to-z="0" width="60" height="20"/>`, true)
	var at float64
	g.Scope.Way = func(x, _ float64) (float64, float64) { return x - at, 0 }
	testenv.Must(t, d.OpenGuest(g))
	for metres, want := range map[float64]string{0: "100 m", 63: "35 m", 97: "here"} {
		at = metres
		d.frame()
		if got := d.sheets[len(d.sheets)-1].root.(*distance).text; got != want {
			t.Errorf("from %g it says %q", at, got)
		}
	}
}
