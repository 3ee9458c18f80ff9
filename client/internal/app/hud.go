package app

import (
	"fmt"
	"math"
	"time"

	"ridgeline/client/internal/gui"
)

const (
	margin       = 14
	helpTime     = 15 * time.Second
	hudInterval  = 200 * time.Millisecond
	controlsHelp = "W A S D  move      Mouse  look      Space  jump      C  crouch      V  view      Esc  menu"
	moreHelp     = "F3  statistics      F4  wireframe      F5  graphics      F6  sound      F12  screenshot"
)

var compass = [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}

// hud is the text on screen. It is formatted only when what it says changes.
type hud struct {
	refreshAt            time.Time
	shown                readings
	server, place, links string
}

type readings struct{ heading, x, z, nearby, ping, jitter, delay, bytes int }

func (p *play) refreshHUD() {
	h, self, stats := &p.hud, p.session.Self(), p.session.Stats()
	now := readings{
		heading: int(math.Round(self.Yaw.Radians()/(2*math.Pi)*float64(len(compass)))) & (len(compass) - 1),
		x:       int(self.Feet.X + 0.5), z: int(self.Feet.Z + 0.5), nearby: len(p.others), bytes: stats.BytesPerSecond,
		ping: int(stats.RoundTrip.Milliseconds()), jitter: int(stats.Jitter.Milliseconds()), delay: int(stats.Delay.Milliseconds()),
	}
	if now == h.shown || p.app.Now.Before(h.refreshAt) {
		return
	}
	h.shown, h.refreshAt = now, p.app.Now.Add(hudInterval)
	h.server = p.world.Name + " · " + p.server.Name
	h.place = fmt.Sprintf("%s   x %d   z %d", compass[now.heading], now.x, now.z)
	h.links = fmt.Sprintf("%d nearby · %d ms", now.nearby, now.ping)
	p.app.SetNetwork(fmt.Sprintf("%d ms round trip · %d ms jitter · %d ms delay · %d B/s", now.ping, now.jitter, now.delay, now.bytes))
}

func (p *play) drawHUD(c *gui.Canvas) {
	p.refreshHUD()
	p.app.DrawNames(p.others)
	screen := c.Bounds
	c.Card(margin, margin, gui.Left, p.session.Self().Name, p.hud.server)
	c.Card(screen.W-margin, margin, gui.Right, p.hud.place, p.hud.links)

	if cause := p.session.Reconnecting(); cause != nil {
		c.Pill(screen.W/2, screen.H/4, "Reconnecting…", gui.Title)
		c.Pill(screen.W/2, screen.H/4+44, sentence(cause), gui.Body)
	} else if p.pause == nil {
		dot := gui.Rect{X: screen.W / 2, Y: screen.H / 2}
		c.Fill(dot.Inset(-3, -3), 3, gui.Shade)
		c.Fill(dot.Inset(-2, -2), 2, gui.Ink)
	}
	if p.pause != nil || p.app.Now.Sub(p.enteredAt) < helpTime {
		c.Pill(screen.W/2, screen.H-margin-16, controlsHelp, gui.Body)
	}
	if p.pause != nil {
		c.Pill(screen.W/2, screen.H-margin-50, moreHelp, gui.Body)
	}
}
