package app

import (
	"context"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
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
	renamed     bool // and not yet back in
	eyeHeight   float32
	others      []session.Character
	cast        stage.Cast
	self        render.Figure
	sights
	near      []protocol.Thing // reused by whatever asks what is near
	landmarks landmarks
}

func (a *App) startPlay(s *session.Session, land *render.Land) {
	a.show("hud.xml", "scoreboard.xml", "chat.xml")
	a.entrance.notePlay()
	a.chat.enter(a.login.URL, a.characters.chosen.ID)
	a.match.begin(s.World().Teams)
	a.beginGame(s.Catalogue())
	a.game.send = s.Act
	a.Frame.Land = land
	a.play = &play{
		app:       a,
		session:   s,
		world:     s.World(),
		eyeHeight: movement.EyeHeight(false),
		controls:  stage.Controls{Stage: a.Stage, Yaw: s.Self().Yaw.Radians()},
		cast:      stage.Cast{Stage: a.Stage, Sound: a.sound},
	}
	a.play.things.Cast = &a.play.cast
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
	p.watchForRename()
	p.animate()
	a.chat.update(p.session.Reconnecting() == nil)
	a.friends.update(p)
	p.updateThings()
	a.combat.update(p)
	a.match.update(p, guiHadKeys)
	a.hud.update(p)
}

func (p *play) readInput(guiHadKeys bool) movement.Input {
	a := p.app
	bound := p.app.Settings.Keys
	mouseEscaped := p.pointer.update(!a.inMenu(), &p.controls)
	keyEscaped := !guiHadKeys && a.Pressed(ebiten.KeyEscape) && !a.windows.takeEscape()
	if mouseEscaped || keyEscaped {
		a.chat.setAside()
		a.UI.Open("pause.xml")
	}
	if guiHadKeys {
		return a.hands.take(p, p.controls.Idle(), false)
	}
	a.chat.takeKey()
	if bound[keys.Friends].Pressed() {
		a.friends.show()
	}
	if bound[keys.View].Pressed() {
		p.thirdPerson = !p.thirdPerson
	}
	return a.hands.take(p, p.controls.Read(), true)
}

func (p *play) close() {
	a := p.app
	ebiten.SetCursorMode(ebiten.CursorModeVisible)
	a.sound.Listen(terrain.Vec3{}, terrain.Vec3{}, 0, 0)
	a.SetNetwork("")
	a.game.send = nil
	a.beginGame(&protocol.Catalogue{})
	a.Name(nil)
	p.things.Clear()
	a.Hint = ""
	a.chat.leave()
	a.work.running.Go(p.session.Close)
}
