package stage

import (
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/sound"
	"ridgeline/client/session"
	"ridgeline/terrain"
)

const (
	beamSeconds = 0.28
	maxBeams    = 256
)

var shieldColour = geometry.Colour{X: 0.35, Y: 0.6, Z: 0.7}

// beam is a shot that is fading. It keeps its start on the blaster for as long as the
// shooter is known.
type beam struct {
	session.Shot
	from   terrain.Vec3
	colour geometry.Colour
	age    float64
}

// Shoot shows and sounds a shot by someone who was in the last frame.
func (c *Cast) Shoot(shot session.Shot) {
	if a := c.actors[shot.Shooter]; a != nil && len(c.beams) < maxBeams {
		a.Fire()
		c.Sound.Play(sound.Zap, a.Feet, 1)
		c.beams = append(c.beams, beam{Shot: shot, from: a.Muzzle(), colour: a.team})
	}
}

// Light adds the beams and the shields to the stage's frame, once everyone has been moved.
// inHand is the id of the character whose blaster is held in view, or 0.
func (c *Cast) Light(inHand int64) {
	f := &c.Stage.Frame
	f.Glows = f.Glows[:0]
	c.beams = slices.DeleteFunc(c.beams, func(b beam) bool { return b.age > beamSeconds })
	for i := range c.beams {
		b := &c.beams[i]
		left := float32(1 - b.age/beamSeconds)
		g := render.Glow{
			From:   b.from,
			To:     b.To,
			Radius: 0.06,
			Colour: b.colour.Scale(2.2 * left),
			InHand: b.Shooter == inHand,
		}
		spark := render.Glow{From: b.To, To: b.To, Radius: 0.16 + 0.25*(1-left), Colour: g.Colour}
		if b.Hit {
			spark.Radius *= 2
		}
		f.Glows = append(f.Glows, g, spark)
		b.age += min(c.Stage.Seconds, beamSeconds/2)
	}
	for id, a := range c.actors {
		if a.shielded && a.frame == c.frame && id != inHand {
			chest := a.Feet.Add(terrain.Vec3{Y: 1})
			f.Glows = append(f.Glows, render.Glow{From: chest, To: chest, Radius: 1.1, Colour: shieldColour})
		}
	}
}

// SoundDoors plays the sound of each door that has started to move since the last frame.
func (c *Cast) SoundDoors() {
	f := &c.Stage.Frame
	for i, door := range f.Machines.Doors {
		changed := i < len(c.doors) && door != c.doors[i]
		moving := float64(door.Until) > f.Tick.Doors
		if changed && moving && i < len(f.Land.World.Site.Doors) {
			d := &f.Land.World.Site.Doors[i]
			c.Sound.Play(sound.Slide, d.Centre(), 0.8)
			elevatorArrived := d.Lift >= 0 && door.Open
			if elevatorArrived {
				c.Sound.Play(sound.Bell, d.Centre(), 0.8)
			}
		}
	}
	c.doors = append(c.doors[:0], f.Machines.Doors...)
}
