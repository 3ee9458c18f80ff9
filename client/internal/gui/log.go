package gui

import (
	"time"

	"ridgeline/client/internal/gui/paint"
)

const (
	fadeTime = time.Second
	// hangingIndent keeps a wrapped line from passing for a row of its own.
	hangingIndent = 14
)

var logPadding = paint.Point{X: 8, Y: 2}

// logView shows a table's newest rows as running text, which fades with age.
type logView struct {
	box
	table    *Table
	font     paint.Font
	part     paint.Part // behind each row
	align    float32
	fromTop  bool
	linger   time.Duration
	expanded condition // shows old rows too, and scrolls

	version, skipped int
	open             bool
	repaintAt        time.Time // zero while nothing is going to fade
}

func newLog(e element) widget {
	e.Require("width", "height")
	return &logView{
		table:    e.table(),
		font:     e.font("body"),
		part:     e.part("row-background", "line"),
		align:    e.align(paint.Left),
		fromTop:  e.Flag("from-top", false),
		linger:   time.Duration(e.Number("linger", 12, 1, 86400) * float32(time.Second)),
		expanded: e.condition("expanded", false),
	}
}

func (l *logView) sync() bool {
	open := l.expanded.holds()
	fading := !l.repaintAt.IsZero() && l.input().Now.After(l.repaintAt)
	changed := l.version != l.table.version || open != l.open || fading
	l.version = l.table.version
	l.open = open
	if !open {
		l.skipped = 0
	}
	return changed
}

func (l *logView) scroll(points float32) bool {
	const rowsPerNotch = 3
	l.skipped -= int(points / wheelPoints * rowsPerNotch)
	l.skipped = max(min(l.skipped, len(l.table.rows)-1), 0)
	return l.open
}

func (l *logView) paint(c *paint.Canvas) {
	r := l.inner()
	now := l.input().Now
	opacity := c.Opacity
	l.repaintAt = time.Time{}
	before := c.ClipTo(r)
	defer c.Restore(before)

	var used float32 // of the height
	newest := len(l.table.rows) - 1 - l.skipped
	for i := newest; i >= 0 && used < r.H; i-- {
		row := l.table.rows[i]
		if !l.open {
			left := l.linger - now.Sub(row.At)
			if left <= 0 {
				break
			}
			c.Opacity = opacity * min(float32(left)/float32(fadeTime), 1)
			l.repaintAt = now.Add(left - fadeTime)
		}

		size := l.flow(c, row, r.W-2*logPadding.X, nil)
		area := paint.Rect{Y: r.Y + used, W: size.X + 2*logPadding.X, H: size.Y + 2*logPadding.Y}
		used += area.H + 2
		overflows := used > r.H+2
		isFirst := area.Y <= r.Y
		if overflows && !isFirst {
			break
		}
		area.X = r.X + (r.W-area.W)*l.align
		if !l.fromTop {
			area.Y = r.Y + r.H - used + 2
		}
		c.Part(l.part, area, paint.White)
		l.flow(c, row, r.W-2*logPadding.X, &paint.Point{X: area.X + logPadding.X, Y: area.Y + logPadding.Y})
	}
	c.Opacity = opacity
}

// flow measures a row's cells as one wrapped text, and paints them if given a corner.
func (l *logView) flow(c *paint.Canvas, row Row, width float32, corner *paint.Point) (size paint.Point) {
	var x float32
	for i, cell := range row.Cells {
		font := cell.font(c, l.font)
		// The last cell is what was said. The others are the game's words round a name.
		font.RightToLeft = i == len(row.Cells)-1 && paint.StartsRightToLeft(cell.Text)
		rest := cell.Text
		for rest != "" {
			var line string
			line, rest = c.Wrap(rest, width-x, font)
			taken := c.Width(line, font)
			if corner != nil {
				area := paint.Rect{X: corner.X + x, Y: corner.Y + size.Y, W: taken, H: font.LineHeight()}
				c.Text(area, line, font, paint.Left)
			}
			size.X = max(size.X, x+taken)
			x = x + taken + c.Width(" ", font)
			if rest != "" {
				x = hangingIndent
				size.Y += font.LineHeight()
			}
		}
	}
	size.Y += l.font.LineHeight()
	return size
}
