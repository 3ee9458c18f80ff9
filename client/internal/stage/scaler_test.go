package stage

import (
	"testing"

	"ridgeline/client/internal/render"
)

func TestTheScaleHoldsTheFrameRateAndComesBack(t *testing.T) {
	s := newScaler(render.Qualities[1])
	// play returns the share of frames that were too slow, under vsync at 60 Hz.
	play := func(fullSizeSeconds float64, frames int) (slow float64) {
		for range frames {
			seconds := max(fullSizeSeconds*s.scale*s.scale, 1.0/60)
			if s.observe(seconds); seconds > 1/s.quality.FramesPerSecond {
				slow++
			}
		}
		return slow / float64(frames)
	}
	s.observe(3)
	if play(0.01, 200); s.scale != 1 {
		t.Errorf("one hitch took the scale to %g", s.scale)
	}
	play(0.05, 200)
	if slow := play(0.05, 10000); slow > 0.03 || s.scale < 0.52 {
		t.Errorf("on a slow machine, %g of frames are slow at scale %g", slow, s.scale)
	}
	if play(0.01, 6000); s.scale != 1 {
		t.Errorf("with the load gone, the scale stays at %g", s.scale)
	}
	if play(9, 50); s.scale != s.quality.LeastScale {
		t.Errorf("on a hopeless machine the scale is %g", s.scale)
	}
}
