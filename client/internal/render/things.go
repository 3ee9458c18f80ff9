package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

const (
	// A thing is drawn while it is this many pixels across. It grows over the next few, rather than popping.
	leastThingPixels, growingPixels = 4, 2
	// Below these sizes on screen a thing has no shadow, and a room no inside.
	shadowPixels, insidePixels = 12, 70
	// roomMetres is how far from the eye a room lights what is in it, and keeps out the grass.
	roomMetres = 45
	// softLight is the share by which things and settlers are lit as level ground is. Without it their shaded sides are murky.
	softLight = 0.25
)

var (
	pileGlow = geometry.Colour{X: 0.42, Y: 0.36, Z: 0.16}
	fireGlow = geometry.Colour{X: 0.5, Y: 0.26, Z: 0.07}
	smoke    = geometry.Colour{X: 0.36, Y: 0.35, Z: 0.36}
	wound    = geometry.Colour{X: 1, Y: 0.25, Z: 0.2}
)

// Thing is a model to draw.
type Thing struct {
	Shape      *model.Shape
	Place      model.Transform
	Size       float32     // by which Place scales it
	Gait       *model.Gait // for an animal that moves
	Pile       bool        // it gleams, to be easy to find
	Shadowless bool        // it leaves no gloom on the ground round its foot
	Hidden     bool
	Sounds     protocol.Sounds // its kind's, which the stage plays

	// These are for an author's model. Tints, unless they are zero, take the place of the shape's.
	Puppet *model.Puppet // for one that moves
	Held   *model.Shape  // or nil
	Tints  model.Tints

	prop *Prop // that it stands in for, or nil
}

// span returns the metres of its height or its width, whichever is more.
func (t *Thing) span() float32 { return t.Size * max(t.Shape.Height, 2*t.Shape.Radius) }

// footprint returns the box that a thing's measure covers, to the nearest quarter turn.
func (t *Thing) footprint() terrain.Box {
	m := &t.Shape.Measure
	half := terrain.Vec3{X: m.Width, Z: m.Depth}.Scale(t.Size / 2)
	if x := t.Place.X; x.Z*x.Z > x.X*x.X {
		half.X, half.Z = half.Z, half.X
	}
	box := terrain.Box{Low: half.Scale(-1), High: half}
	box.High.Y = t.Shape.Height * t.Size
	return box.Moved(t.Place.Origin)
}

// survey notes the rooms near the eye, and the ground on which things leave no place for grass.
func (b *builder) survey(f *Frame) {
	b.rooms = b.rooms[:0]
	b.bare = b.bare[:0]
	for i := range f.Things {
		t := &f.Things[i]
		way := t.Place.Origin.Sub(f.Camera.Eye)
		if way.Dot(way) > roomMetres*roomMetres {
			continue
		}
		shadow := t.Shape.Shadow
		if shadow == model.RoomShadow {
			b.rooms = append(b.rooms, t.footprint())
		}
		covers := shadow == model.RoomShadow || shadow == model.BoxShadow || t.Shape.Fire.Flame > 0
		if covers && f.Camera.Sees(t.Place.Origin, 2*t.Shape.Radius*t.Size) {
			b.bare = append(b.bare, t.footprint().Grown(0.1))
		}
	}
}

// under reports whether a point is under or over any of some boxes.
func under(boxes []terrain.Box, p terrain.Vec3) bool {
	for i := range boxes {
		if b := &boxes[i]; p.X > b.Low.X && p.X < b.High.X && p.Z > b.Low.Z && p.Z < b.High.Z {
			return true
		}
	}
	return false
}

// sunlight is the land's, or -1 in a room.
func (b *builder) sunlight(f *Frame, feet terrain.Vec3) float32 {
	if under(b.rooms, feet) {
		return -1
	}
	return f.Land.sunlight(feet)
}

func (b *builder) addMesh(batch *geometry.Batch, mesh *model.Mesh, place *model.Transform) {
	b.points = mesh.AppendPlaced(b.points[:0], place)
	batch.Add(b.points, mesh.Colours, mesh.Indices)
}

// addThings adds those that are in view, and large enough to see.
func (s *scene) addThings(things []Thing) {
	camera := &s.frame.Camera
	farthest := s.frame.Quality.propMetres
	for i := range things {
		t := &things[i]
		if t.Hidden {
			continue
		}
		way := t.Place.Origin.Sub(camera.Eye)
		span := t.span()
		reach := min(span*camera.Focal/leastThingPixels, farthest)
		// The sphere is large enough to hold its shadow too.
		if way.Dot(way) < reach*reach && camera.Sees(t.Place.Origin, 2*span) {
			s.addThing(t, span*camera.Focal/way.Len())
		}
	}
	s.objects.Level = 0
}

