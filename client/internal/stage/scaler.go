package stage

import (
	"math"

	"ridgeline/client/internal/render"
)

const (
	// scalerWindow is the seconds over which the frame rate is judged.
	scalerWindow = 0.6
	scaleStep    = 1.12
	// firstPatience is how many good windows pass before a larger scale is tried.
	// Vsync hides how much time is to spare, so trying is the only way to know.
	firstPatience, mostPatience = 3, 96
)

// scaler picks the size of the scene that holds a preset's frame rate.
type scaler struct {
	quality render.Quality
	scale   float64

	seconds, longest float64 // in this window
	frames           int
	good, patience   int // windows
	trying           bool
}

func newScaler(q render.Quality) scaler {
	return scaler{quality: q, scale: q.Scale, patience: firstPatience}
}

// observe takes how long a frame took.
func (s *scaler) observe(seconds float64) {
	s.seconds, s.longest, s.frames = s.seconds+seconds, max(s.longest, seconds), s.frames+1
	if s.seconds-s.longest < scalerWindow { // one hitch is not a frame rate
		return
	}
	share := float64(s.frames-1) / (s.seconds - s.longest) / s.quality.FramesPerSecond
	s.seconds, s.longest, s.frames = 0, 0, 0
	tried := s.trying
	s.trying = false
	if share < 1 {
		if tried {
			s.patience = min(2*s.patience, mostPatience)
		}
		// The cost goes with the number of pixels.
		s.scale, s.good = max(s.scale*min(math.Sqrt(share), 1/scaleStep), s.quality.LeastScale), 0
		return
	}
	if s.good++; tried {
		s.patience = firstPatience
	}
	if s.good >= s.patience && s.scale < s.quality.Scale {
		s.scale, s.good, s.trying = min(s.scale*scaleStep, s.quality.Scale), 0, true
	}
}
