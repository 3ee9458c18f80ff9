package gui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// dragPoints is how far the pointer may stray in a click before that becomes a drag.
const dragPoints = 6

// grid shows slots of items, which can be clicked, and dragged to any grid on the screen.
type grid struct {
	box
	slots          *Slots
	icons          Icons
	size, gap      float32
	columns, lines int // 0 for the slots' own columns, and for all lines
	part           paint.Part

	side float32 // of a slot, which is less than its size if there is no room
	area paint.Rect
	bar  scrollBar
	seen gridState

	pressed   int // the slot, or -1
	pressedAt paint.Point
	carried   string // the icon that is being dragged, or ""
}

type gridState struct{ version, selected, hot int }

func newGrid(e element) widget {
	e.Require("value")
	e.sheet.takesDrops = true
	return &grid{
		slots:   markup.Pick(e.Element, "value", "slots", e.scope.Slots, &Slots{}),
		icons:   e.scope.Icons,
		size:    e.Number("size", 46, 16, 200),
		gap:     e.Number("gap", 4, 0, 50),
		columns: int(e.Number("columns", 0, 1, 100)),
		lines:   int(e.Number("lines", 0, 1, 100)),
		part:    e.part("slot-background", "slot"),
		pressed: -1,
	}
}

func (g *grid) sync() bool {
	now := gridState{version: g.slots.version, selected: g.slots.Selected, hot: -1}
	if g.hovered() {
		now.hot = g.slotAt(g.input().Pointer)
	}
	changed := now != g.seen
	g.seen = now
	return changed
}

func (g *grid) across() int {
	if g.columns > 0 {
		return g.columns
	}
	return max(g.slots.Columns, 1)
}

func (g *grid) down() int { return (len(g.slots.all) + g.across() - 1) / g.across() }

func (g *grid) scrolls() bool { return g.lines > 0 && g.down() > g.lines }

func (g *grid) gutter() float32 {
	if g.scrolls() {
		return scrollBarWidth
	}
	return 0
}

func (g *grid) span(slots int, side float32) float32 {
	return max(float32(slots)*(side+g.gap)-g.gap, 0)
}

func (g *grid) measureWidth(*paint.Canvas) float32 { return g.span(g.across(), g.size) + g.gutter() }

func (g *grid) measureHeight(_ *paint.Canvas, width float32) float32 {
	fitting := (width-g.gutter()+g.gap)/float32(g.across()) - g.gap
	g.side = max(min(g.size, fitting), 1)
	if g.scrolls() {
		return g.span(g.lines, g.side)
	}
	return g.span(g.down(), g.side)
}

func (g *grid) arrange(inner paint.Rect) {
	g.area = inner
	g.bar.fitTo(inner, g.span(g.down(), g.side))
}

func (g *grid) slotRect(i int) paint.Rect {
	pitch := g.side + g.gap
	x := g.area.X + float32(i%g.across())*pitch
	y := g.area.Y + float32(i/g.across())*pitch - g.bar.offset
	return paint.Rect{X: x, Y: y, W: g.side, H: g.side}
}

// slotAt counts half of each gap as the slot's, so that nothing is dropped between two. It returns -1 for none.
func (g *grid) slotAt(p paint.Point) int {
	if !g.area.Holds(p) {
		return -1
	}
	pitch := g.side + g.gap
	column := int((p.X - g.area.X + g.gap/2) / pitch)
	i := int((p.Y-g.area.Y+g.bar.offset+g.gap/2)/pitch)*g.across() + column
	if column >= g.across() || i >= len(g.slots.all) {
		return -1
	}
	return i
}

