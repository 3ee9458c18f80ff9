package gui

import (
	"fmt"
	"image"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/internal/layouts"
	"ridgeline/internal/testenv"
)

const listLayout = `<window width="400">
  <list value="rows" on-activate="ok"><field name="a" title="A" grow="1"/><field name="b"/></list>
</window>`

const everything = `<window title="{text}" width="500" resizable="true" on-close="close">
  <edit value="text" tooltip="Tip"/>
  <tabs>
    <tab title="One"><check value="flag" text="Flag"/><slider value="number"/><progress value="number"/></tab>
    <tab title="Two"/>
  </tabs>
  <list value="rows"><field name="a" grow="1"/></list>
  <scroll height="40"><label text="{number} and {text}"/><image part="logo" width="60" height="60"/></scroll>
  <row><choice value="other" option="x" text="X"/><button text="OK" on-click="ok"/></row>
</window>
<log value="rows" width="200" height="100" anchor="top-left" expanded="true"/>`

// desk is a UI with no window, whose frames are stepped by hand.
type desk struct {
	*UI
	t           testing.TB
	in          Input
	text, other string
	number      float64
	flag        bool
	rows        Table
	called      []string
	draws       int
	vertices    []ebiten.Vertex
}

func (d *desk) DrawTriangles32(v []ebiten.Vertex, _ []uint32, _ *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	d.draws++
	d.vertices = v
}

func newDesk(t testing.TB, body string) *desk { return newDeskIn(t, "", body) }

func newDeskIn(t testing.TB, folder, body string) *desk {
	t.Helper()
	d := &desk{
		t:    t,
		in:   Input{Now: time.Unix(1e9, 0), Pointer: paint.Point{X: -1}},
		rows: Table{Fields: []string{"a", "b"}},
	}
	scope := NewScope()
	files := fstest.MapFS{"test.xml": {Data: []byte("<layout>" + body + "</layout>")}}
	scope.Texts["text"] = &d.text
	scope.Texts["other"] = &d.other
	scope.Numbers["number"] = &d.number
	scope.Flags["flag"] = &d.flag
	scope.Tables["rows"] = &d.rows
	for _, name := range []string{"ok", "close", "submit", "cancel"} {
		scope.Handlers[name] = func() { d.called = append(d.called, name) }
	}
	for _, name := range []string{SkinFile, SkinImage} {
		content, err := fs.ReadFile(layouts.Files(), name)
		testenv.Must(t, err)
		files[name] = &fstest.MapFile{Data: content}
	}
	var err error
	d.UI, err = New(Config{Scope: scope, BuiltIn: files, Layouts: []string{"test.xml"}, Folder: folder})
	testenv.Must(t, err)
	d.Resize(image.Pt(800, 600), 1)
	d.Open("test.xml")
	d.frame()
	return d
}

func (d *desk) frame() {
	d.Update(&d.in)
	d.Draw(d)
	d.in = Input{Now: d.in.Now, Pointer: d.in.Pointer, Held: d.in.Held, Clicks: d.in.Clicks, Copied: d.in.Copied}
}

// awaitFonts draws frames until the system's fonts have been searched for what is shown.
func (d *desk) awaitFonts() {
	testenv.Eventually(d.t, "the fonts are loaded", func() bool {
		d.frame()
		return !d.Loading()
	})
}

func (d *desk) fill(n int) {
	rows := make([]Row, n)
	for i := range rows {
		rows[i] = Plain(fmt.Sprintf("row %05d", i), "cell")
	}
	d.rows.Set(rows)
	d.frame()
}

// find returns the rectangle of a sheet, from the bottom, or of a descendant of it.
func (d *desk) find(sheet int, path ...int) paint.Rect {
	w := d.sheets[sheet].root
	for _, i := range path {
		w = w.base().children[i]
	}
	return w.base().rect
}

func (d *desk) moveTo(r paint.Rect) {
	d.in.Pointer = r.Centre()
	d.frame()
}

func (d *desk) dragBetween(from, to paint.Point) {
	d.in.Pointer = from
	d.in.Press = true
	d.in.Held = true
	d.in.Clicks = 1
	d.frame()
	d.in.Pointer = to
	d.frame()
	d.in.Held = false
	d.frame()
}

// click presses and lets go within one frame, as happens at a low frame rate.
func (d *desk) click(at paint.Point, clicks int) {
	d.in.Pointer = at
	d.in.Press = true
	d.in.Clicks = clicks
	d.frame()
}

// strokes takes keys such as ctrl+shift+Left, and 'text to type.
func (d *desk) strokes(steps ...string) (strokes []Stroke) {
	for _, step := range steps {
		if text, typed := strings.CutPrefix(step, "'"); typed {
			strokes = append(strokes, Stroke{Key: NoKey, Text: text})
			continue
		}
		control := strings.Contains(step, "ctrl+")
		stroke := Stroke{Shift: strings.Contains(step, "shift+"), Command: control, Word: control}
		name := step[strings.LastIndex(step, "+")+1:]
		testenv.Must(d.t, stroke.Key.UnmarshalText([]byte(name)))
		strokes = append(strokes, stroke)
	}
	return strokes
}

// do makes each stroke in a frame of its own.
func (d *desk) do(steps ...string) {
	for _, step := range steps {
		d.in.Strokes = d.strokes(step)
		d.frame()
	}
}

func (d *desk) expectCalls(want string) {
	d.t.Helper()
	if got := strings.Join(d.called, " "); got != want {
		d.t.Errorf("the handlers called were %q; want %q", got, want)
	}
	d.called = nil
}
