package stage

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/sound"
	"ridgeline/internal/art"
	"ridgeline/shared/protocol"
)

// Library is those of a game's own models and sounds that have come. The zero value is empty.
type Library struct {
	works   map[protocol.Asset]Work
	version int // rises with each model
}

// Work is a model or a sound, or neither if its file could not be used.
type Work struct {
	Model *model.Art
	Sound *sound.Recording
}

// Model returns a catalogue's model, or nil and the built-in one to draw in its place.
func (l *Library) Model(c *protocol.Catalogue, name string) (own *model.Art, builtIn string) {
	m, isOwn := c.Models[name]
	if !isOwn {
		return nil, name
	}
	return l.works[m.Asset].Model, m.StandIn
}

// sound returns nil if there is none for an event, or it has not come.
func (l *Library) sound(sounds protocol.Sounds, event string) *sound.Recording {
	asset, ok := sounds[event]
	if !ok {
		return nil
	}
	return l.works[asset].Sound
}

// Follow forgets what a catalogue does not name, and returns what it names that has not come, smallest first.
func (l *Library) Follow(c *protocol.Catalogue) (missing []protocol.Asset) {
	named := map[protocol.Asset]bool{}
	addSounds := func(sounds protocol.Sounds) {
		for _, event := range slices.Sorted(maps.Keys(sounds)) {
			if len(named) < art.MaxSounds {
				named[sounds[event]] = true
			}
		}
	}
	addSounds(c.Sounds)
	for i := range c.Kinds {
		addSounds(c.Kinds[i].Sounds)
	}
	for _, m := range c.Models {
		named[m.Asset] = true
	}

	maps.DeleteFunc(l.works, func(asset protocol.Asset, _ Work) bool { return !named[asset] })
	for asset := range named {
		if _, has := l.works[asset]; !has {
			missing = append(missing, asset)
		}
	}
	slices.SortFunc(missing, func(a, b protocol.Asset) int { return cmp.Compare(a.Bytes, b.Bytes) })
	return missing
}

// DecodeWork reads one of a catalogue's assets. It may be called on any goroutine.
func DecodeWork(c *protocol.Catalogue, asset protocol.Asset, file []byte) (w Work, err error) {
	for _, m := range c.Models {
		if m.Asset != asset {
			continue
		}
		baked, err := art.Unpack(file)
		if err != nil {
			return w, err
		}
		return Work{Model: &model.Art{Model: baked}}, nil
	}
	w.Sound, err = sound.Decode(file)
	return w, err
}

// Add keeps a work, unless that would take too much memory. Either way it is no longer missing.
func (l *Library) Add(asset protocol.Asset, w Work) error {
	if l.works == nil {
		l.works = map[protocol.Asset]Work{}
	}
	l.works[asset] = w
	if w.Model == nil {
		return nil
	}
	bytes := 0
	for _, kept := range l.works {
		if kept.Model != nil {
			bytes += kept.Model.Bytes()
		}
	}
	if bytes > art.MaxGameBytes {
		l.works[asset] = Work{}
		return errors.New("the game's models are over the limit of memory")
	}
	l.version++
	return nil
}
