package stage

import (
	"math"
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/sound"
	"ridgeline/internal/art"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	shakeSeconds = 0.45
	// A tree takes toppleSeconds to hit the ground, and sinkSeconds more to go.
	toppleSeconds, sinkSeconds = 1.5, 0.7
	// chestMetres is the height at which a blow lands on anything tall.
	chestMetres = 1.2
)

var (
	woodChip  = geometry.Colour{X: 0.92, Y: 0.76, Z: 0.5}
	stoneChip = geometry.Colour{X: 0.66, Y: 0.65, Z: 0.62}
	leafChip  = geometry.Colour{X: 0.38, Y: 0.64, Z: 0.27}

	blows = [...]sound.Effect{
		model.Wood:   sound.Chop,
		model.Stone:  sound.Pick,
		model.Leaves: sound.Rustle,
		model.Flesh:  sound.Thud,
		model.Bronze: sound.Toll,
	}
)

// stir is a still thing that is shaking, or toppling.
type stir struct {
	render.Thing
	id      int64
	prop    *render.Prop // hidden meanwhile, if it is scenery
	towards terrain.Vec3
	topples bool
	seconds float64
}

// Show shows and sounds an event. It ignores those that it does not know, and those of a subject that is not in the frame.
func (t *Things) Show(e protocol.Event) {
	b := t.beasts[e.Subject]
	if b != nil {
		b.act(e.Name)
	}
	if a := t.Cast.actors[e.Subject]; a != nil {
		t.playOwn(e.Name, a.Feet, a.soundsFor(e.Name))
		t.showOfPerson(e.Name, a)
	} else if b != nil {
		t.playOwn(e.Name, b.Place.Origin, b.Sounds)
		t.showOfBeast(e.Name, b)
	} else if s, ok := t.find(e.Subject); ok {
		t.playOwn(e.Name, s.Place.Origin, s.Sounds)
		t.showOfThing(e.Name, s)
	}
}

// soundsFor returns those of what it holds, if the event is done with that and has one there.
func (a *actor) soundsFor(event string) protocol.Sounds {
	_, has := a.heldSounds[event]
	if has && (event == stock.Swing || event == stock.Eat) {
		return a.heldSounds
	}
	return a.sounds
}

// playOwn plays the game's own sound for an event, if it has one. That hushes the built-in one.
func (t *Things) playOwn(event string, at terrain.Vec3, sounds protocol.Sounds) {
	own := t.Cast.Stage.Library.sound(sounds, event)
	t.hushed = own != nil
	if own != nil {
		t.Cast.Sound.PlayRecording(own, at, 1)
	}
}

func (t *Things) play(effect sound.Effect, at terrain.Vec3, loudness float32) {
	if !t.hushed {
		t.Cast.Sound.Play(effect, at, loudness)
	}
}

// gestures are what an author's model does at each event.
var gestures = map[string]art.State{stock.Swing: art.Attack, stock.Hit: art.Hit, stock.Eat: art.Eat, stock.Cheer: art.Cheer}

// act starts the move that goes with an event.
func (b *beast) act(event string) {
	gesture, known := gestures[event]
	switch {
	case b.Puppet != nil && known:
		b.Puppet.Begin(gesture)
	case event == stock.Swing:
		b.gait.Bite()
	case event == stock.Hit:
		b.gait.Flinch()
	}
}

func (t *Things) showOfPerson(event string, a *actor) {
	play := t.play
	switch event {
	case stock.Swing:
		a.Begin(model.Swinging)
		play(sound.Whoosh, a.Feet, 0.7)
	case stock.Hit:
		a.Flinch()
		play(sound.Thud, a.Feet, 1)
	case stock.Eat:
		a.Begin(model.Eating)
		play(sound.Munch, a.Feet, 0.9)
	case stock.Gain:
		play(sound.PickUp, a.Feet, 0.7)
	case stock.Cheer:
		a.Begin(model.Cheering)
		play(sound.Cheer, a.Feet, 0.8)
		t.particles.sparkle(t.random, a.Feet)
	}
}

