// Package model is the game's art: characters, their skeleton and its clips,
// trees and rocks. A model faces -z, with x to its right.
package model

import (
	"math"

	"ridgeline/terrain"
)

// Transform is where a model's axes and origin end up.
type Transform struct{ X, Y, Z, Origin terrain.Vec3 }

// Apply transforms a point.
func (t *Transform) Apply(p terrain.Vec3) terrain.Vec3 {
	return terrain.Vec3{
		X: t.X.X*p.X + t.Y.X*p.Y + t.Z.X*p.Z + t.Origin.X,
		Y: t.X.Y*p.X + t.Y.Y*p.Y + t.Z.Y*p.Z + t.Origin.Y,
		Z: t.X.Z*p.X + t.Y.Z*p.Y + t.Z.Z*p.Z + t.Origin.Z,
	}
}

// Placed stands a model at a point, scaled and facing a compass heading.
func Placed(at terrain.Vec3, yaw float64, scale float32) Transform {
	sin, cos := math.Sincos(yaw)
	s, c := float32(sin)*scale, float32(cos)*scale
	return Transform{terrain.Vec3{X: c, Z: s}, terrain.Vec3{Y: scale}, terrain.Vec3{X: -s, Z: c}, at}
}

// turnedAbout returns the transform with a turn about a pivot done first. The
// angles are in degrees about x, y and z, and are applied z, then x, then y.
func (t Transform) turnedAbout(pivot, angles terrain.Vec3) Transform {
	at := t.Apply(pivot)
	t.Z, t.X = turn(t.Z, t.X, angles.Y)
	t.Y, t.Z = turn(t.Y, t.Z, angles.X)
	t.X, t.Y = turn(t.X, t.Y, angles.Z)
	t.Origin = terrain.Vec3{}
	t.Origin = at.Sub(t.Apply(pivot))
	return t
}

func turn(from, towards terrain.Vec3, degrees float32) (terrain.Vec3, terrain.Vec3) {
	if degrees == 0 {
		return from, towards
	}
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	s, c := float32(sin), float32(cos)
	return from.Scale(c).Add(towards.Scale(s)), towards.Scale(c).Sub(from.Scale(s))
}

// after returns the transform that does another, and then this one.
func (t *Transform) after(first *Transform) Transform {
	axes := Transform{X: t.X, Y: t.Y, Z: t.Z}
	return Transform{axes.Apply(first.X), axes.Apply(first.Y), axes.Apply(first.Z), t.Apply(first.Origin)}
}

// Sloped shears a placed model to stand on ground that rises by so much with each metre east and south.
func (t Transform) Sloped(riseX, riseZ float32) Transform {
	t.X.Y += riseX*t.X.X + riseZ*t.X.Z
	t.Z.Y += riseX*t.Z.X + riseZ*t.Z.Z
	return t
}

// Pitched is Sloped for a body, which leans to climb but stays upright across a slope.
func (t Transform) Pitched(riseX, riseZ float32) Transform {
	back := t.Z.Unit()
	return t.Tipped(back, -float32(math.Atan(float64(riseX*back.X+riseZ*back.Z))))
}

// Tipped turns a placed model about its foot, by an angle in radians, towards a level direction.
func (t Transform) Tipped(towards terrain.Vec3, angle float32) Transform {
	sin, cos := math.Sincos(float64(angle))
	up := terrain.Vec3{Y: 1}
	ahead := towards.Scale(float32(cos - 1)).Sub(up.Scale(float32(sin)))
	above := towards.Scale(float32(sin)).Add(up.Scale(float32(cos - 1)))
	for _, axis := range [...]*terrain.Vec3{&t.X, &t.Y, &t.Z} {
		*axis = axis.Add(ahead.Scale(axis.Dot(towards))).Add(above.Scale(axis.Y))
	}
	return t
}
