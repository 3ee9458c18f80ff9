package gui

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"ridgeline/client/internal/gui/paint"
)

func TestLayout(t *testing.T) {
	d := newDesk(t, `<column anchor="bottom-right" x="10" y="20" width="50%" height="200" padding="10">
		<row height="30"><panel width="80" height="10"/><panel grow="1"/><panel grow="3"/></row>
		<panel visible="flag" height="500"/>
		<panel grow="1"><panel anchor="top" width="20" height="100%"/></panel>
	</column>`)
	for _, c := range []struct {
		path []int
		want paint.Rect
	}{
		{nil, paint.Rect{X: 390, Y: 380, W: 400, H: 200}},
		{[]int{0, 0}, paint.Rect{X: 400, Y: 400, W: 80, H: 10}},
		{[]int{0, 2}, paint.Rect{X: 570, Y: 405, W: 210}},
		{[]int{2, 0}, paint.Rect{X: 580, Y: 430, W: 20, H: 140}},
	} {
		if got := d.find(0, c.path...); got != c.want {
			t.Errorf("%v is at %v; want %v", c.path, got, c.want)
		}
	}
}

func TestTabEnterAndEscape(t *testing.T) {
	d := newDesk(t, `<window on-submit="submit" on-close="close">
		<edit value="text" advance="true"/><button enabled="false" on-click="cancel"/><edit value="other"/>
		<check value="flag"/><slider value="number" min="1" max="2" step="0.25"/><button on-click="ok"/>
	</window>`)
	d.do("'a", "Enter", "'b", "Enter", "Tab", "Space", "Tab", "End", "Left")
	d.do("Tab", "Enter", "Space", "Tab", "'c", "shift+Tab", "NumpadEnter", "Escape")
	d.expectCalls("submit ok ok ok close")
	if d.text != "c" || d.other != "b" || !d.flag || d.number != 1.75 {
		t.Errorf("got %q, %q, %v and %v", d.text, d.other, d.flag, d.number)
	}
}

func TestAJumpingPlayerPressesNoButton(t *testing.T) {
	d := newDesk(t, `<window><button on-click="ok"/></window>`)
	d.do("Space")
	d.expectCalls("")
}

func TestAClickCountsOnlyIfItEndsOnTheButton(t *testing.T) {
	d := newDesk(t, `<button text="OK" on-click="ok"/>`)
	d.dragBetween(d.find(0).Centre(), paint.Point{})
	d.dragBetween(paint.Point{}, d.find(0).Centre())
	d.expectCalls("")
	d.click(d.find(0).Centre(), 1)
	d.expectCalls("ok")
}

func TestWindows(t *testing.T) {
	d := newDesk(t, `
		<window title="A" anchor="top-left" width="300" height="200" resizable="true" on-close="close">
			<button grow="1" on-click="ok"/>
		</window>
		<window title="B" anchor="top-left" x="100" y="60" width="300" height="200"><button grow="1" on-click="cancel"/></window>
		<window title="C" anchor="bottom-right" modal="true" visible="flag" on-cancel="submit"/>`)
	both := paint.Point{X: 200, Y: 150}
	d.click(both, 1)
	d.click(paint.Point{X: 10, Y: 100}, 1) // raises A
	d.click(both, 1)
	d.expectCalls("cancel ok")

	d.dragBetween(paint.Point{X: 50, Y: 20}, paint.Point{X: 90, Y: -500})
	d.dragBetween(paint.Point{X: 335, Y: 195}, paint.Point{X: 0, Y: 295})
	if got := d.find(2); got != (paint.Rect{X: 40, W: 240, H: 300}) {
		t.Errorf("dragged and resized, A is at %v", got)
	}
	d.click(paint.Point{X: 250, Y: 30}, 1)
	d.expectCalls("close")

	d.flag = true
	d.click(both, 1)
	d.do("Enter", "Escape")
	d.expectCalls("submit")
}

func TestTabsAndScrollingHideWhatIsOutOfView(t *testing.T) {
	d := newDesk(t, `<tabs width="300" height="200">
		<tab title="One"><button on-click="ok"/></tab>
		<tab title="Two"><scroll height="60"><button height="80" on-click="cancel"/><button on-click="submit"/></scroll></tab>
	</tabs>`)
	first := d.find(0, 0, 0).Centre()
	d.do("Right")
	d.click(first, 1)
	d.click(d.find(0, 1, 0, 1).Centre(), 1) // clipped away
	d.expectCalls("cancel")
	d.do("Tab") // brings it into view
	d.click(d.find(0, 1, 0, 1).Centre(), 1)
	d.expectCalls("submit")
}