func (g *grid) paint(c *paint.Canvas) {
	before := c.ClipTo(g.area)
	defer c.Restore(before)
	for i, slot := range g.slots.all {
		r := g.slotRect(i)
		if !r.Overlaps(g.area) {
			continue
		}
		c.Part(g.part, r, paint.White)
		if i == g.seen.selected {
			c.Skinned("slot-selected", r)
		}
		if i == g.seen.hot {
			c.Skinned("hover", r)
		}
		slot.Faded = slot.Faded || (g.carried != "" && i == g.pressed)
		g.paintSlot(c, slot, r)
	}
	g.bar.paint(c)
}

func (g *grid) paintSlot(c *paint.Canvas, slot Slot, r paint.Rect) {
	tint := paint.White
	if slot.Faded {
		tint = paint.Faded(tint, 0.35)
	}
	g.icons.paint(c, slot.Icon, r.Inset(3, 3), tint)

	label := c.Skin.Fonts["slot-label"]
	c.Text(paint.Rect{X: r.X + 4, Y: r.Y + 1, W: r.W - 6, H: label.LineHeight()}, slot.Label, label, paint.Left)
	if slot.Count != "" {
		font := c.Skin.Fonts["slot-count"]
		badge := paint.Rect{W: c.Width(slot.Count, font) + 6, H: font.Size + 2}
		badge.X = r.X + r.W - badge.W - 2
		badge.Y = r.Y + r.H - badge.H - 2
		c.Skinned("slot-badge", badge)
		c.Text(badge, slot.Count, font, paint.Centre)
	}

	if slot.Left > 0 && slot.Left < 1 {
		bar := paint.Rect{X: r.X + 5, Y: r.Y + r.H - 7, W: r.W - 10, H: 3}
		c.Skinned("wear-track", bar)
		bar.W = max(bar.W*slot.Left, 2)
		c.Fill(bar, c.Skin.Colours[ShareColour(float64(slot.Left))])
	}
}

// ShareColour names the skin's colour for how much is left of something, such as health.
func ShareColour(share float64) string {
	switch {
	case share <= 0.4:
		return "alarm"
	case share <= 0.7:
		return "accent"
	default:
		return "good"
	}
}

func (g *grid) tipAt(p paint.Point) Tip    { return g.slots.at(g.slotAt(p)).Tip }
func (g *grid) scroll(points float32) bool { return g.bar.move(points) }

func (g *grid) press(in *Input) bool {
	g.pressed = -1
	g.carried = ""
	switch {
	case g.bar.press(in):
	case in.Shift:
		g.slots.click(g.slotAt(in.Pointer), ShiftClick)
	default:
		g.pressed = g.slotAt(in.Pointer)
		g.pressedAt = in.Pointer
	}
	return true
}

func (g *grid) drag(in *Input) {
	g.bar.drag(in)
	if g.pressed < 0 {
		return
	}
	strayed := !paint.Around(g.pressedAt, 2*dragPoints).Holds(in.Pointer)
	if strayed && g.carried == "" && g.slots.OnDrag != nil {
		g.carried = g.slots.at(g.pressed).Icon
	}
	if in.Held {
		return
	}

	from := g.pressed
	carried := g.carried
	g.pressed = -1
	g.carried = ""
	if carried == "" {
		g.slots.click(from, PlainClick)
	} else if carried == g.slots.at(from).Icon { // otherwise the slot changed on the way
		g.letGo(from, in.Pointer)
	}
}

func (g *grid) letGo(from int, at paint.Point) {
	under := g.sheet.ui.hovered
	if under == nil {
		g.slots.OnDrag(from, nil, 0)
		return
	}
	target, ok := under.(*grid)
	if !ok || !target.enabled {
		return
	}
	to := target.slotAt(at)
	if backHome := target.slots == g.slots && to == from; backHome {
		g.slots.click(from, PlainClick)
	} else if to >= 0 {
		g.slots.OnDrag(from, target.slots, to)
	}
}

func (g *grid) cursor(p paint.Point) ebiten.CursorShapeType {
	if g.slots.at(g.slotAt(p)).Icon != "" {
		return ebiten.CursorShapePointer
	}
	return ebiten.CursorShapeDefault
}