func (t *Things) showOfBeast(event string, b *beast) {
	at := b.Place.Origin
	switch event {
	case stock.Swing:
		effect := sound.Bite
		if b.Puppet != nil && b.Shape.Art.HasHand {
			effect = sound.Whoosh
		}
		t.play(effect, at, 1)
	case stock.Hit:
		t.strike(&b.Thing, 6)
	case stock.Fall:
		t.particles.dust(t.random, at, b.Shape.Radius*b.Size)
	}
}

func (t *Things) showOfThing(event string, s stir) {
	at := s.Place.Origin
	radius := s.Shape.Radius * s.Size
	switch event {
	case stock.Hit:
		t.strike(&s.Thing, 9)
		t.start(s)
	case stock.Swing:
		t.play(blows[s.Shape.Stuff], at, 1.5)
		t.start(s)
	case stock.Fall:
		if s.Shape.Tree {
			s.topples = true
			t.start(s)
			t.play(sound.Creak, at, 1.5)
			return
		}
		t.strike(&s.Thing, 14)
		t.particles.dust(t.random, at, radius)
	case stock.Build:
		t.play(sound.Knock, at, 1.3)
		t.particles.dust(t.random, at, radius)
	case stock.Cheer:
		t.play(sound.Cheer, at, 0.8)
		t.particles.sparkle(t.random, at)
	}
}

// find returns a still thing, as it was if it has only just changed.
func (t *Things) find(id int64) (stir, bool) {
	f := &t.Cast.Stage.Frame
	s := stir{id: id, towards: terrain.Vec3{X: f.Camera.Right.X, Z: f.Camera.Right.Z}}
	if i := slices.IndexFunc(t.gone, func(g goneThing) bool { return g.id == id }); i >= 0 {
		s.Thing = t.gone[i].Thing
	} else if i := slices.Index(t.ids, id); i >= 0 {
		s.Thing = f.Things[i]
	} else if prop := t.land.Prop(id); prop != nil && t.felled[id] == nil {
		s.Thing = t.scenery(prop)
		s.prop = prop
	}
	return s, s.Shape != nil
}

// strike sounds a blow, and knocks chips off the side of a thing that faces the eye.
func (t *Things) strike(thing *render.Thing, chips int) {
	shape := thing.Shape
	foot := thing.Place.Origin
	t.play(blows[shape.Stuff], foot, 1.2)

	out := t.Cast.Stage.Frame.Camera.Eye.Sub(foot)
	out.Y = 0
	out = out.Scale(1 / (out.Len() + 0.01))
	skin := 0.6 * shape.Radius * thing.Size
	if shape.Tree {
		skin = 0.3 * thing.Size
		t.particles.leaves(t.random, foot.Add(terrain.Vec3{Y: 2.6 * thing.Size}), shape.Main)
	}
	at := foot.Add(out.Scale(skin)).Add(terrain.Vec3{Y: min(0.65*shape.Height*thing.Size, chestMetres)})
	plain := [...]geometry.Colour{model.Wood: woodChip, model.Stone: stoneChip, model.Leaves: leafChip, model.Flesh: shape.Main}
	if int(shape.Stuff) < len(plain) {
		t.particles.chips(t.random, at, out, chips, plain[shape.Stuff])
	}
	if !shape.Tree {
		t.particles.chips(t.random, at, out, chips/3, shape.Main)
	}
}

