package stage

import (
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const (
	// A change to a thing is known at once, but its events are shown a little later. So what has just gone from within
	// eventMetres of the eye is remembered for lingerSeconds, and a tree stands that long, in case it is to topple.
	eventMetres   = 60
	lingerSeconds = 0.35
	// pileSize makes an item on the ground easier to see.
	pileSize = 1.2
)

// Things shows a game's things, and what happens to them. Each frame, call Begin, then Set if the still things have
// changed, then those that add someone, then Show for each event, and Advance.
type Things struct {
	Cast *Cast

	shapes shapes
	land   *render.Land
	random *rand.Rand

	ids       []int64 // of the frame's Things
	villagers []protocol.Thing
	felled    map[int64]*render.Prop
	gone      []goneThing
	beasts    map[int64]*beast
	stirs     []stir
	particles particles
	hushed    bool // the event that is being shown has a sound of its own
}

type goneThing struct {
	render.Thing
	id      int64
	seconds float64
}

// Begin starts a frame. It reports whether the catalogue, the land or a model is new, in which case Set must be called.
func (t *Things) Begin(catalogue *protocol.Catalogue) (fresh bool) {
	f := &t.Cast.Stage.Frame
	library := &t.Cast.Stage.Library
	f.Movers = f.Movers[:0]
	if t.shapes.catalogue == catalogue && t.land == f.Land {
		fresh = t.shapes.version != library.version
		if fresh {
			t.shapes = newShapes(catalogue, library)
		}
		return fresh
	}
	t.Clear()
	*t = Things{
		Cast:   t.Cast,
		shapes: newShapes(catalogue, library),
		land:   f.Land,
		random: rand.New(rand.NewPCG(1, 1)),
		felled: map[int64]*render.Prop{},
		beasts: map[int64]*beast{},
	}
	return true
}

// Clear takes everything out of the stage's frame, and puts the scenery back as it came.
func (t *Things) Clear() {
	for _, prop := range t.felled {
		t.land.Fell(prop, false)
	}
	for i := range t.stirs {
		t.stirs[i].settle()
	}
	f := &t.Cast.Stage.Frame
	f.Things = nil
	f.Movers = nil
	f.Chips = nil
	f.Ghost = render.Ghost{}
	*t = Things{Cast: t.Cast}
}

// Set replaces the still things.
func (t *Things) Set(things []protocol.Thing) {
	f := &t.Cast.Stage.Frame
	before := t.nearEye()
	f.Things = f.Things[:0]
	t.ids = t.ids[:0]
	t.villagers = t.villagers[:0]
	felled := map[int64]*render.Prop{}

	for i := range things {
		thing := &things[i]
		kind := t.shapes.catalogue.Kind(thing.Kind)
		var prop *render.Prop
		if len(kind.Scenery) > 0 {
			prop = t.land.Prop(thing.ID)
		}
		drawn := t.still(thing, kind, prop)
		switch {
		case prop != nil && thing.Spent:
			felled[thing.ID] = prop
		case prop != nil:
			continue
		case drawn.Shape != nil && drawn.Shape.Person:
			t.villagers = append(t.villagers, *thing)
			continue
		}
		if drawn.Shape != nil {
			f.Things = append(f.Things, drawn)
			t.ids = append(t.ids, thing.ID)
		}
	}

	for id, now := range t.nearEye() {
		if now.Shape == before[id].Shape {
			delete(before, id)
		}
	}
	for id, old := range before {
		t.gone = append(t.gone, goneThing{Thing: old, id: id})
	}
	t.fell(felled)
}

func (t *Things) nearEye() map[int64]render.Thing {
	f := &t.Cast.Stage.Frame
	near := map[int64]render.Thing{}
	for i := range f.Things {
		if way := f.Things[i].Place.Origin.Sub(f.Camera.Eye); way.Dot(way) < eventMetres*eventMetres {
			near[t.ids[i]] = f.Things[i]
		}
	}
	return near
}

// fell replaces the scenery that is felled.
func (t *Things) fell(felled map[int64]*render.Prop) {
	for id, prop := range t.felled {
		if felled[id] == nil {
			t.land.Fell(prop, false)
		}
	}
	for id, prop := range felled {
		if t.felled[id] == nil {
			t.land.Fell(prop, true)
			t.gone = append(t.gone, goneThing{Thing: t.scenery(prop), id: id})
		}
	}
	t.felled = felled
}

func (t *Things) scenery(prop *render.Prop) render.Thing {
	thing := prop.AsThing(t.shapes.ofProp(prop))
	for i := range t.shapes.catalogue.Kinds {
		if kind := &t.shapes.catalogue.Kinds[i]; slices.Contains(kind.Scenery, prop.Kind) {
			thing.Sounds = kind.Sounds
		}
	}
	return thing
}

// still returns a thing as it is drawn. prop is the scenery that it stands for, or nil.
func (t *Things) still(thing *protocol.Thing, kind *protocol.ThingKind, prop *render.Prop) render.Thing {
	drawn := render.Thing{Shape: t.shapes.ofKind(thing.Kind), Size: kind.Size, Pile: thing.Pile > 0, Sounds: kind.Sounds}
	yaw := thing.Yaw.Radians()
	hasSides := drawn.Shape.Shadow != model.RoundShadow || drawn.Shape.Art != nil
	switch {
	case drawn.Pile:
		drawn.Shape = drawn.Shape.Lying
		drawn.Size = pileSize
		yaw = float64(thing.ID % 7)
	case thing.Spent:
		drawn.Shape = t.shapes.named(kind.SpentModel)
	case len(kind.Solids) > 0 && hasSides: // its sides must be where its solids' are
		yaw = float64(protocol.QuarterTurns(thing.Yaw)) * math.Pi / 2
	}
	if prop != nil {
		// These make what is left as wide as the prop was.
		drawn.Size = prop.Size * [...]float32{world.Pine: 1, world.Broadleaf: 1, world.Boulder: 1.7, world.Stone: 0.6}[prop.Kind]
		yaw = float64(thing.ID % 7)
	}

	drawn.Place = model.Placed(thing.At, yaw, drawn.Size)
	if drawn.Shape != nil && !drawn.Shape.Plumb {
		drawn.Place = drawn.Place.Sloped(t.slope(thing.At))
	}
	return drawn
}

// slope returns how much the ground rises with each metre east and south, or nothing for a point that is off the ground.
func (t *Things) slope(at terrain.Vec3) (riseX, riseZ float32) {
	const onGround = 0.2 // metres
	y, riseX, riseZ := t.land.World.Ground.Surface(at.X, at.Z)
	if at.Y-y > onGround {
		return 0, 0
	}
	return riseX, riseZ
}

// Ghost shows where a thing would stand, or nothing if its Kind is 0.
func (t *Things) Ghost(thing protocol.Thing, fits bool) {
	ghost := &t.Cast.Stage.Frame.Ghost
	*ghost = render.Ghost{}
	if kind := t.shapes.catalogue.Kind(thing.Kind); kind != nil {
		*ghost = render.Ghost{Thing: t.still(&thing, kind, nil), Fits: fits}
	}
}

// Light adds the chips, dust and sparks to the stage's frame, after the cast's Light.
func (t *Things) Light() { t.particles.addTo(&t.Cast.Stage.Frame) }

// Advance moves on all that events have set going, and adds it to the stage's frame.
func (t *Things) Advance() {
	f := &t.Cast.Stage.Frame
	seconds := min(t.Cast.Stage.Seconds, 0.1) // on a slow machine, a short effect is still seen
	t.advanceStirs(seconds)
	t.gone = slices.DeleteFunc(t.gone, func(g goneThing) bool { return g.seconds > lingerSeconds })
	for i := range t.gone {
		g := &t.gone[i]
		g.seconds += seconds
		if g.Shape.Tree {
			f.Movers = append(f.Movers, g.Thing)
		}
	}
	for id, b := range t.beasts {
		if b.frame != t.Cast.frame {
			delete(t.beasts, id)
		}
	}
	t.particles.advance(float32(seconds))
}
