package stage

import (
	"image"
	"math"

	"ridgeline/client/internal/render"
)

const (
	// scalerWindow is the seconds over which the frame rate is judged.
	scalerWindow = 0.6
	scaleStep    = 1.12
	// firstPatience is how many good windows pass before a larger scale is tried.
	// Vsync hides how much time is to spare, so trying is the only way to know.
	firstPatience = 3
	mostPatience  = 96
	// rateNoise is the factor within which two frame rates count as the same.
	rateNoise = 1.1
	// slowestDisplay is below any rate that a display is held to, in frames a second.
	slowestDisplay = 20
	// maxSceneSide bounds the scene's memory. The engine rounds images up to a power of
	// two, so one pixel more would double it.
	maxSceneSide = 4096
)

// scaler picks the size of the scene that holds a preset's frame rate.
type scaler struct {
	quality render.Quality
	scale   float64
	// target is the preset's frame rate, or less while something other than the scene's
	// size holds the rate down, such as a display that is saving power.
	target float64

	seconds, longest float64 // in this window
	frames           int
	good, patience   int // windows
	trying           bool

	// The last step down that raised the rate, or else where the steps began.
	usefulScale, usefulRate float64
}

func newScaler(q render.Quality) scaler {
	return scaler{quality: q, scale: q.Scale, target: q.FramesPerSecond, patience: firstPatience}
}

// sceneSize returns the scene's size for a window, given the largest side that the
// GPU takes. In a very large window the whole range of scales shrinks.
func (s *scaler) sceneSize(window image.Point, gpuSide int) image.Point {
	fullSide := float64(max(window.X, window.Y)) * s.quality.Scale
	scale := s.scale * min(float64(min(gpuSide, maxSceneSide))/fullSide, 1)
	width := int(float64(window.X) * scale)
	height := int(float64(window.Y) * scale)
	return image.Pt(max(width, 1), max(height, 1))
}

// observe takes how long a frame took.
func (s *scaler) observe(seconds float64) {
	s.seconds += seconds
	s.longest = max(s.longest, seconds)
	s.frames++
	if s.seconds-s.longest < scalerWindow { // one hitch is not a frame rate
		return
	}
	rate := float64(s.frames-1) / (s.seconds - s.longest)
	s.seconds = 0
	s.longest = 0
	s.frames = 0

	if rate > s.target*rateNoise*rateNoise { // whatever held it down has let go
		s.target = s.quality.FramesPerSecond
	}
	if rate < s.target {
		s.shrink(rate)
	} else {
		s.grow()
	}
}

// shrink follows a window that was too slow.
func (s *scaler) shrink(rate float64) {
	if s.trying {
		s.patience = min(2*s.patience, mostPatience)
	}
	s.trying = false
	s.good = 0
	if rate > s.usefulRate*rateNoise || rate < s.usefulRate/rateNoise {
		s.usefulScale = s.scale
		s.usefulRate = rate
	}
	// Under vsync the rate rises in jumps, so only the least scale proves that a smaller
	// scene is of no use.
	if s.scale == s.quality.LeastScale && rate > slowestDisplay {
		s.scale = s.usefulScale
		s.target = rate / rateNoise
		return
	}
	step := min(math.Sqrt(rate/s.target), 1/scaleStep) // the cost goes with the number of pixels
	s.scale = max(s.scale*step, s.quality.LeastScale)
}

// grow follows a window that was fast enough.
func (s *scaler) grow() {
	if s.trying {
		s.patience = firstPatience
	}
	s.trying = false
	s.usefulRate = 0
	s.good++
	if s.good >= s.patience && s.scale < s.quality.Scale {
		s.scale = min(s.scale*scaleStep, s.quality.Scale)
		s.good = 0
		s.trying = true
	}
}
