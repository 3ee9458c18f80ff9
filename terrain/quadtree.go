package terrain

import "slices"

// Quadtree cuts a heightfield into blocks and picks the ones to draw.
type Quadtree struct {
	field      *Heightfield
	cols, rows int // in blocks
	blocks     []block
	root       *node
}

type node struct {
	box            Box
	block          *block   // set in a leaf
	splitX, splitZ float32  // where the children meet
	children       [4]*node // bit 0 is east, bit 1 is south; nil off the map
}

// NewQuadtree measures every block's height error at every level.
func NewQuadtree(f *Heightfield) *Quadtree {
	q := &Quadtree{field: f, cols: (f.cols-2)/BlockCells + 1, rows: (f.rows-2)/BlockCells + 1}
	q.blocks = make([]block, q.cols*q.rows)
	for i := range q.blocks {
		q.blocks[i] = newBlock(f, i%q.cols*BlockCells, i/q.cols*BlockCells)
	}
	side := 1
	for side < max(q.cols, q.rows) {
		side *= 2
	}
	q.root = q.build(0, 0, side)
	return q
}

func (q *Quadtree) build(col, row, side int) *node {
	b := q.blockAt(col, row)
	if b == nil {
		return nil
	}
	if side == 1 {
		return &node{box: b.box, block: b}
	}
	half := side / 2
	n := &node{
		box:    b.box,
		splitX: float32((col+half)*BlockCells) * q.field.cellSize,
		splitZ: float32((row+half)*BlockCells) * q.field.cellSize,
	}
	for i := range n.children {
		east, south := i&1, i>>1
		if child := q.build(col+east*half, row+south*half, half); child != nil {
			n.children[i] = child
			n.box = n.box.Union(child.box)
		}
	}
	return n
}

func (q *Quadtree) blockAt(col, row int) *block {
	if col < 0 || row < 0 || col >= q.cols || row >= q.rows {
		return nil
	}
	return &q.blocks[row*q.cols+col]
}

// AppendPatches appends the blocks that are in view and not behind nearer ground,
// from far to near. Drawn in that order without their back faces, they need no
// depth buffer.
func (q *Quadtree) AppendPatches(dst []Patch, v View) []Patch {
	var h horizon
	h.reset()
	first := len(dst)
	dst = q.visit(dst, q.root, &v, &h)
	slices.Reverse(dst[first:])
	return dst
}

// visit goes from near to far.
func (q *Quadtree) visit(dst []Patch, n *node, v *View, h *horizon) []Patch {
	if n == nil || !v.sees(n.box) {
		return dst
	}
	o, beside := n.box.outline(v.Eye)
	if beside {
		tooFar := v.Far > 0 && o.near > v.Far
		if tooFar || h.hides(o, n.box.High.Y+v.Headroom-v.Eye.Y) {
			return dst
		}
	}
	if n.block != nil {
		if beside {
			h.raise(o, n.box.Low.Y-v.Eye.Y)
		}
		return append(dst, q.patch(n.block, v))
	}

	nearest := 0
	if v.Eye.X >= n.splitX {
		nearest |= 1
	}
	if v.Eye.Z >= n.splitZ {
		nearest |= 2
	}
	for flip := range n.children {
		dst = q.visit(dst, n.children[nearest^flip], v, h)
	}
	return dst
}

// patch picks a block's level, and a skirt for each side that faces the eye and
// meets a block at another level or morph. No other side can show a crack.
func (q *Quadtree) patch(b *block, v *View) Patch {
	p := Patch{field: q.field, block: b, eye: v.Eye}
	p.Level, p.morph = b.level(v)
	facing := [sides]bool{
		north: v.Eye.Z < b.box.Low.Z,
		east:  v.Eye.X > b.box.High.X,
		south: v.Eye.Z > b.box.High.Z,
		west:  v.Eye.X < b.box.Low.X,
	}
	for s, step := range outward {
		next := q.blockAt(b.col/BlockCells+step.col, b.row/BlockCells+step.row)
		if !facing[s] || next == nil {
			continue
		}
		level, morph := next.level(v)
		if level != p.Level || morph != p.morph {
			// Each rim is within its error of the true ground. The rest is for rounding.
			p.skirts[s] = b.errors[min(p.Level+1, Levels-1)] + next.errors[min(level+1, Levels-1)] + 0.1*q.field.cellSize
		}
	}
	return p
}