func (s *scene) addThing(t *Thing, pixels float32) {
	f := s.frame
	b := &s.builder
	shape := t.Shape
	sunlight := f.Land.sunlight(t.Place.Origin)
	if shape.Shadow != model.RoomShadow && under(b.rooms, t.Place.Origin) {
		sunlight = -1
	}
	if t.prop != nil {
		sunlight = f.Land.sunlightOn(t.prop)
	}
	if pixels > shadowPixels && !t.Shadowless {
		s.addPatches(t)
	}

	place := t.swayed(f.Seconds)
	if grown := (pixels - leastThingPixels) / growingPixels; grown < 1 {
		place.Y = place.Y.Scale(grown)
	}
	// A large model has more in it, and so needs more pixels to be worth its finer meshes.
	bulk := max(shape.Radius/1.7, 1)
	mesh := shape.Meshes[f.detail(pixels/bulk, 60, 20)]
	s.objects.Sunlight = sunlight
	s.objects.Level = softLight
	if shape.Tree || t.prop != nil { // it must match the scenery
		s.objects.Level = 0
	}
	switch {
	case shape.Art != nil:
		b.addArt(&s.objects, f, t, &place)
	case t.Gait == nil:
		b.points = mesh.AppendPlaced(b.points[:0], &place)
		s.objects.Add(b.points, f.coloursOf(mesh), mesh.Indices)
	default:
		b.points = mesh.AppendWalking(b.points[:0], t.Gait, place)
		s.objects.Add(b.points, b.tinted(mesh.Colours, wound, 0.6*t.Gait.Hurt()), mesh.Indices)
	}

	if shape.Inside != nil && pixels > insidePixels {
		s.objects.Sunlight = -1
		b.points = shape.Inside.AppendPlaced(b.points[:0], &place)
		s.objects.Add(b.points, f.coloursOf(shape.Inside), shape.Inside.Indices)
	}
	if shape.Fire.Glow > 0 {
		s.addFire(t, pixels)
	}
	if t.Pile {
		s.addGleam(t.Place.Origin)
	}
}

// addGleam puts a halo round a pile, and a spark over it that shows above the grass.
func (s *scene) addGleam(foot terrain.Vec3) {
	f := s.frame
	pulse := float32(math.Sin(3*f.Seconds + float64(foot.X)))
	halo := foot.Add(terrain.Vec3{Y: 0.15})
	spark := foot.Add(terrain.Vec3{Y: 0.6 + 0.04*pulse})
	s.builder.addGlow(&s.glows, &f.Camera, Glow{From: halo, To: halo, Radius: 0.5, Colour: pileGlow.Scale(0.8 + 0.2*pulse)})
	s.builder.addGlow(&s.glows, &f.Camera, Glow{From: spark, To: spark, Radius: 0.065, Colour: pileGlow.Scale(6)})
}

// tinted returns colours that are a share of the way to another. They last until the builder's next use.
func (b *builder) tinted(colours []geometry.Colour, towards geometry.Colour, share float32) []geometry.Colour {
	if share == 0 {
		return colours
	}
	b.colours = b.colours[:0]
	for _, c := range colours {
		b.colours = append(b.colours, c.Lerp(towards, share))
	}
	return b.colours
}

// addFire adds a thing's flame, its halo and its smoke.
func (s *scene) addFire(t *Thing, pixels float32) {
	f := s.frame
	b := &s.builder
	fire := &t.Shape.Fire
	at := t.Place.Apply(fire.At)
	clock := f.Seconds + float64(at.X+at.Z) // so that no two flicker together
	flicker := flicker(at, f.Seconds)
	if fire.Flame > 0 {
		place := model.Placed(at, 2.5*clock, fire.Flame*t.Size)
		place.Y = place.Y.Scale(flicker)
		place.Y.X += 0.06 * fire.Flame * float32(math.Sin(6.1*clock))
		b.addMesh(&s.objects, b.flame, &place)
	}
	middle := at.Add(terrain.Vec3{Y: 0.35 * fire.Flame * t.Size})
	b.addGlow(&s.glows, &f.Camera, Glow{From: middle, To: middle, Radius: fire.Glow * t.Size, Colour: fireGlow.Scale(flicker)})

	if fire.Flame > 0 && pixels > insidePixels {
		s.addSparks(middle, fire.Flame*t.Size, clock)
	}

	const puffs, puffSeconds = 5, 3.5
	for n := 0; n < puffs && fire.Smoke > 0 && pixels > shadowPixels; n++ {
		_, age := math.Modf(clock/puffSeconds + float64(n)/puffs)
		risen := float32(age)
		drift := terrain.Vec3{X: 0.5 * risen * risen, Y: fire.Smoke*t.Size + 1.8*risen, Z: 0.08 * float32(math.Sin(7*age+float64(n)))}
		puff := t.Place.Origin.Add(drift)
		thickness := min(6*risen, 1) * (1 - risen)
		colour := smoke.Scale(thickness * (1 - 0.6*f.Daylight.lamps))
		b.addGlow(&s.glows, &f.Camera, Glow{From: puff, To: puff, Radius: 0.16 + 0.4*risen, Colour: colour})
	}
}

// Chip is a small piece of something, in flight.
type Chip struct {
	At     terrain.Vec3
	Spin   float64 // radians
	Size   float32
	Colour geometry.Colour
}

func (b *builder) addChips(batch *geometry.Batch, f *Frame) {
	batch.Sunlight = 1
	for _, c := range f.Chips {
		place := model.Placed(c.At, c.Spin, c.Size).Tipped(terrain.Vec3{X: 1}, float32(1.7*c.Spin))
		b.points = b.chip.AppendPlaced(b.points[:0], &place)
		batch.Add(b.points, b.tinted(b.chip.Colours, c.Colour, 1), b.chip.Indices)
	}
}
