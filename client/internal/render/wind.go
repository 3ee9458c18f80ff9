package render

import (
	"math"

	"ridgeline/client/internal/model"
	"ridgeline/terrain"
)

// How far the wind leans things, in metres for each metre of their height.
const (
	treeLean  = 0.018
	plantLean = 0.06
	grassLean = 0.3
)

// downwind is the way that the wind blows, as the smoke does.
var downwind = terrain.Vec3{X: 0.94, Z: 0.34}

// wind returns its strength at a point, from about -0.5 to 1.5. Gusts roll across the land, with a quicker flutter in them.
func wind(at terrain.Vec3, seconds float64) float32 {
	const gustSeconds, gustMetres = 5.3, 37
	const flutterSeconds, flutterMetres = 1.7, 4.3
	gust := wave(seconds/gustSeconds - float64(at.Dot(downwind))/gustMetres)
	flutter := wave(seconds/flutterSeconds - float64(at.X-0.7*at.Z)/flutterMetres)
	return 0.5 + 0.6*gust + (0.3+0.12*gust)*flutter
}

// wave is near enough to the sine of so many turns, and quicker.
func wave(turns float64) float32 {
	t := float32(turns-math.Floor(turns))*2 - 1
	return 4 * t * (1 - max(t, -t))
}

func leaning(place model.Transform, lean float32, seconds float64) model.Transform {
	place.Y = place.Y.Add(downwind.Scale(lean * place.Y.Y * wind(place.Origin, seconds)))
	return place
}

// swayed returns where a prop is, as the wind bends it.
func (p *Prop) swayed(seconds float64) model.Transform {
	if !p.isTree() {
		return p.Place
	}
	return leaning(p.Place, treeLean, seconds)
}

// swayed returns where a thing is, as the wind bends it.
func (t *Thing) swayed(seconds float64) model.Transform {
	switch {
	case t.Shape.Tree:
		return leaning(t.Place, treeLean, seconds)
	case t.Shape.Sways:
		return leaning(t.Place, plantLean, seconds)
	}
	return t.Place
}
