package model

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// NewHealthPack builds a health pack, round its own middle.
func NewHealthPack() *Mesh {
	m := &Mesh{}
	green := geometry.Colour{X: 0.25, Y: 1.55, Z: 0.6}
	m.addBlock(terrain.Vec3{}, terrain.Vec3{X: 0.28, Y: 0.22, Z: 0.1}, geometry.Colour{X: 1, Y: 1, Z: 1})
	m.addBlock(terrain.Vec3{}, terrain.Vec3{X: 0.16, Y: 0.05, Z: 0.11}, green)
	m.addBlock(terrain.Vec3{}, terrain.Vec3{X: 0.05, Y: 0.16, Z: 0.11}, green)
	m.addBlock(terrain.Vec3{Y: 0.25}, terrain.Vec3{X: 0.1, Y: 0.03, Z: 0.025}, rubber)
	return m
}

// NewBanner builds one of those that stand round a base.
func NewBanner(team geometry.Colour) *Mesh {
	m := &Mesh{}
	m.addBlock(terrain.Vec3{Y: 2}, terrain.Vec3{X: 0.04, Y: 2.4, Z: 0.04}, plate)
	m.addBlock(terrain.Vec3{X: 0.45, Y: 4.25}, terrain.Vec3{X: 0.5, Y: 0.03, Z: 0.03}, plate)
	m.addBlock(terrain.Vec3{X: 0.5, Y: 3.2}, terrain.Vec3{X: 0.4, Y: 1.02, Z: 0.01}, team)
	m.addBlock(terrain.Vec3{X: 0.5, Y: 2.5}, terrain.Vec3{X: 0.405, Y: 0.07, Z: 0.02}, plate)
	return m
}

func (m *Mesh) addBlock(centre, half terrain.Vec3, c geometry.Colour) {
	first := uint16(len(m.Points))
	for i := range 8 {
		sign := func(bit int) float32 { return float32(i>>bit&1*2 - 1) }
		corner := terrain.Vec3{X: half.X * sign(0), Y: half.Y * sign(1), Z: half.Z * sign(2)}
		m.Points = append(m.Points, centre.Add(corner))
		m.Colours = append(m.Colours, c)
	}
	faces := [...][4]uint16{
		{0, 4, 6, 2},
		{1, 3, 7, 5},
		{0, 1, 5, 4},
		{2, 6, 7, 3},
		{0, 2, 3, 1},
		{4, 5, 7, 6},
	}
	for _, quad := range faces {
		for _, corner := range [...]int{0, 1, 2, 0, 2, 3} {
			m.Indices = append(m.Indices, first+quad[corner])
		}
	}
}
