package app

import (
	"slices"
	"time"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

const (
	hitTime  = 350 * time.Millisecond
	hurtTime = 1500 * time.Millisecond
)

// reticle is the drawing round the crosshair: that a shot has landed, and which way a hit
// came from.
type reticle struct {
	now     time.Time
	yaw     movement.Angle
	flashes []flash
	painted int
}

type flash struct {
	protocol.Cue
	at    time.Time
	lasts time.Duration
}

func (r *reticle) show(cue protocol.Cue, lasts time.Duration) {
	const most = 16
	dropped := max(len(r.flashes)-most, 0)
	r.flashes = append(r.flashes[dropped:], flash{cue, r.now, lasts})
}

func (r *reticle) update(now time.Time, yaw movement.Angle) {
	r.now = now
	r.yaw = yaw
	r.flashes = slices.DeleteFunc(r.flashes, func(f flash) bool { return now.Sub(f.at) > f.lasts })
}

func (r *reticle) Changed() bool { return len(r.flashes)+r.painted > 0 }

func (r *reticle) Paint(c *paint.Canvas, area paint.Rect) {
	r.painted = len(r.flashes)
	for _, f := range r.flashes {
		left := min(2*(1-float32(r.now.Sub(f.at))/float32(f.lasts)), 1)
		centre := area.Centre()
		switch f.Kind {
		case protocol.CueHurt:
			bearing := f.Yaw - r.yaw
			x, z := bearing.Heading()
			reach := min(area.W, area.H) / 2
			at := paint.Point{X: centre.X + x*reach, Y: centre.Y + z*reach}
			c.Sprite(c.Skin.Parts["hurt"], at, 150, bearing.Radians(), paint.Faded(paint.White, left))
		case protocol.CueTagged:
			c.Sprite(c.Skin.Parts["hit"], centre, 56, 0, paint.Faded(c.Skin.Colours["accent"], left))
		default:
			c.Sprite(c.Skin.Parts["hit"], centre, 40, 0, paint.Faded(paint.White, left))
		}
	}
}
