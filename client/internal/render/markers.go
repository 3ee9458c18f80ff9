package render

import (
	"math"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

var (
	healthPackGlow = geometry.Colour{X: 0.05, Y: 0.3, Z: 0.11}
	neutral        = geometry.Colour{X: 0.85, Y: 0.85, Z: 0.85}
)

// TeamColour returns a team's, or grey for none.
func TeamColour(w *world.World, team uint8) geometry.Colour {
	if team == 0 || int(team) > len(w.Teams) {
		return neutral
	}
	c := w.Teams[team-1].Colour
	return geometry.Colour{X: float32(c[0]), Y: float32(c[1]), Z: float32(c[2])}.Scale(1.0 / 255)
}

// addMarkers adds the bases, and what the rules have put in the world.
func (b *builder) addMarkers(objects, glows *geometry.Batch, f *Frame) {
	w := f.Land.World
	place := func(mesh *model.Mesh, at terrain.Vec3, yaw float64, radius float32) {
		if cascades := b.shadowMap.Catching(at, radius); cascades != 0 || f.Camera.Sees(at, radius) {
			t := model.Placed(at, yaw, 1)
			b.points = mesh.AppendPlaced(b.points[:0], &t)
			objects.Sunlight = f.Land.sunlight(at)
			objects.Add(b.points, mesh.Colours, mesh.Indices)
			b.shadowMap.Add(cascades, b.points, mesh.Indices)
		}
	}
	for i, team := range w.Teams {
		const banners = 4
		const beaconMetres = 45
		base := w.Base(i + 1)
		colour := TeamColour(w, uint8(i+1))
		b.addRing(glows, f, base, team.Radius+1, colour)
		b.addGlow(glows, &f.Camera, Glow{
			From:   base.Add(terrain.Vec3{Y: 7}),
			To:     base.Add(terrain.Vec3{Y: beaconMetres}),
			Radius: 0.7,
			Colour: colour.Scale(0.8),
		})
		objects.Level = 1 // cloth lets the light through
		for n := range banners {
			angle := 2 * math.Pi * (float64(n) + 0.5) / banners
			place(b.outfit(colour).banner, onRing(w, base, team.Radius+1, angle), angle+math.Pi/2, 5)
		}
		objects.Level = 0
	}
	for _, m := range f.Markers {
		switch {
		case !m.Present:
		case m.Kind == protocol.Pack:
			at := m.At.Add(terrain.Vec3{Y: 0.7 + 0.06*float32(math.Sin(2*f.Seconds))})
			place(b.healthPack, at, 1.4*f.Seconds, 1)
			b.addGlow(glows, &f.Camera, Glow{From: at, To: at, Radius: 0.55, Colour: healthPackGlow})
		case m.Kind == protocol.Zone:
			b.addRing(glows, f, m.At, m.Radius, TeamColour(w, m.Team))
		}
	}
}

// onRing follows the ground, unless the ring is indoors.
func onRing(w *world.World, centre terrain.Vec3, radius float32, angle float64) terrain.Vec3 {
	sin, cos := math.Sincos(angle)
	p := centre.Add(terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(radius))
	if !w.Site.Indoors(centre) {
		p.Y = w.Top(p.X, p.Z)
	}
	return p
}

func (b *builder) addRing(glows *geometry.Batch, f *Frame, centre terrain.Vec3, radius float32, colour geometry.Colour) {
	if !f.Camera.Sees(centre, 2*radius) {
		return
	}
	const pieces = 36
	at := func(i int) terrain.Vec3 {
		return onRing(f.Land.World, centre, radius, 2*math.Pi*float64(i)/pieces).Add(terrain.Vec3{Y: 0.22})
	}
	for i := range pieces {
		b.addGlow(glows, &f.Camera, Glow{From: at(i), To: at(i + 1), Radius: 0.09, Colour: colour.Scale(1.3)})
	}
}
