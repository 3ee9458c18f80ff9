package stage

import (
	"image"
	"math"
	"testing"

	"ridgeline/client/internal/render"
)

func TestTheScaleHoldsTheFrameRateAndComesBack(t *testing.T) {
	s := newScaler(render.Qualities[1])
	// play returns the share of frames that were too slow, under vsync at 60 Hz.
	play := func(fullSizeSeconds float64, frames int) (slow float64) {
		for range frames {
			seconds := max(fullSizeSeconds*s.scale*s.scale, 1.0/60)
			s.observe(seconds)
			if seconds > 1/s.quality.FramesPerSecond {
				slow++
			}
		}
		return slow / float64(frames)
	}
	s.observe(3)
	play(0.01, 200)
	if s.scale != 1 {
		t.Errorf("one hitch took the scale to %g", s.scale)
	}
	play(0.05, 200)
	if slow := play(0.05, 10000); slow > 0.03 || s.scale < 0.52 {
		t.Errorf("on a slow machine, %g of frames are slow at scale %g", slow, s.scale)
	}
	play(0.01, 6000)
	if s.scale != 1 {
		t.Errorf("with the load gone, the scale stays at %g", s.scale)
	}
	play(9, 50)
	if s.scale != s.quality.LeastScale {
		t.Errorf("on a hopeless machine the scale is %g", s.scale)
	}
}

// playOn shows frames on a display with vsync, and returns the last one's rate and the
// share of them that were drawn at less than the preset's scale.
func playOn(s *scaler, hertz, fullSizeSeconds float64, frames int) (rate, shrunk float64) {
	for range frames {
		share := s.scale / s.quality.Scale
		rate = hertz / math.Ceil(fullSizeSeconds*share*share*hertz)
		s.observe(1 / rate)
		if share < 1 {
			shrunk++
		}
	}
	return rate, shrunk / float64(frames)
}

func TestADisplayThatIsHeldBackKeepsTheWholePicture(t *testing.T) {
	for _, quality := range render.Qualities {
		for _, hertz := range []float64{24, 29.97, 30, 48} {
			s := newScaler(quality)
			if _, shrunk := playOn(&s, hertz, 0.005, 10000); shrunk > 0.03 {
				t.Errorf("%s at %g Hz: %g of the frames were shrunk", quality.Name, hertz, shrunk)
			}
		}
	}
}

func TestTheScaleFollowsPowerSavingAsItComesAndGoes(t *testing.T) {
	s := newScaler(render.Qualities[1])
	playOn(&s, 60, 0.032, 200) // the first step down leaves this at 30 frames a second
	if rate, _ := playOn(&s, 60, 0.032, 20); rate != 60 {
		t.Errorf("a slow GPU was taken for a slow display: %g frames a second at scale %g", rate, s.scale)
	}
	playOn(&s, 30, 0.032, 6000)
	if s.scale != 1 {
		t.Errorf("held to 30 Hz, the scale is %g", s.scale)
	}
	playOn(&s, 30, 0.06, 100)
	if s.scale > 0.85 || s.scale < 0.6 {
		t.Errorf("held to 30 Hz under a load, the scale is %g", s.scale)
	}
	playOn(&s, 60, 0.01, 6000)
	playOn(&s, 60, 0.03, 100)
	if s.target != s.quality.FramesPerSecond || s.scale == 1 {
		t.Errorf("back at 60 Hz under a load, it aims for %g at scale %g", s.target, s.scale)
	}
}

func TestTheSceneHasACeiling(t *testing.T) {
	s := newScaler(render.Qualities[2])
	for _, c := range []struct {
		window  image.Point
		gpuSide int
		want    image.Point
	}{
		{image.Pt(1920, 1080), 16384, image.Pt(2880, 1620)},
		{image.Pt(5120, 2880), 16384, image.Pt(4096, 2304)},
		{image.Pt(2880, 5120), 16384, image.Pt(2304, 4096)},
		{image.Pt(2048, 1024), 2048, image.Pt(2048, 1024)},
	} {
		if got := s.sceneSize(c.window, c.gpuSide); got != c.want {
			t.Errorf("%v with a limit of %d: got %v; want %v", c.window, c.gpuSide, got, c.want)
		}
	}
}
