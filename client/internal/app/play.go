package app

import (
	"context"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/render"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

const (
	fieldOfView = 65 * math.Pi / 180 // top to bottom
	pixelError  = 2
)

// play is the screen of being in the world.
type play struct {
	app       *App
	session   *session.Session
	character loginapi.Character
	server    loginapi.Server
	world     *world.World // the one that frame.Land shows, or soon will

	controls  controls
	pause     *gui.Form // nil while playing
	focused   bool
	enteredAt time.Time
	lastAt    time.Time
	eyeHeight float32
	others    []session.Character
	gaits     gaits
	frame     render.Frame
}

func (a *App) showPlay(s *session.Session, land *render.Land, character loginapi.Character, server loginapi.Server) {
	p := &play{
		app: a, session: s, character: character, server: server, world: s.World(),
		controls: controls{yaw: s.Self().Yaw.Radians()}, enteredAt: a.now, lastAt: a.now,
		eyeHeight: movement.EyeHeight(false), gaits: gaits{}, frame: render.Frame{Land: land, PixelError: pixelError},
	}
	a.show(p)
	p.resume()
}

func (p *play) update() {
	a := p.app
	seconds := a.now.Sub(p.lastAt).Seconds()
	p.lastAt = a.now
	in := p.readInput(seconds)
	if a.screen != p {
		return
	}
	if err := p.session.Update(a.now, in); err != nil {
		a.showServers(p.character, err)
		return
	}
	if w := p.session.World(); w != p.world { // the server came back with another
		p.world = w
		a.work.start(func(context.Context) func() {
			land := render.NewLand(w.Ground)
			return func() { p.frame.Land = land }
		})
	}
	p.eyeHeight = approach(p.eyeHeight, movement.EyeHeight(p.session.Self().Crouched), seconds)
	p.others = p.session.AppendOthers(p.others[:0])
	p.frame.Figures = p.gaits.appendFigures(p.frame.Figures[:0], p.others, a.now, seconds)
}

func (p *play) readInput(seconds float64) movement.Input {
	in, wasFocused := &p.app.input, p.focused
	p.focused = ebiten.IsFocused()
	switch {
	case p.pause != nil:
		p.pause.Update(in)
	case in.Pressed(ebiten.KeyEscape) || (wasFocused && !p.focused):
		p.showPause()
	default:
		return p.controls.read(in.X, in.Y, seconds)
	}
	return p.controls.idle()
}

func (p *play) showPause() {
	a := p.app
	ebiten.SetCursorMode(ebiten.CursorModeVisible)
	p.pause = &gui.Form{Width: 340, OnCancel: p.resume, Widgets: []gui.Widget{
		title("Menu"), caption("The world goes on while this is open."),
		&gui.Button{Text: "Resume", Primary: true, OnPress: p.resume},
		&gui.Button{Text: "Switch server", OnPress: func() { a.showServers(p.character, nil) }},
		&gui.Button{Text: "Log out", OnPress: a.logOut},
		&gui.Button{Text: "Quit", OnPress: func() { a.quit = true }},
	}}
}

func (p *play) resume() {
	p.pause = nil
	p.controls.capture()
}

func (p *play) draw(dst *ebiten.Image) {
	eye, size := p.session.Self().Feet, dst.Bounds().Size()
	eye.Y = max(eye.Y, p.world.Ground.Height(eye.X, eye.Z)) + p.eyeHeight
	p.frame.Camera = geometry.NewCamera(eye, p.controls.yaw, p.controls.pitch, fieldOfView, size.X, size.Y)
	p.app.renderer.Draw(dst, &p.frame)
	p.drawHUD(p.app.canvas)
	if p.pause != nil {
		p.pause.Draw(p.app.canvas)
	}
}

func (p *play) close() {
	ebiten.SetCursorMode(ebiten.CursorModeVisible)
	p.app.work.running.Go(p.session.Close)
}
