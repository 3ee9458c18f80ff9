package stage

import (
	"hash/fnv"
	"math"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// noticeMetres is how near a villager who stands still turns to face the player.
const noticeMetres = 5

// beast is a creature that is not a person.
type beast struct {
	render.Thing
	gait         model.Gait
	riseX, riseZ float32 // the slope under it, eased
	frame        int     // the last that it was in
}

// Character returns one as the game dresses it, moved on by the stage's frame.
func (t *Things) Character(who *session.Character, look protocol.Look) render.Figure {
	figure := t.Cast.Figure(who)
	hand := t.shapes.catalogue.Hand
	figure.Settler = hand != "blaster" || look.Held != 0
	if !figure.Settler {
		return figure
	}
	figure.Dress.Look = uint8(uint64(who.ID) % model.Looks)
	if who.Team != 0 {
		figure.Dress.Shirt = figure.Team
	}
	figure.Held = t.shapes.named(hand, "")
	t.equip(&figure, look)
	return figure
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
	figure.Dress = model.Dress{Look: uint8(name.Sum32() % model.Looks), Shirt: t.shapes.ofKind(number).Main, Shaven: true}
	t.equip(&figure, look)
	f := &t.Cast.Stage.Frame
	f.Figures = append(f.Figures, figure)
}

func (t *Things) addBeast(c *session.Creature, shape *model.Shape) {
	seconds := t.Cast.Stage.Seconds
	motion := model.Motion{Feet: c.Feet, Yaw: c.Yaw.Radians(), Tagged: c.Out}
	riseX, riseZ := t.slope(c.Feet)
	b := t.beasts[c.ID]
	if b == nil || b.Shape != shape || b.Place.Origin.Sub(c.Feet).Len() > teleportMetres {
		b = &beast{Thing: render.Thing{Shape: shape, Size: t.shapes.catalogue.Kind(c.Kind).Size}, riseX: riseX, riseZ: riseZ}
		if shape.Breed != nil {
			b.gait = model.NewGait(shape.Breed, b.Size, motion, float64(c.ID%16)/16)
			b.Gait = &b.gait
		}
		t.beasts[c.ID] = b
	}
	b.frame = t.Cast.frame
	b.riseX = model.Ease(b.riseX, riseX, seconds)
	b.riseZ = model.Ease(b.riseZ, riseZ, seconds)

	if b.Gait != nil {
		b.Gait.Advance(motion, seconds)
		motion.Yaw = b.Gait.Yaw
	}
	b.Place = model.Placed(c.Feet, motion.Yaw, b.Size).Pitched(b.riseX, b.riseZ)
	b.Shadowless = b.Gait == nil && c.Out
	if b.Shadowless { // it has no legs to fold, and so falls over
		b.Place = b.Place.Tipped(model.Placed(c.Feet, motion.Yaw, 1).X, math.Pi/2)
	}
	f := &t.Cast.Stage.Frame
	f.Movers = append(f.Movers, b.Thing)
}
