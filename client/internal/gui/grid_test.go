package gui

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/testenv"
)

// gridDesk shows a bag of ten slots in a window, and a bar of three outside it. The first slot of each holds wood.
func gridDesk(t *testing.T) (d *desk, bag *Slots, slot func(which, index int) paint.Point) {
	d = newDesk(t, "")
	names := map[*Slots]string{nil: "ground"}
	for name, count := range map[string]int{"bag": 10, "bar": 3} {
		s := &Slots{Columns: 3, Selected: -1}
		all := make([]Slot, count)
		all[0] = Slot{Icon: "wood", Count: "5", Left: 0.5, Tip: Tip{Title: "Wood"}}
		s.Set(all)
		s.OnClick = func(i int, how Click) { d.called = append(d.called, fmt.Sprintf("%s%d:%d", name, i, how)) }
		s.OnDrag = func(i int, to *Slots, j int) {
			d.called = append(d.called, fmt.Sprintf("%s%d>%s%d", name, i, names[to], j))
		}
		names[s] = name
		d.Scope.Slots[name] = s
	}
	wood := &paint.Picture{Pixels: image.NewRGBA(image.Rect(0, 0, 8, 8))}
	d.Scope.Icons = func(string, int) *paint.Picture { return wood }
	file := source{"test.xml", []byte(`<layout keyboard="false">
		<window><grid value="bag" lines="2"/><button on-click="ok"/></window>
		<row anchor="bottom" padding="10"><grid value="bar"/></row></layout>`)}
	var err error
	d.sheets, err = d.build("test.xml", file, d.canvas.Skin)
	testenv.Must(t, err)
	d.frame()
	return d, d.Scope.Slots["bag"], func(which, index int) paint.Point {
		layer := slices.IndexFunc(d.sheets, func(s *sheet) bool {
			_, isWindow := s.root.(*window)
			return isWindow == (which == 0)
		})
		return d.sheets[layer].root.base().children[0].(*grid).slotRect(index).Centre()
	}
}

func TestItemsAreDraggedBetweenGridsAndOutOfWindows(t *testing.T) {
	d, _, slot := gridDesk(t)
	d.dragBetween(slot(0, 0), slot(0, 4))
	d.dragBetween(slot(0, 0), slot(1, 2))
	d.dragBetween(slot(1, 0), paint.Point{X: 5, Y: 5})
	d.expectCalls("bag0>bag4 bag0>bar2 bar0>ground0")

	nearMiss := slot(1, 0)
	nearMiss.X -= 28
	d.dragBetween(slot(0, 0), nearMiss)
	d.expectCalls("")
}

func TestAnItemThatChangesWhileItIsDraggedStaysPut(t *testing.T) {
	d, bag, slot := gridDesk(t)
	d.in.Held = true
	d.click(slot(0, 0), 1)
	d.in.Pointer = paint.Point{X: 5, Y: 5}
	d.frame()
	if len(d.tooltip.mesh) != 4 {
		t.Errorf("%d vertices follow the pointer; want one icon's", len(d.tooltip.mesh))
	}
	bag.Set([]Slot{{Icon: "coin"}})
	d.in.Held = false
	d.frame()
	d.expectCalls("")
}

func TestSlotsTellEachWayOfClickingAndScroll(t *testing.T) {
	d, _, slot := gridDesk(t)
	d.click(slot(0, 1), 1)
	d.in.Shift = true
	d.click(slot(0, 0), 1)
	d.in.Second = true
	d.frame()
	d.expectCalls("bag1:0 bag0:1 bag0:2")
	if d.tooltip.shown.tip.Title != "Wood" {
		t.Errorf("the tooltip is %+v", d.tooltip.shown.tip)
	}

	first := slot(0, 0)
	d.in.Wheel = -10
	d.frame()
	d.click(first, 1)
	d.expectCalls("bag6:0")
	if d.Update(&d.in) {
		t.Error("a layout with keyboard=false took the keyboard")
	}
}
