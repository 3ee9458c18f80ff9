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
		table: e.table(), font: e.font("body"), part: e.part("row-background", "line"), align: e.align(paint.Left), fromTop: e.Flag("from-top", false),
		linger: time.Duration(e.Number("linger", 12, 1, 86400) * float32(time.Second)), expanded: e.condition("expanded", false),
	}
}

func (l *logView) sync() bool {
	open := l.expanded.holds()
	changed := l.version != l.table.version || open != l.open || (!l.repaintAt.IsZero() && l.input().Now.After(l.repaintAt))
	if l.version, l.open = l.table.version, open; !open {
		l.skipped = 0
	}
	return changed
}

func (l *logView) scroll(points float32) bool {
	l.skipped = max(min(l.skipped-int(points/wheelPoints*3), len(l.table.rows)-1), 0)
	return l.open
}

func (l *logView) paint(c *paint.Canvas) {
	r, now, opacity := l.inner(), l.input().Now, c.Opacity
	l.repaintAt = time.Time{}
	defer c.Restore(c.ClipTo(r))
	for i, used := len(l.table.rows)-1-l.skipped, float32(0); i >= 0 && used < r.H; i-- {
		row := l.table.rows[i]
		if left := l.linger - now.Sub(row.At); !l.open {
			if left <= 0 {
				break
			}
			c.Opacity, l.repaintAt = opacity*min(float32(left)/float32(fadeTime), 1), now.Add(left-fadeTime)
		}
		size := l.flow(c, row, r.W-2*logPadding.X, nil)
		area := paint.Rect{Y: r.Y + used, W: size.X + 2*logPadding.X, H: size.Y + 2*logPadding.Y}
		if used += area.H + 2; used > r.H+2 && area.Y > r.Y {
			break
		}
		if area.X = r.X + (r.W-area.W)*l.align; !l.fromTop {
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
		for rest := cell.Text; rest != ""; {
			var line string
			line, rest = c.Wrap(rest, width-x, font)
			taken := c.Width(line, font)
			if corner != nil {
				c.Text(paint.Rect{X: corner.X + x, Y: corner.Y + size.Y, W: taken, H: font.LineHeight()}, line, font, paint.Left)
			}
			if size.X, x = max(size.X, x+taken), x+taken+c.Width(" ", font); rest != "" {
				x, size.Y = hangingIndent, size.Y+font.LineHeight()
			}
		}
	}
	size.Y += l.font.LineHeight()
	return size
}
