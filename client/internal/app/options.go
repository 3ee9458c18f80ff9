package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/keys"
	"ridgeline/client/internal/settings"
	"ridgeline/client/internal/sound"
)

// options is the settings window. Changes take effect and are saved at once.
type options struct {
	app               *App
	file              *settings.File
	keys              gui.Table
	labels            map[keys.Action]*string
	rebinding         string // the title of the action that awaits a key
	muted, focused    bool
	fullscreen, asked bool // as the window last was, and was last asked to be
}

func (o *options) bind(a *App) {
	o.app = a
	o.keys.Fields = []string{"action", "key"}
	o.labels = map[keys.Action]*string{}
	s := a.Scope
	v := a.Settings
	s.Texts["settings.quality"] = &v.Graphics.Quality
	s.Flags["settings.fullscreen"] = &v.Graphics.Fullscreen
	s.Flags["settings.invert"] = &v.Controls.Invert
	s.Numbers["settings.field-of-view"] = &v.Graphics.FieldOfView
	s.Numbers["settings.sensitivity"] = &v.Controls.Sensitivity
	s.Numbers["settings.volume"] = &v.Sound.Volume
	s.Numbers["settings.effects"] = &v.Sound.Effects
	s.Numbers["settings.ambience"] = &v.Sound.Ambience
	s.Numbers["settings.music"] = &v.Sound.Music
	s.Tables["keys"] = &o.keys
	s.Texts["rebinding"] = &o.rebinding
	for _, action := range keys.Actions {
		o.labels[action.Action] = new(string)
		s.Texts["key."+string(action.Action)] = o.labels[action.Action]
	}
	s.Handlers["show-settings"] = func() { o.open("settings.xml") }
	s.Handlers["close-settings"] = o.close
	s.Handlers["rebind"] = func() { o.rebinding = keys.Actions[o.keys.Selected].Title }
	s.Handlers["reset-keys"] = func() {
		v.Keys = keys.Usual()
		o.labelKeys()
	}
}

// open shows a layout that names keys, as the keyboard's layout has them now.
func (o *options) open(layout string) {
	o.labelKeys()
	o.app.UI.Open(layout)
}

func (o *options) close() {
	o.rebinding = ""
	o.app.UI.Close("settings.xml")
}

// save writes the settings if they have changed, here or by a key such as F5.
func (o *options) save() {
	if o.file.Changed() {
		o.app.complain(o.file.Sync())
		o.labelKeys()
	}
}

// followFile saves changes, and on coming back to this window takes up those made in another.
func (o *options) followFile() {
	if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) { // a slider is saved where it is let go
		o.save()
	}
	focused := ebiten.IsFocused()
	wasHidden := o.app.Seconds > 1 // a hidden tab gets no frames, so it never sees the focus go
	if wasHidden || (focused && !o.focused) {
		_ = o.file.Sync() // a problem is told at the start, and whenever it loses a change
		o.labelKeys()
	}
	o.focused = focused
}

func (o *options) labelKeys() {
	var rows []gui.Row
	for _, action := range keys.Actions {
		label := o.app.Settings.Keys[action.Action].Label()
		*o.labels[action.Action] = label
		rows = append(rows, gui.Row{Cells: []gui.Cell{{Text: action.Title}, {Text: label, Bold: true}}})
	}
	o.keys.Set(rows)
}

// update applies the settings. It reports whether it is waiting for a key, which
// nothing else must then act on.
func (o *options) update() (tookInput bool) {
	a := o.app
	o.followFullscreen()
	o.followFile()
	if a.Pressed(ebiten.KeyF6) {
		o.muted = !o.muted
		if o.muted {
			a.Announce("Sound off")
		} else {
			a.Announce("Sound on")
		}
	}
	o.setVolumes(false)
	if o.rebinding == "" {
		return false
	}
	if trigger, ok := keys.AnyPressed(); ok {
		if trigger != keys.Trigger(ebiten.KeyEscape) {
			a.Settings.Keys.Bind(keys.Actions[o.keys.Selected].Action, trigger)
		}
		o.rebinding = ""
		o.labelKeys()
	}
	return true
}

func (o *options) setVolumes(hidden bool) {
	volumes := o.app.Settings.Volumes()
	if hidden || o.muted {
		volumes = sound.Volumes{}
	}
	o.app.sound.SetVolumes(volumes)
}

// followFullscreen keeps the setting and the window alike, whichever was changed.
func (o *options) followFullscreen() {
	wanted := &o.app.Settings.Graphics.Fullscreen
	actual := ebiten.IsFullscreen()
	if actual != o.fullscreen {
		o.fullscreen = actual
		*wanted = actual
	}
	if *wanted != o.asked {
		o.asked = *wanted
		ebiten.SetFullscreen(*wanted)
	}
}
