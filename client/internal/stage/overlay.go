package stage

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/layouts"
)

const (
	refreshInterval = 250 * time.Millisecond
	noticeTime      = 4 * time.Second
)

// overlay is what the stage itself shows, on every screen.
type overlay struct {
	statistics, network, notice, problem string
	refreshAt, noticeUntil               time.Time
	told                                 error // the layout problem that was last shown and logged
}

// StartGUI reads the stage's layouts and those named, once everything that they
// bind is in the Scope. Files in the folder take the place of built-in ones.
func (s *Stage) StartGUI(ctx context.Context, folder string, names []string) (err error) {
	o := &s.overlay
	s.Scope.Flags["statistics.shown"] = &s.Settings.Graphics.Statistics
	s.Scope.Texts["statistics"] = &o.statistics
	s.Scope.Texts["notice"] = &o.notice
	s.Scope.Texts["hint"] = &s.Hint
	s.Scope.Texts["layout-problem"] = &o.problem
	s.Scope.Drawings["names"] = &s.names

	s.UI, err = gui.New(gui.Config{
		Scope:   s.Scope,
		BuiltIn: layouts.Files(),
		Folder:  folder,
		Layouts: append(names, "names.xml", "overlay.xml"),
	})
	if err != nil {
		return err
	}
	s.UI.Open("names.xml")
	s.UI.Open("overlay.xml")
	go s.UI.Watch(ctx)
	return nil
}

// Announce shows a line for a few seconds, and longer if it is long.
func (s *Stage) Announce(text string) {
	const perCharacter = 60 * time.Millisecond
	s.overlay.notice = text
	s.overlay.noticeUntil = s.Now.Add(noticeTime + time.Duration(len(text))*perCharacter)
}

// SetNetwork sets the last line of the statistics.
func (s *Stage) SetNetwork(line string) { s.overlay.network = line }

// ShowsStatistics reports whether the statistics are on screen.
func (s *Stage) ShowsStatistics() bool { return s.Settings.Graphics.Statistics }

func (s *Stage) refreshOverlay() {
	o := &s.overlay
	if s.Now.After(o.noticeUntil) {
		o.notice = ""
	}
	if problem := s.UI.Problems(); !errors.Is(problem, o.told) {
		o.told = problem
		o.problem = ""
		if problem != nil {
			o.problem = problem.Error()
			slog.Error("a GUI file is bad; its last good version stays in use", "error", problem)
		}
	}
	if s.ShowsStatistics() && s.Now.After(o.refreshAt) {
		o.refreshAt = s.Now.Add(refreshInterval)
		o.statistics = fmt.Sprintf("%.0f fps · %.1f ms geometry\n%d triangles · %d draw calls\n%s quality · %dx%d\n%s",
			ebiten.ActualFPS(), s.Geometry.Seconds()*1000, s.Renderer.Triangles, s.DrawCalls(),
			s.Frame.Quality.Name, s.Frame.Camera.Width, s.Frame.Camera.Height, o.network)
	}
}
