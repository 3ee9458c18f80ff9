package render

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const hills = "name = 'Hills'\n[terrain]\nseed = 5\nsize = 257\nheight_range = 110.0\n[props]\ntrees = 1\n"

func TestTheSunPassesWhereItStandsInAWorldWithNoDay(t *testing.T) {
	want := terrain.Vec3{X: -1, Y: 0.78, Z: 1}.Unit()
	if got := DaylightAt(world.UsualHour).light; got.Sub(want).Len() > 1e-5 {
		t.Errorf("the light is from %v, not %v", got, want)
	}
	if dawn, dusk := DaylightAt(5.5).light, DaylightAt(18.5).light; dawn.X < 0.8 || dusk.X > -0.8 {
		t.Errorf("it rises towards %v and sets towards %v", dawn, dusk)
	}
}

func TestTheLightNeverJumps(t *testing.T) {
	const step = 0.002 // hours
	onWall := func(d Daylight) terrain.Vec3 { return d.sunshine.Scale(d.light.X).Add(d.skylight) }
	for hour := 0.0; hour < 24; hour += step {
		if jump := onWall(DaylightAt(hour)).Sub(onWall(DaylightAt(hour + step))).Len(); jump > 0.02 {
			t.Fatalf("at %.3f the light on a wall jumps by %.2f", hour, jump)
		}
	}
}

// The oracle walks towards the sun in small steps.
func TestHillsShadeWhatARayToTheSunCannotLeave(t *testing.T) {
	ground := testenv.Load(t, world.Parse, hills).Ground
	r := newRelief(ground, terrain.Vec3{})
	clearTo := func(from, way terrain.Vec3) bool {
		for p := from.Add(way); p.X > 0 && p.X < 256 && p.Z > 0 && p.Z < 256; p = p.Add(way.Scale(0.5)) {
			if p.Y < ground.Height(p.X, p.Z) {
				return false
			}
		}
		return true
	}
	random := rand.New(rand.NewPCG(1, 1))
	var lit, shaded, wrong int
	for _, hour := range []float64{5.7, 7, 9, 14, 16, 18, 20, 3.5} {
		d := DaylightAt(hour)
		r.face(d.setting)
		for range 400 {
			at := terrain.Vec3{X: float32(30 + random.IntN(196)), Z: float32(30 + random.IntN(196))}
			at.Y = ground.Height(at.X, at.Z)
			switch sunlight := r.sunlight(at, d.climb); {
			case sunlight > 0 && sunlight < 1:
			case !clearTo(at, skyPath.at(1.3)) || !clearTo(at, skyPath.at(1.8)): // under a cliff, which is taken to shade it all day
			case (sunlight == 1) != clearTo(at, d.disc):
				wrong++
			case sunlight == 1:
				lit++
			default:
				shaded++
			}
		}
	}
	if wrong > 20 || lit < 600 || shaded < 600 {
		t.Errorf("%d points are rightly lit, %d rightly shaded and %d wrong", lit, shaded, wrong)
	}
}

func TestQuarterTurnsIsNearTheTrueAngle(t *testing.T) {
	for degrees := range 91 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		if got := 90 * quarterTurns(float32(sin), float32(cos)); math.Abs(float64(got)-float64(degrees)) > 0.33 {
			t.Errorf("%d degrees came out as %g", degrees, got)
		}
	}
}

func TestAFelledTreeTakesOnlyItsOwnGloom(t *testing.T) {
	w := testenv.Load(t, world.Parse, hills)
	land := NewLand(w)
	standing := slices.Clone(land.relief.texels.Pix)
	felled := w.Props[len(w.Props)/2]
	prop := land.Prop(protocol.WildID(felled.X, felled.Z))
	w.Props = slices.Delete(w.Props, len(w.Props)/2, len(w.Props)/2+1)
	without := NewLand(w).relief.texels.Pix

	land.Fell(prop, true)
	land.relight(prop.Place.Origin)
	if got := land.relief.texels.Pix; !bytes.Equal(got, without) || bytes.Equal(got, standing) {
		t.Error("the ground is not as it would be had the tree never grown")
	}
	land.Fell(prop, false)
	land.relight(prop.Place.Origin)
	if !bytes.Equal(land.relief.texels.Pix, standing) {
		t.Error("the ground is not as it was, after the tree has grown back")
	}
}