// start sets a thing moving, unless it is toppling already.
func (t *Things) start(s stir) {
	if s.topples { // away from the eye, and to one side, where it can be seen to fall
		away := s.Place.Origin.Sub(t.Cast.Stage.Frame.Camera.Eye)
		away.Y = 0
		s.towards = away.Scale(1 / (away.Len() + 0.01)).Add(s.towards.Scale(-0.7)).Unit()
	}
	i := slices.IndexFunc(t.stirs, func(old stir) bool { return old.id == s.id })
	if i < 0 {
		t.stirs = append(t.stirs, s)
	} else if !t.stirs[i].topples {
		if t.stirs[i].Shape == s.Shape {
			s.Place = t.stirs[i].Place // at rest, and not as it has been shaken
		}
		t.stirs[i].settle()
		t.stirs[i] = s
	}
}

// settle gives scenery back to the land to draw.
func (s *stir) settle() {
	if s.prop != nil {
		s.prop.Hidden = false
	}
}

func (t *Things) advanceStirs(seconds float64) {
	moving := t.stirs[:0]
	for _, s := range t.stirs {
		advance := t.shake
		if s.topples {
			advance = t.topple
		}
		if advance(&s, seconds) {
			moving = append(moving, s)
		} else {
			s.settle()
		}
	}
	t.stirs = moving
}

// shake reports whether there is more of it to come.
func (t *Things) shake(s *stir, seconds float64) bool {
	const swayMetres = 0.09 // at its top, for a small thing; a tall one sways a little further
	f := &t.Cast.Stage.Frame
	s.seconds += seconds
	left := max(1-s.seconds/shakeSeconds, 0)
	angle := float32(left*math.Sin(32*s.seconds)) * swayMetres / (0.8 + 0.4*s.Shape.Height*s.Size)
	swayed := s.Thing
	swayed.Place = s.Place.Tipped(s.towards, angle)

	if i := slices.Index(t.ids, s.id); i >= 0 && f.Things[i].Shape == s.Shape {
		f.Things[i] = swayed
	} else if s.prop != nil && t.felled[s.id] == nil && left > 0 {
		s.prop.Hidden = true
		f.Movers = append(f.Movers, swayed)
	}
	return left > 0
}

// hide takes a toppling tree's upright self out of the picture, or puts that back. The event can come before the change.
func (t *Things) hide(s *stir, hidden bool) {
	f := &t.Cast.Stage.Frame
	t.gone = slices.DeleteFunc(t.gone, func(g goneThing) bool { return g.id == s.id })
	if s.prop != nil {
		s.prop.Hidden = hidden
	}
	if i := slices.Index(t.ids, s.id); i >= 0 && f.Things[i].Shape == s.Shape {
		f.Things[i].Hidden = hidden
	}
}

// topple reports whether there is more of it to come.
func (t *Things) topple(s *stir, seconds float64) bool {
	f := &t.Cast.Stage.Frame
	height := s.Shape.Height * s.Size
	foot := s.Place.Origin
	crown := foot.Add(s.towards.Scale(0.7 * height))
	crown.Y = t.land.World.Top(crown.X, crown.Z)
	flat := math.Acos(float64(crown.Sub(foot).Unit().Y)) - 0.15 // its branches hold it off the ground

	wasFalling := s.seconds < toppleSeconds
	s.seconds += seconds
	fallen := min(s.seconds/toppleSeconds, 1)
	falling := s.Thing
	falling.Shadowless = true
	falling.Hidden = false
	falling.Place = s.Place.Tipped(s.towards, float32(flat*(0.15*fallen+0.85*fallen*fallen*fallen)))
	sunk := float32(max(s.seconds-toppleSeconds, 0) / sinkSeconds)
	falling.Place.Origin.Y -= sunk * sunk * 1.5 * s.Shape.Radius * s.Size
	f.Movers = append(f.Movers, falling)

	t.hide(s, sunk < 1)

	if wasFalling && fallen == 1 {
		t.Cast.Sound.Play(sound.Crash, crown, 2.5)
		t.particles.dust(t.random, crown, s.Shape.Radius*s.Size)
		t.particles.leaves(t.random, crown.Add(terrain.Vec3{Y: 2}), s.Shape.Main)
	}
	return sunk < 1
}
