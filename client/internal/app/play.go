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
	hadStatus   bool // in the last frame
	eyeHeight   float32
	others      []session.Character
	cast        stage.Cast
	self        render.Figure
}

func (a *App) startPlay(s *session.Session, land *render.Land) {
	a.show("hud.xml", "scoreboard.xml", "chat.xml")
	a.entrance.notePlay()
	a.chat.enter(a.login.URL, a.characters.chosen.ID)
	a.match.begin(s.World().Teams)
	a.Frame.Land = land
	a.play = &play{
		app:       a,
		session:   s,
		world:     s.World(),
		eyeHeight: movement.EyeHeight(false),
		controls:  stage.Controls{Stage: a.Stage, Yaw: s.Self().Yaw.Radians()},
		cast:      stage.Cast{Stage: a.Stage, Sound: a.sound},
	}
	if !a.Settings.Controls.Seen {
		a.options.open("controls.xml")
	}
}

func (p *play) update(guiHadKeys bool) {
	a := p.app
	input := p.readInput(guiHadKeys)
	if err := p.session.Update(a.Now, input); err != nil {
		a.removal.show(err)
		return
	}
	if w := p.session.World(); w != p.world { // the server came back with another
		p.world = w
		a.match.begin(w.Teams)
		a.work.start(func(context.Context) func() {
			land := render.NewLand(w)
			return func() { a.Frame.Land = land }
		})
	}
	a.servers.follow(p.session.ServerID())
	p.animate()
	a.chat.update(p.session.Reconnecting() == nil)
	a.combat.update(p)
	a.match.update(p, guiHadKeys)
	a.hud.update(p)
}

// animate moves everyone and everything in the stage's frame on, and plays their sounds.
func (p *play) animate() {
	a := p.app
	self := p.session.Self()
	p.eyeHeight = model.Ease(p.eyeHeight, movement.EyeHeight(self.Crouched), a.Seconds)
	p.others = p.session.AppendOthers(p.others[:0])
	p.cast.Begin()
	p.self = p.cast.Figure(&self)
	a.Frame.Figures = a.Frame.Figures[:0]
	for i := range p.others {
		a.Frame.Figures = append(a.Frame.Figures, p.cast.Figure(&p.others[i]))
	}

	a.Frame.Markers = p.session.Markers()
	a.Frame.Machines = nil
	if a.Frame.Land.World == p.world {
		a.Frame.Machines, a.Frame.Tick = p.session.Machines()
		p.cast.SoundDoors()
	}
	p.cast.Listen()
}

func (p *play) readInput(guiHadKeys bool) movement.Input {
	a := p.app
	bound := p.app.Settings.Keys
	mouseEscaped := p.pointer.update(!a.inMenu(), &p.controls)
	keyEscaped := !guiHadKeys && a.Pressed(ebiten.KeyEscape)
	if mouseEscaped || keyEscaped {
		a.chat.setAside()
		a.UI.Open("pause.xml")
	}
	if guiHadKeys {
		return p.controls.Idle()
	}
	a.chat.takeKey()
	if bound[keys.View].Pressed() {
		p.thirdPerson = !p.thirdPerson
	}
	return p.controls.Read()
}

func (p *play) draw() {
	frame := &p.app.Frame
	eye := p.self.Feet
	self := p.session.Self()
	eye.Y = max(eye.Y, p.world.Ground.Height(eye.X, eye.Z))
	reach := func(from, to terrain.Vec3) float32 {
		return frame.Land.World.Site.Raycast(from, to, frame.Machines, frame.Tick)
	}

	// The eye is slower to duck than the body, and must not go through what it ducks under.
	const brow = 0.17
	knee := eye.Add(terrain.Vec3{Y: 0.5})
	top := eye.Add(terrain.Vec3{Y: p.eyeHeight + brow})
	eye = knee.Lerp(top, reach(knee, top)).Sub(terrain.Vec3{Y: brow})

	frame.Blaster = &p.self
	inHand := self.ID
	if p.thirdPerson || self.Out {
		behind := chaseEye(eye, p.controls.Yaw, p.controls.Pitch, p.world, reach)
		outsideHead := behind.Sub(eye).Len() > 0.6 // it is not, with the character's back to a wall
		if outsideHead || self.Out {
			eye = behind
			inHand = 0
			frame.Blaster = nil
			frame.Figures = append(frame.Figures[:len(p.others)], p.self)
		}
	}

	p.session.SetCamera(eye)
	p.cast.Light(inHand)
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
	a.chat.leave()
	a.work.running.Go(p.session.Close)
}
