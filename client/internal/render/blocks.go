package render

import (
	"image"

	"ridgeline/terrain"
)

// block is what there is on one block of the ground.
type block struct {
	props  []Prop
	bounds terrain.Box // of those
	houses []int       // those whose middles are on it

	hasPool    bool
	pool       terrain.Box // flat, round the sea's surface
	poolHidden bool        // by the ground, in this frame
}

// blocks is a land's, row by row.
type blocks struct {
	all  []block
	area image.Rectangle
}

func newBlocks(f *terrain.Heightfield) blocks {
	cols, rows := f.Size()
	area := image.Rect(0, 0, cols/terrain.BlockCells+1, rows/terrain.BlockCells+1)
	return blocks{make([]block, area.Dx()*area.Dy()), area}
}

func (b *blocks) at(p image.Point) *block { return &b.all[p.Y*b.area.Dx()+p.X] }

// blocksUnder yields those that a box is over.
func (l *Land) blocksUnder(box terrain.Box) func(func(*block) bool) {
	return func(yield func(*block) bool) {
		area := image.Rectangle{Min: l.ground.BlockAt(box.Low), Max: l.ground.BlockAt(box.High).Add(image.Pt(1, 1))}
		area = area.Intersect(l.blocks.area)
		for i := range area.Dx() * area.Dy() {
			if !yield(l.blocks.at(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())))) {
				return
			}
		}
	}
}

func (b *block) plant(p Prop) {
	foot := p.Place.Origin
	box := terrain.Box{Low: foot, High: foot}.Grown(widestProp)
	if p.isTree() {
		box.High.Y = foot.Y + tallestProp
	}
	if len(b.props) == 0 {
		b.bounds = box
	}
	b.props = append(b.props, p)
	b.bounds = b.bounds.Union(box)
}

// visit takes a block that is in view. Only the ground that is nearer has been added, so now is the time to ask what that hides.
func (s *scene) visit(at image.Point) {
	land := s.frame.Land
	b := land.blocks.at(at)
	s.planter.add(&s.props, s.frame, &s.outside, b)
	b.poolHidden = b.hasPool && land.ground.Hides(b.pool)
	for _, i := range b.houses {
		land.houses.hidden[i] = land.ground.Hides(land.houses.all[i].Bounds)
	}
}
