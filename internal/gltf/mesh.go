package gltf

import (
	"cmp"
	"fmt"

	"ridgeline/terrain"
)

// Primitive is triangles of one material.
type Primitive struct {
	Vertices []Vertex
	Indices  []int32 // three for each triangle, anticlockwise from its front
	Material *Material

	jointsNeeded int
}

// Vertex is a corner of some triangles.
type Vertex struct {
	Position terrain.Vec3
	Normal   terrain.Vec3 // zero if the file has none, and the triangles are flat
	UV       [2]float32   // in the base colour texture
	Colour   terrain.Vec3 // linear; white if the file has none
	// Joints are places in a skin. One whose weight is 0 means nothing.
	Joints  [4]uint16
	Weights [4]float32
}

// The ways in which a primitive's vertices make triangles. Lower modes are points and lines.
const (
	modeList  = 4
	modeStrip = 5
	modeFan   = 6
)

func (r *reader) readMesh(given *meshJSON) (primitives []*Primitive, err error) {
	for i := range given.Primitives {
		p := &given.Primitives[i]
		mode := *cmp.Or(p.Mode, new(modeList))
		_, placed := p.Attributes["POSITION"]
		if len(p.Targets) > 0 {
			r.ignore("morph targets (shape keys)")
		}
		if !placed || (mode >= 0 && mode < modeList) {
			r.ignore("points and lines")
			continue
		}
		primitive, err := r.readPrimitive(p, mode)
		if err != nil {
			return nil, err
		}
		primitives = append(primitives, primitive)
	}
	return primitives, nil
}

func (r *reader) readPrimitive(given *primitiveJSON, mode int) (p *Primitive, err error) {
	p = &Primitive{Material: &defaultMaterial}
	if given.Material != nil {
		p.Material, err = once(r.materials, r.Materials, "material", *given.Material, r.readMaterial)
		if err != nil {
			return nil, err
		}
	}
	positions, _, err := r.accessor(given.Attributes["POSITION"], "VEC3")
	if err != nil {
		return nil, err
	}
	count := len(positions) / 3
	order, err := r.readOrder(given.Indices, count)
	if err != nil {
		return nil, err
	}
	r.vertices += len(order)
	if r.vertices > maxVertices {
		return nil, fmt.Errorf("the model is over the limit of %d triangles", maxTriangles)
	}

	// Primitives may share one large list of vertices, so each takes only those that it uses.
	var used []int
	places := map[int32]int32{}
	for i, index := range order {
		place, seen := places[index]
		if !seen {
			place = int32(len(used))
			places[index] = place
			used = append(used, int(index))
			p.Vertices = append(p.Vertices, Vertex{Position: vec(positions[3*index:]), Colour: white})
		}
		order[i] = place
	}
	p.Indices, err = triangles(order, mode)
	if err != nil {
		return nil, err
	}
	return p, r.readAttributes(p, given.Attributes, used, count)
}

// readOrder returns the order in which a primitive's vertices are taken.
func (r *reader) readOrder(indices *int, vertices int) (order []int32, err error) {
	if indices == nil {
		for i := range min(vertices, maxVertices+1) {
			order = append(order, int32(i))
		}
		return order, nil
	}
	numbers, _, err := r.accessor(*indices, "SCALAR")
	for _, index := range numbers[:min(len(numbers), maxVertices+1)] {
		if !isIndex(index, vertices) {
			return nil, fmt.Errorf("it uses vertex %g, and has only %d", index, vertices)
		}
		order = append(order, int32(index))
	}
	return order, err
}

func triangles(order []int32, mode int) (indices []int32, err error) {
	switch mode {
	case modeList:
		return order[:len(order)/3*3], nil
	case modeStrip:
		for i := range len(order) - 2 {
			indices = append(indices, order[i], order[i+1+i%2], order[i+2-i%2])
		}
	case modeFan:
		for i := range len(order) - 2 {
			indices = append(indices, order[i+1], order[i+2], order[0])
		}
	default:
		return nil, fmt.Errorf("there is no mode %d", mode)
	}
	return indices, nil
}

// readAttributes fills in all but the positions. used says which of the file's vertices each of the primitive's is.
func (r *reader) readAttributes(p *Primitive, attributes map[string]int, used []int, count int) error {
	read := func(name string, set func(*Vertex, []float32), types ...string) error {
		index, given := attributes[name]
		if !given {
			return nil
		}
		numbers, width, err := r.accessor(index, types...)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if len(numbers) != count*width {
			return fmt.Errorf("it has %d of POSITION, and %d of %s", count, len(numbers)/width, name)
		}
		for i, from := range used {
			set(&p.Vertices[i], numbers[from*width:])
		}
		return nil
	}
	m := p.Material
	err := cmp.Or(
		read("NORMAL", func(v *Vertex, n []float32) { v.Normal = vec(n) }, "VEC3"),
		read(fmt.Sprint("TEXCOORD_", m.uvSet), func(v *Vertex, n []float32) { v.UV = m.uvTransform.apply(n[0], n[1]) }, "VEC2"),
		read("COLOR_0", func(v *Vertex, n []float32) { v.Colour = vec(n) }, "VEC3", "VEC4"),
		read("WEIGHTS_0", func(v *Vertex, n []float32) { v.Weights = [4]float32(n) }, "VEC4"),
		read("JOINTS_0", (*Vertex).setJoints, "VEC4"),
	)
	for _, v := range p.Vertices {
		for i, weight := range v.Weights {
			if weight > 0 {
				p.jointsNeeded = max(p.jointsNeeded, int(v.Joints[i])+1)
			}
		}
	}
	return err
}

func (v *Vertex) setJoints(numbers []float32) {
	for i := range v.Joints {
		v.Joints[i] = uint16(min(max(numbers[i], 0), maxNodes))
	}
}
