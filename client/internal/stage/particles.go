package stage

import (
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/render"
	"ridgeline/terrain"
)

// maxParticles is enough for a crowd of woodcutters.
const maxParticles = 600

// particles are the chips, leaves, dust and sparks in the air.
type particles []particle

type particle struct {
	at, velocity  terrain.Vec3
	gravity, drag float32
	size          float32
	colour        geometry.Colour
	age, lasts    float32 // seconds
	soft          bool    // it is drawn as light, and not as a solid
}

// scatter returns a vector that is within ±1 each way.
func scatter(r *rand.Rand) terrain.Vec3 {
	return terrain.Vec3{X: 2*r.Float32() - 1, Y: 2*r.Float32() - 1, Z: 2*r.Float32() - 1}
}

func (ps *particles) add(p particle) {
	if len(*ps) < maxParticles {
		*ps = append(*ps, p)
	}
}

// chips throws pieces out from a point.
func (ps *particles) chips(r *rand.Rand, at, out terrain.Vec3, count int, colour geometry.Colour) {
	for range count {
		ps.add(particle{
			at:       at,
			velocity: out.Scale(0.8).Add(scatter(r).Scale(1.7)).Add(terrain.Vec3{Y: 1.9}),
			gravity:  9.8,
			size:     0.035 + 0.04*r.Float32(),
			colour:   colour.Scale(0.8 + 0.2*r.Float32()),
			lasts:    0.7 + 0.3*r.Float32(),
		})
	}
}

// leaves lets some flutter down from round a point.
func (ps *particles) leaves(r *rand.Rand, at terrain.Vec3, colour geometry.Colour) {
	for range 10 {
		ps.add(particle{
			at:       at.Add(scatter(r).Scale(0.7)),
			velocity: scatter(r).Scale(2.5),
			gravity:  3,
			drag:     2.5,
			size:     0.09,
			colour:   colour,
			lasts:    1.6 + r.Float32(),
		})
	}
}

// dust raises a ring of it round a foot.
func (ps *particles) dust(r *rand.Rand, foot terrain.Vec3, radius float32) {
	count := 8 + int(5*radius)
	for n := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / float64(count))
		out := terrain.Vec3{X: float32(sin), Y: 0.25 * r.Float32(), Z: float32(cos)}
		ps.add(particle{
			at:       foot.Add(out.Scale(0.75 * radius)).Add(terrain.Vec3{Y: 0.15}),
			velocity: out.Scale(1.4),
			gravity:  -0.9,
			drag:     2.5,
			size:     0.4 + 0.2*radius,
			colour:   geometry.Colour{X: 0.5, Y: 0.43, Z: 0.32},
			lasts:    0.8 + 0.5*r.Float32(),
			soft:     true,
		})
	}
}

// sparkle sends golden lights up round someone.
func (ps *particles) sparkle(r *rand.Rand, feet terrain.Vec3) {
	for n := range 28 {
		sin, cos := math.Sincos(2.4 * float64(n))
		out := terrain.Vec3{X: float32(sin), Z: float32(cos)}
		ps.add(particle{
			at:       feet.Add(out.Scale(0.7)).Add(terrain.Vec3{Y: 0.3 + r.Float32()}),
			velocity: out.Scale(0.6).Add(terrain.Vec3{Y: 0.4 + r.Float32()}),
			drag:     0.6,
			size:     0.045,
			colour:   geometry.Colour{X: 2.6, Y: 2, Z: 0.7},
			lasts:    1 + 0.8*r.Float32(),
			soft:     true,
		})
	}
}

func (ps *particles) advance(seconds float32) {
	*ps = slices.DeleteFunc(*ps, func(p particle) bool { return p.age+seconds >= p.lasts })
	for i := range *ps {
		p := &(*ps)[i]
		p.age += seconds
		p.velocity.Y -= p.gravity * seconds
		p.velocity = p.velocity.Scale(1 - p.drag*seconds)
		p.at = p.at.Add(p.velocity.Scale(seconds))
	}
}

func (ps *particles) addTo(f *render.Frame) {
	f.Chips = f.Chips[:0]
	for _, p := range *ps {
		left := 1 - p.age/p.lasts
		if p.soft {
			f.Glows = append(f.Glows, render.Glow{From: p.at, To: p.at, Radius: p.size * (1.5 - left), Colour: p.colour.Scale(left)})
			continue
		}
		spin := float64(7*p.age + 50*p.lasts)
		f.Chips = append(f.Chips, render.Chip{At: p.at, Spin: spin, Size: p.size * min(4*left, 1), Colour: p.colour})
	}
}
