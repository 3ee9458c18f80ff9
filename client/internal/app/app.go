// Package app is the game as a player meets it: a window and its screens. Each
// screen is a layout, and a struct here whose fields and methods it binds.
package app

import (
	"context"
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/platform"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
)

// screens are the layouts that come and go.
var screens = []string{
	"login.xml",
	"register.xml",
	"unencrypted.xml",
	"account.xml",
	"everywhere.xml",
	"recovery.xml",
	"email.xml",
	"delete-account.xml",
	"delete-character.xml",
	"characters.xml",
	"new-character.xml",
	"servers.xml",
	"loading.xml",
	"hud.xml",
	"scoreboard.xml",
	"leaderboard.xml",
	"chat.xml",
	friendsWindow,
	"pause.xml",
	"controls.xml",
	"settings.xml",
	"reconnecting.xml",
	"removed.xml",
	"hotbar.xml",
	"aim.xml",
	"notices.xml",
	bagWindow,
	containerWindow,
	"allowed.xml",
	shopWindow,
	tradeWindow,
	wardrobeWindow,
}

// Config describes the game.
type Config struct {
	LoginURL string
	CacheDir string // for worlds; "" for none
	GUIDir   string // whose layouts and skin take the place of the built-in ones; "" for none
	Quality  string // "" for the user's setting
	Volume   *uint8 // percent; nil for the user's setting
	// Find, unless it is nil, looks once for login servers on the local network.
	Find func(context.Context) ([]NearbyServer, error)
}

// App implements ebiten.Game.
type App struct {
	*stage.Stage
	ctx      context.Context // ending it closes the window
	login    loginapi.Client
	worlds   *session.WorldCache
	sound    *sound.Manager
	backdrop backdrop
	work     work
	quit     bool

	status      status
	entrance    entrance
	recovery    recovery
	privacy     privacy
	nearby      nearby
	characters  characterList
	servers     serverList
	loading     loading
	removal     removal
	options     options
	hud         hud
	chat        chat
	friends     friends
	combat      combat
	match       match
	leaderboard leaderboard
	play        *play // nil in the menus

	// These are for a game with things.
	game      game
	bag       bag
	item      item
	crafting  crafting
	container container
	shop      shop
	trade     trade
	windows   windows
	panels    panels
	aim       aim
	hands     hands
	labels    labels
	wardrobe  wardrobe
}

// newApp binds every screen to the stage's scope.
func newApp(ctx context.Context, c Config, file *settings.File) (a *App, err error) {
	a = &App{
		ctx:    ctx,
		login:  loginapi.Client{URL: c.LoginURL},
		worlds: &session.WorldCache{Dir: c.CacheDir},
		sound:  &sound.Manager{},
	}
	a.Stage, err = stage.New(&file.Value)
	if err != nil {
		return nil, err
	}
	a.options.file = file
	a.work.results = make(chan func())
	a.nearby.find = c.Find
	a.work.restart(ctx)

	parts := [...]interface{ bind(*App) }{
		&a.status,
		&a.entrance,
		&a.recovery,
		&a.privacy,
		&a.nearby,
		&a.characters,
		&a.servers,
		&a.loading,
		&a.removal,
		&a.options,
		&a.hud,
		&a.chat,
		&a.friends,
		&a.combat,
		&a.match,
		&a.leaderboard,
		&a.game,
		&a.bag,
		&a.item,
		&a.crafting,
		&a.container,
		&a.shop,
		&a.trade,
		&a.windows,
		&a.panels,
		&a.aim,
		&a.labels,
		&a.wardrobe,
	}
	for _, part := range parts {
		part.bind(a)
	}
	a.bindPause()
	return a, nil
}

// Run plays until the window is closed or ctx ends. It then leaves the game, and
// waits for the server to hear of it.
func Run(ctx context.Context, c Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	file, badSettings := settings.Load(c.Quality, c.Volume)
	a, err := newApp(ctx, c, file)
	if err != nil {
		return err
	}
	if err := a.StartGUI(ctx, c.GUIDir, screens); err != nil {
		return err
	}

	a.entrance.start()
	a.complain(badSettings)
	defer a.work.finish()
	defer a.show()
	defer a.options.save()
	ebiten.SetWindowSizeLimits(640, 480, -1, -1)
	return a.Run(a, image.Pt(1280, 720))
}

// show replaces whatever is on screen, and abandons what it was waiting for.
func (a *App) show(layouts ...string) {
	if a.play != nil {
		a.play.close()
		a.play = nil
	}
	a.options.close()
	for _, name := range screens {
		a.UI.Close(name)
	}
	for _, name := range layouts {
		a.UI.Open(name)
	}
	a.status.clear()
	a.work.restart(a.ctx)
}

// complain tells of a problem that the game can go on with.
func (a *App) complain(problem error) {
	if problem != nil {
		slog.Warn(problem.Error())
		a.Announce(problem.Error())
	}
}

// Update implements ebiten.Game.
func (a *App) Update() error {
	if a.quit || a.ctx.Err() != nil {
		return ebiten.Termination
	}
	if a.Frame.Seconds == 0 { // sound waits for the first frame, which proves that the window has opened
		a.sound = sound.Open(a.ctx, a.Settings.Volumes())
		platform.OnHide(func(hidden bool) { a.options.setVolumes(hidden) })
	}
	a.Stage.Update()
	a.work.deliver()
	guiHadKeys := a.options.update() || a.hud.takeChatKey() || a.UpdateGUI()
	a.updateScreens(guiHadKeys)
	return nil
}

func (a *App) updateScreens(guiHadKeys bool) {
	a.entrance.update()
	a.nearby.update()
	a.servers.update()
	a.loading.update()
	if a.play != nil {
		a.play.update(guiHadKeys)
	}
}

// Draw implements ebiten.Game.
func (a *App) Draw(dst *ebiten.Image) {
	a.Begin(dst)
	if a.play != nil {
		a.play.draw()
	} else {
		a.backdrop.draw(a.Stage)
	}
	a.End()
}
