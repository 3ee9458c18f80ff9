package stage

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/sound"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// teleportMetres is further than anyone moves in a frame.
const teleportMetres = 8

const stepLoudness = 0.6

// teamlessColours are shared out among characters who are on no team.
var teamlessColours = [...]geometry.Colour{{X: 1, Y: 0.42, Z: 0.16}, {X: 0.16, Y: 0.56, Z: 1}}

// Cast animates characters from frame to frame, and makes their sounds.
type Cast struct {
	Stage *Stage
	Sound *sound.Manager

	actors map[int64]*actor
	frame  int
	beams  []beam
	doors  []building.DoorState // as last heard
}

type actor struct {
	model.Animator
	frame    int // the last that it was in
	team     geometry.Colour
	shielded bool
	puppeted bool // its steps are those of an author's model
	// These are the game's own sounds for it, and for what it holds.
	sounds, heldSounds protocol.Sounds
}

// Begin starts a frame, and forgets whoever was not in the one before.
func (c *Cast) Begin() {
	for id, a := range c.actors {
		if a.frame != c.frame {
			delete(c.actors, id)
		}
	}
	c.frame++
}

// Figure moves a character on by the stage's frame.
func (c *Cast) Figure(who *session.Character) render.Figure {
	motion := model.Motion{
		Feet:     who.Feet,
		Yaw:      who.Yaw.Radians(),
		Pitch:    who.Pitch.Radians(),
		Crouched: who.Crouched,
		Airborne: who.Airborne,
		Tagged:   who.Out,
	}
	a := c.actors[who.ID]
	if a == nil || a.Feet.Sub(who.Feet).Len() > teleportMetres {
		if c.actors == nil {
			c.actors = map[int64]*actor{}
		}
		phase := float64(who.ID%16) / 16 // so that a crowd does not walk in step
		a = &actor{Animator: model.NewAnimator(c.Stage.Clips, motion, phase)}
		c.actors[who.ID] = a
	}

	leapt := motion.Airborne && !a.Airborne && motion.Feet.Y > a.Feet.Y
	if leapt {
		c.Sound.Play(sound.Leap, who.Feet, 1)
	}
	if stepped := a.Advance(motion, c.Stage.Seconds); stepped && !a.puppeted {
		c.soundStep(who, a)
	}
	a.puppeted = false

	a.frame = c.frame
	a.shielded = who.Shielded
	a.team = teamlessColours[uint64(who.ID)%uint64(len(teamlessColours))]
	if who.Team != 0 {
		a.team = render.TeamColour(c.Stage.Frame.Land.World, who.Team)
	}
	return render.Figure{Animator: &a.Animator, Team: a.team}
}

func (c *Cast) soundStep(who *session.Character, a *actor) {
	effect := sound.Step
	if who.Feet.Y < c.Stage.Frame.Land.World.SeaLevel {
		effect = sound.Splash
	}
	loudness := float32(stepLoudness)
	if who.Crouched {
		loudness = 0.2
	}
	if own := c.Stage.Library.sound(a.sounds, stock.Step); own != nil && effect == sound.Step {
		c.Sound.PlayRecording(own, who.Feet, loudness)
		return
	}
	c.Sound.Play(effect, who.Feet, loudness)
}

// Listen puts the listener at the last scene's camera: in more wind high up, and
// in surf near the sea.
func (c *Cast) Listen() {
	camera := &c.Stage.Frame.Camera
	w := c.Stage.Frame.Land.World
	low, high := w.Ground.Bounds()
	var surf float32
	for _, way := range [...]terrain.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		p := camera.Eye.Add(way.Scale(15))
		justAboveSea := w.Ground.Height(p.X, p.Z) < w.SeaLevel && p.Y < w.SeaLevel+20
		if justAboveSea {
			surf += 0.25
		}
	}
	wind := min(0.3+max(camera.Eye.Y-low.Y, 0)/(high.Y-low.Y+30), 1)
	if w.Site.Indoors(camera.Eye) {
		wind /= 5
		surf = 0
	}
	c.Sound.Listen(camera.Eye, camera.Right, wind, surf)
}
