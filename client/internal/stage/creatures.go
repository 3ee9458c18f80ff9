package stage

import (
	"hash/fnv"
	"math"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/internal/art"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// noticeMetres is how near a villager who stands still turns to face the player.
const noticeMetres = 5

// beast is a creature or a character that is not drawn as a person.
type beast struct {
	render.Thing
	gait         model.Gait
	yaw          float64 // eased, so that it does not spin on the spot
	riseX, riseZ float32 // the slope under it, eased
	frame        int     // the last that it was in
}

// Character returns one as the game dresses it, moved on by the stage's frame.
func (t *Things) Character(who *session.Character, look protocol.Look) render.Figure {
	figure := t.Cast.Figure(who)
	hand := t.shapes.catalogue.Hand
	offered := t.shapes.catalogue.Offered(look.Chosen)
	t.noteSounds(who.ID, t.shapes.catalogue.Sounds, look)
	figure.Settler = hand != "blaster" || look.Held != 0 || offered != nil
	if !figure.Settler {
		return figure
	}
	figure.Dress.Look = uint8(uint64(who.ID) % model.Looks)
	if who.Team != 0 {
		figure.Dress.Shirt = figure.Team
	}
	figure.Held = t.shapes.named(hand)
	t.equip(&figure, look)
	if offered != nil {
		t.wear(&figure, who, offered, look.Chosen)
	}
	return figure
}

func (t *Things) noteSounds(id int64, own protocol.Sounds, look protocol.Look) {
	a := t.Cast.actors[id]
	a.sounds = own
	a.heldSounds = nil
	if held := t.shapes.catalogue.Kind(look.Held); held != nil {
		a.heldSounds = held.Sounds
	}
}

func (t *Things) equip(figure *render.Figure, look protocol.Look) {
	if held := t.shapes.ofKind(look.Held); held != nil {
		figure.Held = held
	}
	for _, number := range look.Worn {
		kind := t.shapes.catalogue.Kind(number)
		switch {
		case kind == nil:
		case kind.Model == "cap":
			figure.Dress.Cap = t.shapes.ofKind(number).Main
		case kind.Model == "tunic":
			figure.Dress.Tunic = t.shapes.ofKind(number).Main
		}
	}
}

// Creature adds one to the stage's frame.
func (t *Things) Creature(c *session.Creature, look protocol.Look) {
	shape := t.shapes.ofKind(c.Kind)
	switch {
	case shape == nil:
	case shape.Person:
		t.addPerson(c.Character, c.Kind, look)
	default:
		t.addBeast(c, shape)
	}
}

// Villagers adds the still things that are people to the stage's frame.
func (t *Things) Villagers() {
	for i := range t.villagers {
		v := &t.villagers[i]
		who := session.Character{Identity: protocol.Identity{ID: v.ID}, Feet: v.At, Yaw: v.Yaw}
		t.addPerson(who, v.Kind, protocol.Look{})
	}
}

// heed returns the way that a villager faces. One who stands still turns towards an eye that is near.
func (t *Things) heed(who *session.Character) movement.Angle {
	last := t.Cast.actors[who.ID]
	if last == nil {
		return who.Yaw
	}
	yaw := who.Yaw
	way := t.Cast.Stage.Frame.Camera.Eye.Sub(who.Feet)
	if last.Feet == who.Feet && way.Len() < noticeMetres {
		yaw, _ = movement.Towards(way)
	}
	share := float64(model.Ease(0, 1, t.Cast.Stage.Seconds/4))
	return movement.AngleOf(last.Yaw + share*math.Remainder(yaw.Radians()-last.Yaw, 2*math.Pi))
}

// addPerson gives all people of a kind the same face, so that a trader is known again on any day. It has no beard,
// since a kind does not say who may have one.
func (t *Things) addPerson(who session.Character, number protocol.KindNumber, look protocol.Look) {
	kind := t.shapes.catalogue.Kind(number)
	name := fnv.New32a()
	_, _ = name.Write([]byte(kind.Name)) // a hash never fails

	if kind.Health == 0 {
		who.Yaw = t.heed(&who)
	}
	figure := t.Cast.Figure(&who)
	figure.Settler = true
	figure.Size = kind.Size
	t.noteSounds(who.ID, kind.Sounds, look)
	figure.Dress = model.Dress{Look: uint8(name.Sum32() % model.Looks), Shirt: t.shapes.ofKind(number).Main, Shaven: true}
	t.equip(&figure, look)
	f := &t.Cast.Stage.Frame
	f.Figures = append(f.Figures, figure)
}

func (t *Things) addBeast(c *session.Creature, shape *model.Shape) {
	kind := t.shapes.catalogue.Kind(c.Kind)
	b, footfall := t.moveBeast(&c.Character, shape, kind.Size)
	b.Sounds = kind.Sounds
	if step := t.Cast.Stage.Library.sound(kind.Sounds, stock.Step); footfall && step != nil {
		t.Cast.Sound.PlayRecording(step, c.Feet, stepLoudness)
	}
	f := &t.Cast.Stage.Frame
	f.Movers = append(f.Movers, b.Thing)
}

// moveBeast moves one on by the stage's frame. It reports a footfall only for an author's model.
func (t *Things) moveBeast(who *session.Character, shape *model.Shape, size float32) (b *beast, footfall bool) {
	seconds := t.Cast.Stage.Seconds
	motion := model.Motion{Feet: who.Feet, Yaw: who.Yaw.Radians(), Crouched: who.Crouched, Airborne: who.Airborne, Tagged: who.Out}
	riseX, riseZ := t.slope(who.Feet)
	b = t.beasts[who.ID]
	if b == nil || b.Shape != shape || b.Size != size || b.Place.Origin.Sub(who.Feet).Len() > teleportMetres {
		b = newBeast(shape, size, motion, float64(who.ID%16)/16)
		b.riseX = riseX
		b.riseZ = riseZ
		t.beasts[who.ID] = b
	}
	b.frame = t.Cast.frame
	b.riseX = model.Ease(b.riseX, riseX, seconds)
	b.riseZ = model.Ease(b.riseZ, riseZ, seconds)
	b.yaw += math.Remainder(motion.Yaw-b.yaw, 2*math.Pi) * float64(model.Ease(0, 1, seconds))

	yaw := motion.Yaw
	canFall := false
	switch {
	case b.Gait != nil:
		b.Gait.Advance(motion, seconds)
		yaw = b.Gait.Yaw
		canFall = true
	case b.Puppet != nil:
		motion.Yaw = b.yaw
		footfall = b.Puppet.Advance(motion, seconds)
		yaw = b.yaw + float64(b.Puppet.Twist)
		canFall = shape.Art.Has(art.Fall)
	}
	b.Place = model.Placed(who.Feet, yaw, size)
	upright := b.Puppet != nil && shape.Measure.Height > shape.Measure.Depth && !who.Out // on two legs, it does not lean with the ground
	if !upright {
		b.Place = b.Place.Pitched(b.riseX, b.riseZ)
	}
	b.Shadowless = who.Out && !canFall
	if b.Shadowless { // it has no legs to fold, and so falls over
		b.Place = b.Place.Tipped(model.Placed(who.Feet, yaw, 1).X, math.Pi/2)
	}
	return b, footfall
}

func newBeast(shape *model.Shape, size float32, motion model.Motion, phase float64) *beast {
	b := &beast{Thing: render.Thing{Shape: shape, Size: size}, yaw: motion.Yaw}
	switch {
	case shape.Breed != nil:
		b.gait = model.NewGait(shape.Breed, size, motion, phase)
		b.Gait = &b.gait
	case shape.Art != nil:
		b.Puppet = model.NewPuppet(shape.Art, size, motion, phase)
	}
	return b
}
