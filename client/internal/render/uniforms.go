package render

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

// uniforms are the shaders' variables. The map is made once and its slices are
// overwritten, so a frame allocates nothing.
type uniforms map[string]any // the engine's own type

// list returns a variable's numbers, to be filled.
func (u uniforms) list(name string, length int) []float32 {
	stored, ok := u[name].([]float32)
	if !ok {
		stored = make([]float32, length)
		u[name] = stored
	}
	return stored
}

func (u uniforms) set(name string, values ...float32) { copy(u.list(name, len(values)), values) }

func (u uniforms) setVec(name string, v terrain.Vec3) { u.set(name, v.X, v.Y, v.Z) }

// update follows a scene that has been started.
func (u uniforms) update(s *scene) {
	f := s.frame
	c, l := &f.Camera, f.Land
	right := c.Right.Scale(1 / c.Focal)
	down := c.Up.Scale(-1 / c.Focal)
	u.setVec("Eye", c.Eye)
	u.setVec("Right", right)
	u.setVec("Down", down)
	u.setVec("Corner", c.Forward.Sub(right.Scale(float32(c.Width)/2)).Sub(down.Scale(float32(c.Height)/2)))
	u.set("Far", l.ground.Far)
	u.set("SeaLevel", l.World.SeaLevel)
	u.set("Relief", l.ground.Origin.X, l.ground.Origin.Z, l.relief.texelsPerMetre)
	u.set("Heights", l.lowest, l.perHeight, l.plain)
	u.set("Seconds", float32(f.Seconds))
	u.setVec("Glitter", f.Daylight.sunshine.Scale(l.relief.sunlight(c.Eye, f.Daylight.climb)))
	u.setVec("HazeAhead", f.Daylight.haze(c.Level()))
	u.setDaylight(&f.Daylight)
	u.setShadows(&s.builder.shadowMap, c.Eye)
	s.lamps.describe(u.list("Lamps", 4*mostLamps), f.variant().lamps(), c)
}

func (u uniforms) setDaylight(d *Daylight) {
	u.setVec("Sun", d.light)
	u.setVec("Disc", d.disc)
	u.setVec("Glow", d.sun)
	u.setVec("Sunshine", d.sunshine)
	u.setVec("Skylight", d.skylight)
	u.setVec("Bounce", d.bounce)
	u.setVec("Zenith", d.zenith)
	u.setVec("Horizon", d.horizon)
	u.setVec("Glare", d.glare)
	u.setVec("Cloud", d.cloud)
	u.setVec("CloudShade", d.cloudShade)
	u.setVec("WaterLight", d.skylight.Add(d.sunshine.Scale(min(1.2*d.light.Y, 0.6))))
	u.set("Climb", d.climb)
	u.set("Stars", d.stars)
	u.set("Hour", d.gain(), d.pallor, d.mist, d.lamps)
}

func (u uniforms) setShadows(m *geometry.ShadowMap, eye terrain.Vec3) {
	u.set("ShadowSquares", float32(m.Texels), float32(m.Top))
	list := u.list("Cascades", 4*len(m.Cascades))
	for i, c := range m.Cascades {
		offset := c.Middle.Sub(eye)
		copy(list[4*i:], []float32{offset.X, offset.Y, offset.Z, 1 / c.Radius})
	}
}
