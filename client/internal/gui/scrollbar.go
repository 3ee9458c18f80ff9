package gui

import "ridgeline/client/internal/gui/paint"

const (
	scrollBarWidth = 12
	leastThumb     = 24
)

// scrollBar shows which part of something tall is in view, and moves it.
type scrollBar struct {
	track        paint.Rect
	content      float32 // the height of it all
	offset       float32
	grabbedAt    float32 // from the top of the thumb
	beingDragged bool
}

// fitTo puts the bar down the right of a view.
func (s *scrollBar) fitTo(view paint.Rect, content float32) {
	s.track = paint.Rect{X: view.X + view.W - scrollBarWidth, Y: view.Y, W: scrollBarWidth, H: view.H}
	s.content = content
	s.move(0)
}

func (s *scrollBar) travel() float32 { return max(s.content-s.track.H, 0) }

func (s *scrollBar) needed() bool { return s.travel() >= 1 }

// move reports whether there is anything to scroll.
func (s *scrollBar) move(points float32) bool {
	s.offset = min(max(s.offset+points, 0), s.travel())
	return s.needed()
}

// reveal scrolls just far enough to bring a span of the content into view.
func (s *scrollBar) reveal(top, height float32) {
	wanted := min(max(s.offset, top+height-s.track.H), top)
	s.move(wanted - s.offset)
}

func (s *scrollBar) thumb() paint.Rect {
	r := s.track
	r.H = min(max(r.H*r.H/s.content, leastThumb), r.H)
	r.Y += (s.track.H - r.H) * s.offset / s.travel()
	return r
}

func (s *scrollBar) paint(c *paint.Canvas) {
	if s.needed() {
		c.Skinned("scroll-track", s.track)
		c.Skinned("scroll-thumb", s.thumb())
	}
}

// press takes hold of the thumb, which first jumps to a click on the track.
func (s *scrollBar) press(in *Input) bool {
	s.beingDragged = s.needed() && s.track.Holds(in.Pointer)
	if s.beingDragged {
		thumb := s.thumb()
		s.grabbedAt = thumb.H / 2
		if thumb.Holds(in.Pointer) {
			s.grabbedAt = in.Pointer.Y - thumb.Y
		}
	}
	return s.beingDragged
}

func (s *scrollBar) drag(in *Input) {
	if s.beingDragged && s.needed() {
		thumbTop := in.Pointer.Y - s.grabbedAt - s.track.Y
		thumbTravel := max(s.track.H-s.thumb().H, 1)
		s.move(thumbTop/thumbTravel*s.travel() - s.offset)
	}
}
