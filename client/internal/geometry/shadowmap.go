package geometry

import (
	"math"

	"ridgeline/terrain"
)

const (
	// Cascades is how many squares a shadow map has. Each covers cascadeRatio times as wide a piece of the world as the last.
	// common.kage has both too.
	Cascades     = 3
	cascadeRatio = 3.5
	// cascadeAhead is how far in front of the eye a cascade's middle is, as a share of its radius.
	cascadeAhead = 0.65
	// cascadeCore is the share of its radius within which a cascade is sure to be used rather than the next: see common.kage.
	cascadeCore = 0.93
	// leastCasterTexels is the radius below which something is too small to leave more than a flickering dot.
	leastCasterTexels = 1.8
	// shadowSlack lengthens the shadow that level ground would get, to allow for ground that falls away.
	shadowSlack = 1.4
)

// Cascade is a ball of the world, which one square of a shadow map covers.
type Cascade struct {
	Middle terrain.Vec3
	Radius float32
}

// CascadeSet has a bit for each cascade.
type CascadeSet uint8

// NearestCascade is the one with the sharpest shadows.
const NearestCascade CascadeSet = 1

// ShadowMap is the triangles of a picture taken along the light, without perspective. It has only those that face away from the
// light, so a lit surface is never in its own shadow. Each vertex has its nearness to the light in Custom0, from 0 to 1,
// and its square's left, top and side in the other three.
type ShadowMap struct {
	Light    terrain.Vec3 // towards it
	Cascades [Cascades]Cascade
	// Texels is the side of each square. They are side by side, from the row Top down.
	Texels, Top int

	right, up terrain.Vec3
	batch     Batch
}

// Reset empties the map, and lays its cascades out in front of a camera. metres is the radius of the least.
func (m *ShadowMap) Reset(camera *Camera, light terrain.Vec3, texels int, metres float32) {
	m.batch.Reset(camera)
	m.Light = light
	m.right = light.Cross(terrain.Vec3{Y: 1}).Unit()
	m.up = m.right.Cross(light)
	m.Texels = texels
	m.Top = camera.Height
	for i := range m.Cascades {
		c := &m.Cascades[i]
		c.Radius = metres
		c.Middle = m.nearestInStep(c.Middle, camera.Eye.Add(camera.Forward.Scale(cascadeAhead*metres)), 1/m.TexelsPerMetre(i))
		metres *= cascadeRatio
	}
}

// nearestInStep moves a point by whole texels, so that the edges of shadows keep still as the camera moves.
func (m *ShadowMap) nearestInStep(from, to terrain.Vec3, texelMetres float32) terrain.Vec3 {
	way := to.Sub(from)
	for _, axis := range [...]terrain.Vec3{m.right, m.up} {
		_, part := math.Modf(float64(way.Dot(axis) / texelMetres))
		to = to.Sub(axis.Scale(float32(part) * texelMetres))
	}
	return to
}

// TexelsPerMetre returns how fine a cascade is.
func (m *ShadowMap) TexelsPerMetre(cascade int) float32 {
	return float32(m.Texels) / (2 * m.Cascades[cascade].Radius)
}

// Reach returns a ball that holds every shadow that is drawn.
func (m *ShadowMap) Reach() Cascade { return m.Cascades[Cascades-1] }

// MayCatch reports whether a shadow may be seen of anything in a box, if that stands on the ground and is at most so tall.
func (m *ShadowMap) MayCatch(b terrain.Box, height float32) bool {
	swept := b.Union(b.Moved(m.Light.Scale(-shadowSlack * height / m.Light.Y)))
	reach := m.Reach()
	return swept.Distance(reach.Middle) < reach.Radius && m.batch.camera.SeesBox(swept)
}

// Catching returns the cascades in which the shadow of a ball that stands on the ground may be seen.
func (m *ShadowMap) Catching(middle terrain.Vec3, radius float32) (set CascadeSet) {
	length := shadowSlack * 2 * radius / m.Light.Y
	tip := middle.Sub(m.Light.Scale(length))
	if !m.batch.camera.seesLine(middle, tip, radius) {
		return 0
	}
	for i := range m.Cascades {
		c := &m.Cascades[i]
		if radius*float32(m.Texels) < leastCasterTexels*2*c.Radius {
			break
		}
		start, end := middle.Sub(c.Middle), tip.Sub(c.Middle)
		nearest := start.Sub(m.Light.Scale(lesser(greater(start.Dot(m.Light), 0), length)))
		if outer := c.Radius + radius; nearest.Dot(nearest) > outer*outer {
			continue
		}
		set |= 1 << i
		if inner := greater(cascadeCore*c.Radius-radius, 0); greater(start.Dot(start), end.Dot(end)) < inner*inner {
			break
		}
	}
	return set
}

// Add has a model cast its shadow in some cascades.
func (m *ShadowMap) Add(set CascadeSet, points []terrain.Vec3, indices []uint16) {
	b := &m.batch
	for i := range m.Cascades {
		if set&(1<<i) == 0 {
			continue
		}
		b.Sunlight = float32(i * m.Texels)
		b.Level = float32(m.Top)
		b.Floor = float32(m.Texels)
		b.begin(points, nil)
		m.project(i, points)
		b.addShowing(indices)
	}
}

// project fills the batch's corners.
func (m *ShadowMap) project(cascade int, points []terrain.Vec3) {
	c := m.Cascades[cascade]
	side := float32(m.Texels)
	left, top := float32(cascade)*side, float32(m.Top)
	right := m.right.Scale(side / 2 / c.Radius)
	down := m.up.Scale(-side / 2 / c.Radius)
	nearer := m.Light.Scale(0.5 / c.Radius)
	corners := m.batch.corners[:len(points)]
	for i, p := range points {
		p = p.Sub(c.Middle)
		x := side/2 + p.Dot(right)
		y := side/2 + p.Dot(down)
		outside := negative(x) | negative(side-x)<<1 | negative(y)<<2 | negative(side-y)<<3
		corners[i] = corner{left + x, top + y, 0.5 + p.Dot(nearer), outside}
	}
}

// Batch returns the triangles.
func (m *ShadowMap) Batch() *Batch { return &m.batch }
