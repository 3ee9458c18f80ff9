package app

import (
	"context"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// play is being in the world.
type play struct {
	app     *App
	session *session.Session
	world   *world.World // the one that the stage shows, or soon will

	controls    stage.Controls
	pointer     pointer
	thirdPerson bool
	eyeHeight   float32
	others      []session.Character
	cast        stage.Cast
	self        render.Figure
}

func (a *App) startPlay(s *session.Session, land *render.Land) {
	a.show("hud.xml", "chat.xml")
	a.Frame.Land = land
	a.play = &play{
		app: a, session: s, world: s.World(), eyeHeight: movement.EyeHeight(false),
		controls: stage.Controls{Stage: a.Stage, Yaw: s.Self().Yaw.Radians()}, cast: stage.Cast{Stage: a.Stage, Sound: a.sound},
	}
	if !a.Settings.Controls.Seen {
		a.options.open("controls.xml")
	}
}

func (p *play) update(guiHadKeys bool) {
	a := p.app
	if err := p.session.Update(a.Now, p.readInput(guiHadKeys)); err != nil {
		a.removal.show(err)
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
	a.hud.update(p)
}

func (p *play) readInput(guiHadKeys bool) movement.Input {
	a, bound := p.app, p.app.Settings.Keys
	if p.pointer.update(!a.inMenu(), &p.controls) || (!guiHadKeys && a.Pressed(ebiten.KeyEscape)) {
		a.chat.close()
		a.UI.Open("pause.xml")
	}
	if guiHadKeys {
		return p.controls.Idle()
	}
	if bound[keys.Chat].Pressed() || a.Pressed(ebiten.KeyEnter) {
		a.chat.open = true
	}
	p.thirdPerson = p.thirdPerson != bound[keys.View].Pressed()
	return p.controls.Read()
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
	p.app.Name(p.others)
}

func (p *play) close() {
	a := p.app
	ebiten.SetCursorMode(ebiten.CursorModeVisible)
	a.sound.Listen(terrain.Vec3{}, terrain.Vec3{}, 0, 0)
	a.SetNetwork("")
	a.Name(nil)
	a.Hint = ""
	a.chat.reset()
	a.work.running.Go(p.session.Close)
}
