package gui

import (
	"time"

	"ridgeline/client/internal/gui/paint"
)

// Scope is the data and handlers that layouts can name. Values are bound by
// pointer: the program assigns to its own fields, and widgets notice.
type Scope struct {
	Texts    map[string]*string
	Numbers  map[string]*float64
	Flags    map[string]*bool
	Tables   map[string]*Table
	Drawings map[string]Drawing
	Slots    map[string]*Slots
	Handlers map[string]func()
	// Send, unless it is nil, stands in for all handlers, and is given each as the layout wrote it.
	Send  func(written string)
	Icons Icons
	Way   Way
}

// NewScope returns an empty scope.
func NewScope() *Scope {
	return &Scope{
		Texts:    map[string]*string{},
		Numbers:  map[string]*float64{},
		Flags:    map[string]*bool{},
		Tables:   map[string]*Table{},
		Drawings: map[string]Drawing{},
		Slots:    map[string]*Slots{},
		Handlers: map[string]func(){},
	}
}

// Drawing is something that the program paints itself, such as a map.
type Drawing interface {
	// Changed reports whether Paint would now paint something else.
	Changed() bool
	Paint(*paint.Canvas, paint.Rect)
}

// Table is the rows of a list or a log.
type Table struct {
	Fields   []string // the names of its cells
	Selected int

	rows    []Row
	version int
}

// Row is a table's row.
type Row struct {
	Cells []Cell
	At    time.Time // when it was said, in a log
	Tip   Tip       // in a list
}

// Cell is a piece of text, which is never read as markup.
type Cell struct {
	Text   string
	Colour string // one of the skin's; "" for the font's own
	Bold   bool
	Icon   string // a kind of item, shown before the text in a list
}

// Plain returns a row of plain cells.
func Plain(texts ...string) (r Row) {
	for _, text := range texts {
		r.Cells = append(r.Cells, Cell{Text: text})
	}
	return r
}

// Rows returns the rows. To change them, call Set.
func (t *Table) Rows() []Row { return t.rows }

// Set replaces the rows, and keeps the selection within them.
func (t *Table) Set(rows []Row) {
	t.rows = rows
	t.Selected = max(min(t.Selected, len(rows)-1), 0)
	t.version++
}

// Append adds a row, and forgets the oldest beyond the most to keep.
func (t *Table) Append(r Row, most int) {
	dropped := max(len(t.rows)+1-most, 0)
	t.Set(append(t.rows[dropped:], r))
}

func (c Cell) font(canvas *paint.Canvas, f paint.Font) paint.Font {
	if colour, ok := canvas.Skin.Colours[c.Colour]; ok {
		f.Colour = colour
	}
	f.Bold = f.Bold || c.Bold
	return f
}
