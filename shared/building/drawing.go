package building

import (
	"fmt"
	"strings"
	"unicode"
)

// In a drawing, a cell is two characters wide and one high, with edges round it.
const cellWidth, cellHeight = 3, 2

var (
	cellSymbols = map[string]Use{
		"  ": Bare,
		"XX": Outside,
		"^^": StairsNorth,
		">>": StairsEast,
		"VV": StairsSouth,
		"<<": StairsWest,
		"LL": Shaft,
		"TT": Table,
		"BB": Bed,
		"CC": Crate,
		"++": Spot,
	}
	edgeSymbols = map[rune]Edge{
		' ': Open,
		'|': Wall,
		'-': Wall,
		'=': Window,
		'D': DoorEdge,
		'.': Doorway,
		'~': Crawlway,
		':': Parapet,
	}
)

// drawing is a plan's text, with the margin that all its lines share taken off.
type drawing struct {
	lines     [][]rune
	firstLine int // in its file
}

func newDrawing(text string, firstLine int) (d drawing, width int) {
	margin := len(text)
	for line := range strings.SplitSeq(strings.TrimRightFunc(text, unicode.IsSpace), "\n") {
		line = strings.TrimRightFunc(strings.ToUpper(strings.ReplaceAll(line, "\u00a0", " ")), unicode.IsSpace)
		if line != "" {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " \t")))
		} else if d.lines == nil {
			firstLine++
			continue
		}
		d.lines = append(d.lines, []rune(line))
	}
	for i, line := range d.lines {
		d.lines[i] = line[min(margin, len(line)):]
		width = max(width, len(d.lines[i]))
	}
	d.firstLine = firstLine
	return d, width
}

func (d drawing) at(x, y, width int) string {
	line := d.lines[y]
	return fmt.Sprintf("%-*s", width, string(line[min(x, len(line)):min(x+width, len(line))]))
}

func (d drawing) unknown(x, y, width int, kind, valid string) error {
	return fmt.Errorf("line %d: %q, at column %d of the plan, is not %s: %s; a cell is two characters wide, with one between cells",
		d.firstLine+y, d.at(x, y, width), x+1, kind, valid)
}

func (d drawing) edge(x, y, width int) (Edge, error) {
	symbol := []rune(d.at(x, y, width))
	edge, ok := edgeSymbols[symbol[0]]
	if !ok || symbol[width-1] != symbol[0] {
		return Open, d.unknown(x, y, width, "an edge", "a space or one of | - = D . ~ : (doubled along a row)")
	}
	return edge, nil
}

// readDrawing returns the one storey that a plan draws.
func readDrawing(text string, firstLine int, walls, floor Material) (*Layout, error) {
	d, width := newDrawing(text, firstLine)
	cols, rows := width/cellWidth, len(d.lines)/cellHeight
	if !fits(cols, rows, 1) {
		return nil, fmt.Errorf("line %d: the plan is %dx%d cells; the limit is %d a side", d.firstLine, cols, rows, MaxSide)
	}
	if width%cellWidth != 1 || len(d.lines)%cellHeight != 1 || min(cols, rows) == 0 {
		const rule = "it must be 3 for each cell and 1 more, by 2 for each cell and 1 more, with a + in each corner"
		return nil, fmt.Errorf("line %d: the plan is %d characters by %d lines; %s", d.firstLine, width, len(d.lines), rule)
	}
	l := newLayout(cols+1, rows+1, 1)
	for p := range l.Places {
		cell := &l.Cells[l.Index(p)]
		x := cellWidth * p.Col
		y := cellHeight * p.Row
		if !strings.ContainsAny(d.at(x, y, 1), "+ -|") {
			return nil, d.unknown(x, y, 1, "a corner", "+ or a space")
		}
		var err error
		cell.North, err = d.edge(x+1, y, 2)
		if err != nil {
			return nil, err
		}
		if p.Row == rows {
			continue
		}
		cell.West, err = d.edge(x, y+1, 1)
		if err != nil {
			return nil, err
		}
		use, ok := cellSymbols[d.at(x+1, y+1, 2)]
		if !ok {
			return nil, d.unknown(x+1, y+1, 2, "a cell", "two spaces or one of xx ^^ vv << >> LL TT BB CC ++")
		}
		if p.Col < cols {
			cell.Use = use
			cell.Walls = walls
			cell.Floor = floor
		}
	}
	return l, nil
}
