package render

import "ridgeline/terrain"

// sun is the direction of the sun: south-west, which the shadow bake relies on, and 29° up.
var sun = terrain.Vec3{X: -1, Y: 0.78, Z: 1}.Unit()

// uniforms are the shaders' variables. The map is made once and its slices are
// overwritten, so a frame allocates nothing.
type uniforms map[string]any // the engine's own type

func (u uniforms) set(name string, values ...float32) {
	stored, ok := u[name].([]float32)
	if !ok {
		stored = make([]float32, len(values))
		u[name] = stored
	}
	copy(stored, values)
}

func (u uniforms) setVec(name string, v terrain.Vec3) { u.set(name, v.X, v.Y, v.Z) }

func (u uniforms) update(f *Frame) {
	c, l := &f.Camera, f.Land
	right := c.Right.Scale(1 / c.Focal)
	down := c.Up.Scale(-1 / c.Focal)
	u.setVec("Eye", c.Eye)
	u.setVec("Right", right)
	u.setVec("Down", down)
	u.setVec("Corner", c.Forward.Sub(right.Scale(float32(c.Width)/2)).Sub(down.Scale(float32(c.Height)/2)))
	u.setVec("Sun", sun)
	u.set("Far", l.ground.Far)
	u.set("SeaLevel", l.World.SeaLevel)
	u.set("Relief", l.ground.Origin.X, l.ground.Origin.Z, l.relief.texelsPerMetre)
	u.set("Heights", l.lowest, l.perHeight, l.plain)
	u.set("Seconds", float32(f.Seconds))
}
