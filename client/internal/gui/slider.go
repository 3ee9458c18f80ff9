package gui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui/paint"
)

const knobSide = 18

// slider sets a number within a range.
type slider struct {
	box
	value             watch[float64]
	least, most, step float64
	onChange          func()
}

func newSlider(e element) widget {
	const limit = 1e6
	s := &slider{box: box{focusable: true}, value: bind(e, "number", e.scope.Numbers), onChange: e.handler("on-change")}
	s.least = float64(e.Number("min", 0, -limit, limit))
	s.most = float64(e.Number("max", 100, -limit, limit))
	s.step = float64(e.Number("step", 1, 0.001, limit))
	if s.most <= s.least {
		e.FailAt("max", "a slider's max must be above its min")
	}
	return s
}

func (s *slider) sync() bool                                 { return s.value.sync() }
func (*slider) measureWidth(*paint.Canvas) float32           { return usualWidth }
func (*slider) measureHeight(*paint.Canvas, float32) float32 { return knobSide + 10 }
func (*slider) press(*Input) bool                            { return true }

func (s *slider) track() paint.Rect { return s.inner().Inset(knobSide/2, s.inner().H/2-3) }

func (s *slider) paint(c *paint.Canvas) {
	r := s.track()
	c.Skinned("track", r)
	share := (s.value.seen - s.least) / (s.most - s.least)
	r.W *= float32(min(max(share, 0), 1))
	c.Part(c.Skin.Parts["fill"], r, c.Skin.Colours["accent"])
	c.Skinned("knob", paint.Around(paint.Point{X: r.X + r.W, Y: r.Centre().Y}, knobSide))
	s.ring(c, s.rect)
}

func (s *slider) set(value float64) {
	steps := math.Round((value - s.least) / s.step)
	value = min(max(s.least+steps*s.step, s.least), s.most)
	value = math.Round(value*1000) / 1000
	if value != *s.value.at {
		*s.value.at = value
		call(s.onChange)
	}
}

func (s *slider) drag(in *Input) {
	r := s.track()
	share := float64((in.Pointer.X - r.X) / max(r.W, 1))
	s.set(s.least + share*(s.most-s.least))
}

func (s *slider) key(stroke Stroke) bool {
	switch {
	case stroke.Key == ebiten.KeyHome:
		s.set(s.least)
	case stroke.Key == ebiten.KeyEnd:
		s.set(s.most)
	case sideways(stroke.Key) != 0:
		s.set(*s.value.at + float64(sideways(stroke.Key))*s.step)
	default:
		return false
	}
	return true
}
