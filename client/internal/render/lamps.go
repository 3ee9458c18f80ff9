package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

const (
	// mostLamps is the length of the shaders' list. The lowest preset reads half of it.
	mostLamps = 8
	// lampMetres is how far from the eye a lamp still lights the ground.
	lampMetres = 90
	// lampFadeMetres is how much further off than the last of the nearest the next must be, for that to shine in full.
	// So none goes out at once when another takes its place.
	lampFadeMetres = 6
	// windowsLit is the strength of the lamps at which windows light up.
	windowsLit = 0.35
)

// lamp is a fire, a lantern or a doorway, which lights what is near it.
type lamp struct {
	at       terrain.Vec3
	reach    float32 // metres
	distance float32 // of its light from the eye
}

// lamps is the nearest that may light something in view, in order, and one more.
type lamps struct {
	nearest [mostLamps + 1]lamp
	count   int
}

// gather finds those of the things that are outdoors.
func (l *lamps) gather(f *Frame, rooms []terrain.Box) {
	l.count = 0
	for i := 0; i < len(f.Things) && f.Daylight.lamps > 0; i++ {
		t := &f.Things[i]
		light := &t.Shape.Light
		if light.Reach == 0 || t.Hidden {
			continue
		}
		at := t.Place.Apply(light.At)
		reach := light.Reach * t.Size
		if t.Shape.Fire.Flame > 0 {
			reach *= 0.6 + 0.4*flicker(at, f.Seconds)
		}
		indoors := t.Shape.Shadow != model.RoomShadow && under(rooms, t.Place.Origin)
		if f.Camera.Sees(at, reach) && !indoors {
			l.insert(lamp{at: at, reach: reach, distance: at.Sub(f.Camera.Eye).Len() - light.Reach*t.Size})
		}
	}
}

func (l *lamps) insert(added lamp) {
	l.count = min(l.count+1, len(l.nearest)+1)
	i := l.count - 1
	for ; i > 0 && l.nearest[i-1].distance > added.distance; i-- {
		if i < len(l.nearest) {
			l.nearest[i] = l.nearest[i-1]
		}
	}
	if i < len(l.nearest) {
		l.nearest[i] = added
	}
	l.count = min(l.count, len(l.nearest))
}

// describe fills the shaders' list with the first so many: for each, its offset from the eye, and 1 over the square of its reach.
func (l *lamps) describe(list []float32, most int, camera *geometry.Camera) {
	var limit float32 = lampMetres
	if l.count > most {
		limit = min(limit, l.nearest[most].distance)
	}
	for i := range mostLamps {
		entry := [4]float32{0, -terrain.MaxExtent, 0, 1} // out of reach of everything
		if i < min(l.count, most) {
			one := &l.nearest[i]
			offset := one.at.Sub(camera.Eye)
			reach := max(one.reach*smoothstep((limit-one.distance)/lampFadeMetres), 0.01)
			entry = [4]float32{offset.X, offset.Y, offset.Z, 1 / (reach * reach)}
		}
		copy(list[4*i:], entry[:])
	}
}

// flicker returns the size of a flame, which is about 1. No two flicker together.
func flicker(at terrain.Vec3, seconds float64) float32 {
	clock := seconds + float64(at.X+at.Z)
	return float32(1 + 0.07*math.Sin(11*clock) + 0.06*math.Sin(17.3*clock))
}

// addSparks adds those that rise from a flame of some height, and show after dark.
func (s *scene) addSparks(from terrain.Vec3, flame float32, clock float64) {
	const sparks, sparkSeconds = 9, 1.9
	f := s.frame
	for n := 0; n < sparks && f.Daylight.lamps > 0; n++ {
		round, age := math.Modf(clock/sparkSeconds + float64(n)/sparks)
		dice := scramble(uint32(round)*sparks + uint32(n))
		way := terrain.Vec3{X: float32(dice&255)/200 - 0.5, Y: 1.6 + float32(dice>>8&255)/200, Z: float32(dice>>16&255)/255 - 0.5}
		at := from.Add(way.Scale(flame * float32(age)))
		colour := fireGlow.Scale(7 * f.Daylight.lamps * float32(1-age))
		s.builder.addGlow(&s.glows, &f.Camera, Glow{From: at, To: at, Radius: 0.022, Colour: colour})
	}
}

// coloursOf returns a mesh's colours at the frame's hour.
func (f *Frame) coloursOf(mesh *model.Mesh) []geometry.Colour {
	if mesh.AtNight != nil && f.Daylight.lamps > windowsLit {
		return mesh.AtNight
	}
	return mesh.Colours
}
