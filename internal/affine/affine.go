// Package affine has the matrices and rotations by which a model file places its parts.
package affine

import (
	"cmp"
	"math"
	"slices"

	"ridgeline/terrain"
)

// Matrix is where the axes and the origin end up.
type Matrix struct{ X, Y, Z, Origin terrain.Vec3 }

// Identity moves nothing.
var Identity = Scaling(1)

// Scaling returns the matrix that makes all so many times as large.
func Scaling(by float32) Matrix {
	return Matrix{X: terrain.Vec3{X: by}, Y: terrain.Vec3{Y: by}, Z: terrain.Vec3{Z: by}}
}

// Turning returns the matrix that turns by degrees about x, then y, then z.
func Turning(degrees terrain.Vec3) Matrix {
	about := func(axis terrain.Vec3, degrees float32) *Matrix {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 360)
		axis = axis.Scale(float32(sin))
		turn := Unmoved
		turn.Rotation = Quaternion{axis.X, axis.Y, axis.Z, float32(cos)}
		return new(turn.Matrix())
	}
	first := about(Identity.Y, degrees.Y).After(about(Identity.X, degrees.X))
	return about(Identity.Z, degrees.Z).After(&first)
}

// Apply transforms a point.
func (m *Matrix) Apply(p terrain.Vec3) terrain.Vec3 {
	return terrain.Vec3{
		X: m.X.X*p.X + m.Y.X*p.Y + m.Z.X*p.Z + m.Origin.X,
		Y: m.X.Y*p.X + m.Y.Y*p.Y + m.Z.Y*p.Z + m.Origin.Y,
		Z: m.X.Z*p.X + m.Y.Z*p.Y + m.Z.Z*p.Z + m.Origin.Z,
	}
}

// Direct transforms a direction.
func (m *Matrix) Direct(d terrain.Vec3) terrain.Vec3 {
	return terrain.Vec3{
		X: m.X.X*d.X + m.Y.X*d.Y + m.Z.X*d.Z,
		Y: m.X.Y*d.X + m.Y.Y*d.Y + m.Z.Y*d.Z,
		Z: m.X.Z*d.X + m.Y.Z*d.Y + m.Z.Z*d.Z,
	}
}

// After returns the matrix that does another, and then this one.
func (m *Matrix) After(first *Matrix) Matrix {
	return Matrix{m.Direct(first.X), m.Direct(first.Y), m.Direct(first.Z), m.Apply(first.Origin)}
}

// Mirrors reports whether it turns a solid inside out.
func (m *Matrix) Mirrors() bool { return m.X.Cross(m.Y).Dot(m.Z) < 0 }

// ForNormals returns the matrix that keeps a normal square to a surface which this one transforms. It does not keep its length.
func (m *Matrix) ForNormals() Matrix {
	cofactors := Matrix{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}
	if m.Mirrors() {
		return new(Scaling(-1)).After(&cofactors)
	}
	return cofactors
}

// TRS returns the same move in parts, if it has no shear.
func (m *Matrix) TRS() TRS {
	scale := terrain.Vec3{X: m.X.Len(), Y: m.Y.Len(), Z: m.Z.Len()}
	x, y, z := Unit(m.X), Unit(m.Y), Unit(m.Z)
	if m.Mirrors() {
		scale.X = -scale.X
		x = x.Scale(-1)
	}
	// Each of these is the rotation times one of its own components, so the longest is the most exact.
	multiples := []Quaternion{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	longest := slices.MaxFunc(multiples, func(q, r Quaternion) int { return cmp.Compare(q.dot(q), r.dot(r)) })
	return TRS{m.Origin, longest.Unit(), scale}
}

// Unit returns a direction at length 1, or nothing if it has no length.
func Unit(d terrain.Vec3) terrain.Vec3 {
	x, y, z := float64(d.X), float64(d.Y), float64(d.Z)
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return d
	}
	return terrain.Vec3{X: float32(x / length), Y: float32(y / length), Z: float32(z / length)}
}

// Quaternion is a rotation. Its length does not matter, except to Slerp.
type Quaternion struct{ X, Y, Z, W float32 }

func (q Quaternion) dot(r Quaternion) float32 { return q.X*r.X + q.Y*r.Y + q.Z*r.Z + q.W*r.W }

// mixed returns so much of one and so much of another, taking the shorter way round.
func (q Quaternion) mixed(own float32, r Quaternion, other float32) Quaternion {
	if q.dot(r) < 0 {
		other = -other
	}
	return Quaternion{q.X*own + r.X*other, q.Y*own + r.Y*other, q.Z*own + r.Z*other, q.W*own + r.W*other}
}

// Unit returns it at length 1. One with no length is no rotation.
func (q Quaternion) Unit() Quaternion {
	length := float32(math.Sqrt(float64(q.dot(q))))
	if length == 0 {
		return Unmoved.Rotation
	}
	return q.mixed(1/length, q, 0)
}

// Lerp is a quicker Slerp, whose pace is even only between rotations that are near each other.
func (q Quaternion) Lerp(r Quaternion, share float32) Quaternion { return q.mixed(1-share, r, share) }

// Slerp returns the rotation that is a share of the way to another. Both must have length 1.
func (q Quaternion) Slerp(r Quaternion, share float32) Quaternion {
	angle := math.Acos(min(math.Abs(float64(q.dot(r))), 1))
	if angle < 1e-3 {
		return q.Lerp(r, share)
	}
	part := func(share float32) float32 { return float32(math.Sin(angle*float64(share)) / math.Sin(angle)) }
	return q.mixed(part(1-share), r, part(share))
}

// TRS is a scale, then a rotation, then a translation. Unlike matrices, two of them can be blended.
type TRS struct {
	Translation terrain.Vec3
	Rotation    Quaternion
	Scale       terrain.Vec3
}

// Unmoved moves nothing.
var Unmoved = TRS{Rotation: Quaternion{W: 1}, Scale: terrain.Vec3{X: 1, Y: 1, Z: 1}}

// Lerp returns what is a share of the way to another.
func (t *TRS) Lerp(to *TRS, share float32) TRS {
	return TRS{t.Translation.Lerp(to.Translation, share), t.Rotation.Lerp(to.Rotation, share), t.Scale.Lerp(to.Scale, share)}
}

// Matrix returns the same move as a matrix.
func (t *TRS) Matrix() Matrix {
	q := t.Rotation
	s := 2 / (q.dot(q) + 1e-20)
	x := terrain.Vec3{X: 1 - s*(q.Y*q.Y+q.Z*q.Z), Y: s * (q.X*q.Y + q.Z*q.W), Z: s * (q.X*q.Z - q.Y*q.W)}
	y := terrain.Vec3{X: s * (q.X*q.Y - q.Z*q.W), Y: 1 - s*(q.X*q.X+q.Z*q.Z), Z: s * (q.Y*q.Z + q.X*q.W)}
	z := terrain.Vec3{X: s * (q.X*q.Z + q.Y*q.W), Y: s * (q.Y*q.Z - q.X*q.W), Z: 1 - s*(q.X*q.X+q.Y*q.Y)}
	return Matrix{x.Scale(t.Scale.X), y.Scale(t.Scale.Y), z.Scale(t.Scale.Z), t.Translation}
}
