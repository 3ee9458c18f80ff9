package viewer

import (
	"math"
	"slices"
	"time"

	"ridgeline/client/internal/geometry"
	"ridgeline/terrain"
)

const (
	warmUpFrames = 5
	benchFrames  = 90
)

// Figures are the medians over a benchmark's frames.
type Figures struct {
	FPS        float64 `json:"fps"`
	GeometryMs float64 `json:"geometry_ms"` // cull, skin, transform and submit
	Triangles  int     `json:"triangles"`
	// TrianglesFullDetail is the same views with no levels of detail.
	TrianglesFullDetail int `json:"triangles_full_detail"`
	DrawCalls           int `json:"draw_calls"`
}

// benchCamera circles the middle of the map once, 3 m above the ground. Given a
// camera, it turns round once on that spot.
func (c *Config) benchCamera(frame int) Camera {
	w := c.World
	angle := 2 * math.Pi * float64(frame) / benchFrames
	if c.Camera != nil {
		return Camera{c.Camera.Eye, c.Camera.Yaw + angle, c.Camera.Pitch}
	}
	_, corner := w.Ground.Bounds()
	sin, cos := math.Sincos(angle)
	eye := terrain.Vec3{X: corner.X * float32(0.5+0.25*sin), Z: corner.Z * float32(0.5-0.25*cos)}
	eye.Y = w.Top(eye.X, eye.Z) + 3
	yaw := angle + 0.65*math.Pi
	const lookMetres = 20 // into the characters, which keeps them all on screen
	ahead := eye.Add(terrain.Vec3{X: float32(math.Sin(yaw)), Z: float32(-math.Cos(yaw))}.Scale(lookMetres))
	return Camera{Eye: eye, Yaw: yaw, Pitch: math.Atan2(float64(w.Top(ahead.X, ahead.Z)-eye.Y), lookMetres)}
}

type bench struct {
	last                 time.Time
	frame, geometry      []time.Duration
	triangles, drawCalls []int
}

// record notes a frame, and reports whether it was the last.
func (b *bench) record(v *viewer) bool {
	if v.frames > warmUpFrames {
		b.frame = append(b.frame, v.Now.Sub(b.last))
		b.geometry = append(b.geometry, v.Geometry)
		b.triangles = append(b.triangles, v.Renderer.Triangles)
		b.drawCalls = append(b.drawCalls, v.DrawCalls())
	}
	b.last = v.Now
	return len(b.frame) == benchFrames
}

// figures flies the path again, undrawn, to count the triangles at full detail.
func (b *bench) figures(v *viewer) Figures {
	var full []int
	for frame := range benchFrames {
		c := v.config.benchCamera(warmUpFrames + 1 + frame)
		f := &v.Frame
		f.Camera = geometry.NewCamera(c.Eye, c.Yaw, c.Pitch, float64(f.Camera.FovY), f.Camera.Width, f.Camera.Height)
		v.extras.anchor = c
		v.extras.advance()
		full = append(full, v.Renderer.FullDetailTriangles(*f))
	}
	return Figures{
		FPS:                 math.Round(10/median(b.frame).Seconds()) / 10,
		GeometryMs:          math.Round(median(b.geometry).Seconds()*1e5) / 100,
		Triangles:           median(b.triangles),
		TrianglesFullDetail: median(full),
		DrawCalls:           median(b.drawCalls),
	}
}

func median[T int | time.Duration](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
