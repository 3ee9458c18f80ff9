package stage

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
)

const (
	refreshInterval = 250 * time.Millisecond
	noticeTime      = 4 * time.Second
)

type overlay struct {
	shown     bool
	lines     [4]string
	refreshAt time.Time

	notice      string
	noticeUntil time.Time
}

// Announce shows a line for a few seconds.
func (s *Stage) Announce(text string) {
	s.overlay.notice, s.overlay.noticeUntil = text, s.Now.Add(noticeTime)
}

// SetNetwork sets the debug overlay's last line.
func (s *Stage) SetNetwork(line string) { s.overlay.lines[3] = line }

func (s *Stage) drawOverlay() {
	o, c := &s.overlay, s.Canvas
	if s.Now.Before(o.noticeUntil) {
		c.Pill(c.Bounds.W/2, 96, o.notice, gui.Body)
	}
	if !o.shown {
		return
	}
	if s.Now.After(o.refreshAt) {
		o.refreshAt = s.Now.Add(refreshInterval)
		o.lines[0] = fmt.Sprintf("%.0f fps · %.1f ms geometry", ebiten.ActualFPS(), s.Geometry.Seconds()*1000)
		o.lines[1] = fmt.Sprintf("%d triangles · %d draw calls", s.Renderer.Triangles, s.DrawCalls())
		o.lines[2] = fmt.Sprintf("%s quality · %dx%d", s.Frame.Quality.Name, s.Frame.Camera.Width, s.Frame.Camera.Height)
	}
	c.Card(14, 78, gui.Left, o.lines[:]...)
}
