package app

import (
	"fmt"
	"math"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/movement"
)

const (
	margin        = 14
	helpTime      = 15 * time.Second
	nameMetres    = 80
	controlsHelp  = "W A S D  move      Mouse  look      Space  jump      C  crouch      Esc  menu"
	compassPoints = 8
)

var compass = [compassPoints]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}

func (p *play) drawHUD(c *gui.Canvas) {
	p.drawNames(c)
	self, stats, screen := p.session.Self(), p.session.Stats(), c.Bounds
	heading := compass[int(math.Round(self.Yaw.Radians()/(2*math.Pi)*compassPoints)+compassPoints)%compassPoints]
	card(c, margin, gui.Left, self.Name, p.world.Name+" · "+p.server.Name)
	card(c, screen.W-margin, gui.Right,
		fmt.Sprintf("%s   x %.0f   z %.0f", heading, self.Feet.X, self.Feet.Z),
		fmt.Sprintf("%d nearby · %d ms", len(p.others), stats.RoundTrip.Milliseconds()))

	if cause := p.session.Reconnecting(); cause != nil {
		pill(c, screen.W/2, screen.H/4, "Reconnecting…", gui.Title)
		pill(c, screen.W/2, screen.H/4+44, sentence(cause), gui.Problem)
	} else if p.pause == nil {
		dot := gui.Rect{X: screen.W / 2, Y: screen.H / 2}
		c.Fill(dot.Inset(-3, -3), 3, gui.Shade)
		c.Fill(dot.Inset(-2, -2), 2, gui.Ink)
	}
	if p.pause != nil || p.app.now.Sub(p.enteredAt) < helpTime {
		pill(c, screen.W/2, screen.H-margin-16, controlsHelp, gui.Body)
	}
}

// drawNames labels those whose heads are in plain sight. The client knows of a
// few more, who are about to be.
func (p *play) drawNames(c *gui.Canvas) {
	camera := &p.frame.Camera
	perPixel := c.Bounds.H / float32(camera.Height)
	for _, other := range p.others {
		head := other.Feet
		head.Y += movement.EyeHeight(other.Crouched) + 0.15
		if view := camera.View(head); view.Z > 1 && view.Len() < nameMetres && p.world.Ground.Clear(camera.Eye, head) {
			view.Y += 0.1
			x, y, _ := camera.Project(view)
			pill(c, x*perPixel, y*perPixel-14, other.Name, gui.Style{Size: 12, Bold: true, Colour: gui.Ink})
		}
	}
}

// card draws two lines at the top of the screen, starting or ending at x.
func card(c *gui.Canvas, x float32, align gui.Align, heading, detail string) {
	const padding = 12
	r := gui.Rect{X: x, Y: margin, W: max(c.Width(heading, gui.Strong), c.Width(detail, gui.Caption)) + 2*padding, H: 54}
	if align == gui.Right {
		r.X -= r.W
	}
	c.Fill(r, 8, gui.Shade)
	line := gui.Rect{X: r.X + padding, Y: r.Y + 7, W: r.W - 2*padding, H: 20}
	c.Text(line, heading, gui.Strong.Aligned(align))
	line.Y += line.H
	c.Text(line, detail, gui.Style{Size: gui.Caption.Size, Colour: gui.Ink, Align: align})
}

// pill draws a line of text centred on a point.
func pill(c *gui.Canvas, x, y float32, text string, style gui.Style) {
	r := gui.Rect{X: x, Y: y}.Inset(-min(c.Width(text, style), c.Bounds.W-4*margin)/2, -style.LineHeight()/2)
	c.Fill(r.Inset(-0.7*style.Size, -0.2*style.Size), style.Size, gui.Shade)
	c.Text(r, text, style)
}
