package settings

import (
	"maps"

	"ridgeline/client/internal/keys"
)

const settingsName = "settings.toml"

// File is one window's settings. Other windows and tabs share settings.toml, so it
// writes only what was changed here, over whatever the file holds by then.
type File struct {
	Value Settings

	stored Settings // the file, as it was last read or written
	synced Settings // Value, as it was then
	tried  Settings // Value, as it was at the last Sync, even one that failed
}

// Load reads the settings, and applies the flags of one run, which are never saved: a
// quality unless it is "", and a volume in percent unless it is nil. If the file is bad
// it returns the usual settings as well as the error.
func Load(quality string, volume *uint8) (*File, error) {
	stored, err := readSettings()
	f := &File{Value: stored.clone(), stored: stored}
	f.Value.Override(quality, volume)
	f.synced = f.Value.clone()
	f.tried = f.Value.clone()
	return f, err
}

func readSettings() (Settings, error) {
	s := Usual()
	s.Keys = keys.Map{}
	err := read(settingsName, &s)
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return Usual(), broken(settingsName, err)
	}
	s.Keys.Complete()
	return s, nil
}

// Changed reports whether Value has changed since the last Sync.
func (f *File) Changed() bool { return !f.Value.equal(&f.tried) }

// Sync saves this window's changes, and takes up those made elsewhere. After an error,
// the next call saves them.
func (f *File) Sync() error {
	defer func() { f.tried = f.Value.clone() }()
	found, err := readSettings()
	if err != nil {
		return err
	}
	merged := found.clone()
	merged.apply(&f.synced, &f.Value)
	if !merged.equal(&found) {
		if err := write(settingsName, merged); err != nil {
			return err
		}
	}
	fullscreen := f.Value.Graphics.Fullscreen // one window's filling the screen is no reason for all to
	f.Value.apply(&f.stored, &merged)
	f.Value.Graphics.Fullscreen = fullscreen
	f.Value.Keys = maps.Clone(merged.Keys)
	f.stored = merged
	f.synced = f.Value.clone()
	return nil
}

// apply makes the changes that lead from before to after.
func (s *Settings) apply(before, after *Settings) {
	follow(&s.Graphics.Quality, before.Graphics.Quality, after.Graphics.Quality)
	follow(&s.Graphics.FieldOfView, before.Graphics.FieldOfView, after.Graphics.FieldOfView)
	follow(&s.Graphics.Fullscreen, before.Graphics.Fullscreen, after.Graphics.Fullscreen)
	follow(&s.Graphics.Statistics, before.Graphics.Statistics, after.Graphics.Statistics)
	follow(&s.Sound.Volume, before.Sound.Volume, after.Sound.Volume)
	follow(&s.Sound.Effects, before.Sound.Effects, after.Sound.Effects)
	follow(&s.Sound.Ambience, before.Sound.Ambience, after.Sound.Ambience)
	follow(&s.Sound.Music, before.Sound.Music, after.Sound.Music)
	follow(&s.Controls.Sensitivity, before.Controls.Sensitivity, after.Controls.Sensitivity)
	follow(&s.Controls.Invert, before.Controls.Invert, after.Controls.Invert)
	follow(&s.Controls.Seen, before.Controls.Seen, after.Controls.Seen)
	for _, a := range keys.Actions {
		if trigger := after.Keys[a.Action]; trigger != before.Keys[a.Action] {
			s.Keys.Bind(a.Action, trigger)
		}
	}
}

func follow[T comparable](value *T, before, after T) {
	if after != before {
		*value = after
	}
}

func (s *Settings) clone() Settings {
	copied := *s
	copied.Keys = maps.Clone(s.Keys)
	return copied
}

func (s *Settings) equal(other *Settings) bool {
	return s.Graphics == other.Graphics &&
		s.Sound == other.Sound &&
		s.Controls == other.Controls &&
		maps.Equal(s.Keys, other.Keys)
}
