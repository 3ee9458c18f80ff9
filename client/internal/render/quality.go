package render

// Quality is a graphics preset.
type Quality struct {
	Name string
	// PixelError is how far the drawn ground may stray from the true ground, in
	// pixels of the scene as it is rendered.
	PixelError float32
	// Scale is the scene's size over the window's. It may fall to LeastScale to
	// hold FramesPerSecond.
	Scale, LeastScale float64
	FramesPerSecond   float64

	rich        bool    // finer texture and clouds, and a filtered stretch to the window
	propMetres  float32 // how far away trees are drawn
	grassMetres float32
	moreTufts   int // round each that is near
	// The shadow map's squares are shadowTexels across, and the first covers a radius of shadowMetres, with models
	// at the level of detail shadowDetail.
	shadowTexels, shadowDetail int
	shadowMetres               float32
	fineShadows                bool // a character's is cast by the mesh that is drawn, rather than a coarser one
}

// ShadowRows returns how much taller than the scene the tallest of the renderer's images is.
func (q *Quality) ShadowRows() int { return q.shadowTexels }

// Qualities are the presets, from the lowest up.
var Qualities = [...]Quality{
	{
		Name:            "low",
		PixelError:      2,
		Scale:           0.3,
		LeastScale:      0.25,
		FramesPerSecond: 30,
		propMetres:      260,
		shadowTexels:    142,
		shadowDetail:    1,
		shadowMetres:    5,
	},
	{
		Name:            "medium",
		PixelError:      2,
		Scale:           1,
		LeastScale:      0.45,
		FramesPerSecond: 50,
		rich:            true,
		propMetres:      380,
		grassMetres:     22,
		shadowTexels:    512,
		shadowMetres:    10,
	},
	{
		Name:            "high",
		PixelError:      2,
		Scale:           1.5,
		LeastScale:      0.7,
		FramesPerSecond: 50,
		rich:            true,
		propMetres:      800,
		grassMetres:     34,
		moreTufts:       16,
		shadowTexels:    1024,
		shadowMetres:    15,
		fineShadows:     true,
	},
}
