package app

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/stage"
)

// PreviewConfig describes a look at one layout.
type PreviewConfig struct {
	File       string
	Size       image.Point // in points
	Scale      float64     // pixels to the point; 0 for the display's
	Screenshot string      // if set, save one frame there and stop
}

// preview shows a layout over sample data. Its handlers only say their names.
type preview struct {
	*App
	layout string
	panelPreview
	screenshot string
	outcome    error // set to stop
}

// Preview shows a layout with the skin that lies beside it, and again whenever
// either is saved. It fails if they are bad to begin with.
func Preview(ctx context.Context, c PreviewConfig) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if _, err := os.Stat(c.File); err != nil {
		return fmt.Errorf("cannot read the layout: %w; `ridgeline gui export DIR` writes the built-in ones", err)
	}
	name := filepath.Base(c.File)
	if name == gui.SkinFile || name == gui.SkinImage {
		name = "settings.xml" // it has the most kinds of widget
	}

	a, err := newApp(ctx, Config{LoginURL: "https://play.example.org"}, &settings.File{Value: settings.Usual()})
	if err != nil {
		return err
	}
	p := &preview{App: a, layout: name, screenshot: c.Screenshot}
	for handler := range a.Scope.Handlers {
		a.Scope.Handlers[handler] = func() { p.announce(handler) }
	}
	if isPanel(c.File) {
		p.panel = c.File
		err = p.startPanel()
	} else {
		err = p.startLayout(filepath.Dir(c.File))
	}
	if err != nil {
		return err
	}

	a.FixedScale = c.Scale
	if c.Scale != 0 {
		c.Size = image.Pt(int(float64(c.Size.X)*c.Scale), int(float64(c.Size.Y)*c.Scale))
	}
	return a.Run(p, c.Size)
}

func (p *preview) startLayout(folder string) error {
	if err := p.StartGUI(p.ctx, folder, []string{p.layout}); err != nil {
		return err
	}
	if err := p.UI.Problems(); err != nil {
		return err
	}
	p.UI.Open(p.layout)
	return nil
}

func (p *preview) announce(handler string) {
	p.Announce("Handler: " + handler)
	fmt.Println(handler)
}

func (p *preview) Update() error {
	if p.outcome != nil || p.ctx.Err() != nil {
		return cmp.Or(p.outcome, ebiten.Termination)
	}
	if p.Frame.Seconds == 0 {
		p.fillWithSamples()
		p.fillThingsWithSamples(p.layout)
	}
	p.followPanel()
	p.Stage.Update()
	p.UpdateGUI()
	return nil
}

func (p *preview) Draw(dst *ebiten.Image) {
	p.App.Draw(dst)
	ready := p.Frame.Seconds > 0 && !p.UI.Loading()
	if p.screenshot != "" && p.outcome == nil && ready {
		p.outcome = cmp.Or(stage.WritePNG(p.screenshot, p.Capture()), ebiten.Termination)
	}
}
