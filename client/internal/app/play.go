package app

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// play is the screen of being in the world.
type play struct {
	app       *App
	session   *session.Session
	character loginapi.Character
	server    loginapi.Server
	world     *world.World // the one that the stage shows, or soon will

	controls    stage.Controls
	pause       *gui.Form // nil while playing
	focused     bool
	thirdPerson bool
	enteredAt   time.Time
	eyeHeight   float32
	others      []session.Character
	cast        stage.Cast
	self        render.Figure
	hud         hud
}

func (a *App) showPlay(s *session.Session, land *render.Land, character loginapi.Character, server loginapi.Server) {
	p := &play{
		app: a, session: s, character: character, server: server, world: s.World(), enteredAt: a.Now,
		controls: stage.Controls{Yaw: s.Self().Yaw.Radians()}, eyeHeight: movement.EyeHeight(false), cast: stage.Cast{Stage: a.Stage, Sound: a.sound},
	}
	a.Frame.Land = land
	a.show(p)
	p.resume()
}

func (p *play) update() {
	a := p.app
	in := p.readInput()
	if a.screen != p {
		return
	}
	if err := p.session.Update(a.Now, in); err != nil {
		a.showServers(p.character, err)
		return
	}
	if w := p.session.World(); w != p.world { // the server came back with another
		p.world = w
		a.work.start(func(context.Context) func() {
			land := render.NewLand(w)
			return func() { a.Frame.Land = land }
		})
	}
	self := p.session.Self()
	p.eyeHeight = model.Ease(p.eyeHeight, movement.EyeHeight(self.Crouched), a.Seconds)
	p.others = p.session.AppendOthers(p.others[:0])
	p.cast.Begin()
	p.self, a.Frame.Figures = p.cast.Figure(&self, false), a.Frame.Figures[:0]
	for i := range p.others {
		a.Frame.Figures = append(a.Frame.Figures, p.cast.Figure(&p.others[i], false))
	}
	p.cast.Listen()
}

func (p *play) readInput() movement.Input {
	in, wasFocused := &p.app.Input, p.focused
	p.focused = ebiten.IsFocused()
	switch {
	case p.pause != nil:
		p.pause.Update(in)
	case in.Pressed(ebiten.KeyEscape) || (wasFocused && !p.focused):
		p.showPause()
	default:
		p.thirdPerson = p.thirdPerson != in.Pressed(ebiten.KeyV)
		return p.controls.Read(in, p.app.Seconds)
	}
	return p.controls.Idle()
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
	p.controls.Capture()
}

func (p *play) draw() {
	frame, eye := &p.app.Frame, p.self.Feet
	eye.Y = max(eye.Y, p.world.Ground.Height(eye.X, eye.Z)) + p.eyeHeight
	frame.Blaster = &p.self
	if p.thirdPerson {
		// With its back to a wall, the camera would be inside the head.
		if behind := chaseEye(eye, p.controls.Yaw, p.controls.Pitch, p.world); behind.Sub(eye).Len() > 0.6 {
			eye, frame.Blaster, frame.Figures = behind, nil, append(frame.Figures[:len(p.others)], p.self)
		}
	}
	p.app.DrawScene(eye, p.controls.Yaw, p.controls.Pitch)
	p.drawHUD(p.app.Canvas)
	if p.pause != nil {
		p.pause.Draw(p.app.Canvas)
	}
}

func (p *play) close() {
	ebiten.SetCursorMode(ebiten.CursorModeVisible)
	p.app.sound.Listen(terrain.Vec3{}, terrain.Vec3{}, 0, 0)
	p.app.SetNetwork("")
	p.app.work.running.Go(p.session.Close)
}