func TestALongListPaintsOnlyWhatIsInView(t *testing.T) {
	d := newDesk(t, listLayout)
	d.fill(20)
	few := len(d.vertices)
	d.fill(10000)
	r := d.find(0, 0)
	d.dragBetween(paint.Point{X: r.X + r.W - 10, Y: r.Y + 35}, paint.Point{X: r.X + r.W - 10, Y: 2000})
	d.in.Wheel = 1
	d.in.Pointer = r.Centre()
	d.frame()
	d.click(paint.Point{X: r.X + 20, Y: r.Y + r.H - 10}, 2)
	d.expectCalls("ok")
	if d.rows.Selected != 9997 || len(d.vertices) > few*5/4 {
		t.Errorf("row %d is selected, with %d vertices against %d for 20 rows", d.rows.Selected, len(d.vertices), few)
	}
	d.do("Home", "PageDown", "Down")
	if d.rows.Selected != 6 {
		t.Errorf("the keys selected row %d", d.rows.Selected)
	}
}

func TestAnUnchangedFrameIsOneDrawAndAllocatesNothing(t *testing.T) {
	d := newDesk(t, everything)
	d.text = "名前 مرحبا"
	d.fill(10000)
	d.awaitFonts()
	d.moveTo(d.find(0, 0))
	bare := len(d.vertices)
	d.in.Now = d.in.Now.Add(2 * blinkTime)
	d.frame()
	if len(d.vertices) <= bare {
		t.Error("no tooltip came")
	}
	d.draws = 0
	if n := testing.AllocsPerRun(99, d.frame); n != 0 || d.draws != 100 {
		t.Errorf("100 frames took %d draws and %g allocations each", d.draws, n)
	}

	// Marking both meshes shows which is painted again.
	d.sheets[0].mesh[0].Custom0 = 1
	d.sheets[1].mesh[0].Custom0 = 1
	d.frame()
	idle := d.sheets[0].mesh[0].Custom0
	d.number = 7
	d.frame()
	if idle != 1 || d.sheets[0].mesh[0].Custom0 != 0 || d.sheets[1].mesh[0].Custom0 != 1 {
		t.Error("a sheet was painted with no change, or not painted after one")
	}
}

func TestBoundTextStaysText(t *testing.T) {
	d := newDesk(t, `<label text="{{{text}} {NUMBER}"/>`)
	d.text = `{other}<button on-click="ok"/>&amp;`
	d.other = "secret"
	d.number = 0.5
	d.frame()
	if got := d.sheets[0].root.(*label).text.text; got != "{"+d.text+"} 0.5" {
		t.Errorf("the label says %q", got)
	}
}

func TestTextLiesOnThePixelGridAtAnyScale(t *testing.T) {
	d := newDesk(t, `<label text="Sharp at {number}" x="0.3" y="0.7"/>`)
	for _, scale := range []float32{1, 1.25, 2} {
		d.Resize(image.Pt(1001, 777), scale)
		d.frame()
		for quad := range slices.Chunk(d.vertices, 4) {
			from, to := quad[0], quad[3]
			_, fraction := math.Modf(float64(from.DstX + from.DstY))
			stretched := to.DstX-from.DstX != to.SrcX-from.SrcX || to.DstY-from.DstY != to.SrcY-from.SrcY
			if fraction != 0 || stretched {
				t.Fatalf("at %g a glyph is stretched or between pixels: %v", scale, quad)
			}
		}
		if height := d.vertices[3].DstY - d.vertices[0].DstY; height < 10*scale || height > 14*scale {
			t.Errorf("at %g an S is %g pixels high", scale, height)
		}
	}
}

func TestALogFadesUnlessExpanded(t *testing.T) {
	d := newDesk(t, `<log value="rows" width="300" height="100" linger="5" expanded="flag"/>`)
	d.rows.Append(Row{Cells: []Cell{{Text: "hello"}}, At: d.in.Now}, 10)
	d.frame()
	fresh := len(d.vertices)
	d.in.Now = d.in.Now.Add(6 * time.Second)
	d.frame()
	old := len(d.vertices)
	d.flag = true
	d.frame()
	if fresh == 0 || old != 0 || len(d.vertices) != fresh {
		t.Errorf("it had %d vertices, then %d, and expanded %d", fresh, old, len(d.vertices))
	}
}
