package app

import (
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// animate moves everyone and everything in the stage's frame on, and plays their sounds.
func (p *play) animate() {
	a := p.app
	self := p.session.Self()
	p.settleEye(&self)
	p.others = p.session.AppendOthers(p.others[:0])
	p.creatures = p.session.AppendCreatures(p.creatures[:0])
	p.cast.Begin()
	p.followThings(self.Feet)
	p.self = p.things.Character(&self, p.ownLook(self.ID))
	a.Frame.Figures = a.Frame.Figures[:0]
	for i := range p.others {
		a.Frame.Figures = append(a.Frame.Figures, p.things.Character(&p.others[i], p.session.Look(p.others[i].ID)))
	}
	for i := range p.creatures {
		p.things.Creature(&p.creatures[i], p.session.Look(p.creatures[i].ID))
	}
	p.things.Villagers()
	p.showEvents(self.ID)
	p.things.Advance()
	p.figures = len(a.Frame.Figures)

	a.Frame.Daylight = render.DaylightAt(p.session.Hour(a.Now))
	a.Frame.Markers = p.session.Markers()
	a.Frame.Machines = nil
	if a.Frame.Land.World == p.world {
		a.Frame.Machines, a.Frame.Tick = p.session.Machines()
		p.cast.SoundDoors()
	}
	p.cast.Listen()
}

// settleEye eases the eye to its height. While a settler lies knocked out, the camera looks down at the body.
func (p *play) settleEye(self *session.Character) {
	const lyingHeight, lyingPitch = 0.6, -0.6
	height := movement.EyeHeight(self.Crouched)
	if self.Out && p.app.combat.knockedOut {
		height = lyingHeight
		pitch := float32(p.controls.Pitch)
		p.controls.Pitch = float64(model.Ease(pitch, min(pitch, lyingPitch), p.app.Seconds))
	}
	p.eyeHeight = model.Ease(p.eyeHeight, height, p.app.Seconds)
}

func (p *play) draw() {
	frame := &p.app.Frame
	eye := p.self.Feet
	self := p.session.Self()
	eye.Y = max(eye.Y, p.world.Ground.Height(eye.X, eye.Z))
	reach := func(from, to terrain.Vec3) float32 {
		clearOfBuildings := frame.Land.World.Site.Raycast(from, to, frame.Machines, frame.Tick)
		return min(clearOfBuildings, clearOfThings(p.known, p.session.Catalogue(), from, to))
	}

	// The eye is slower to duck than the body, and must not go through what it ducks under.
	const brow = 0.17
	knee := eye.Add(terrain.Vec3{Y: 0.5})
	top := eye.Add(terrain.Vec3{Y: p.eyeHeight + brow})
	eye = knee.Lerp(top, reach(knee, top)).Sub(terrain.Vec3{Y: brow})

	frame.Hand = &p.self
	inHand := self.ID
	yaw, pitch, dressing := p.app.wardrobe.view(p.controls.Yaw, p.controls.Pitch)
	if dressing { // so that it is seen from head to foot
		eye = knee.Lerp(eye, 0.1)
	}
	if p.thirdPerson || self.Out || dressing {
		behind := chaseEye(eye, yaw, pitch, p.world, reach)
		outsideHead := behind.Sub(eye).Len() > 0.6 // it is not, with the character's back to a wall
		if outsideHead || self.Out {
			eye = behind
			inHand = 0
			frame.Hand = nil
			frame.Figures = append(frame.Figures[:p.figures], p.self)
		}
	}

	p.session.SetCamera(eye)
	p.cast.Light(inHand)
	p.things.Light()
	p.things.Ghost(protocol.Thing{Kind: p.ghost.Kind, At: p.ghost.At, Yaw: p.ghost.Yaw}, p.ghost.Fits)
	p.app.DrawScene(eye, yaw, pitch)
	p.app.Name(p.others)
}
