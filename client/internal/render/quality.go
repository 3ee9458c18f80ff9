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
}

// Qualities are the presets, from the lowest up.
var Qualities = [...]Quality{
	{
		Name:            "low",
		PixelError:      2,
		Scale:           1.0 / 3,
		LeastScale:      0.25,
		FramesPerSecond: 30,
		propMetres:      260,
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
	},
}
