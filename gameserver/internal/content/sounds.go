package content

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"ridgeline/internal/art"
	"ridgeline/internal/gltf"
	"ridgeline/shared/protocol"
)

// sounds checks a table of sound files, and returns them as the catalogue has them.
func (t table) sounds(paths map[string]string) (sounds protocol.Sounds) {
	l := t.loader
	for _, event := range t.list("sounds", inFileOrder(t.within("sounds"), paths), maxSoundsOfKind) {
		key := "sounds." + event
		t.name(key, event)
		name := t.filePath(key, paths[event])
		if name == "" {
			continue
		}
		asset, err := l.readSound(name)
		if err != nil {
			t.fail(key, "%s: %v", printable(name), l.elsewhere(name, err))
			continue
		}
		if sounds == nil {
			sounds = protocol.Sounds{}
		}
		sounds[event] = asset
	}
	return sounds
}

func (l *loader) readSound(name string) (asset protocol.Asset, err error) {
	asset, known := l.soundFiles[name]
	if known {
		return asset, nil
	}
	if len(l.soundFiles) == art.MaxSounds {
		return asset, fmt.Errorf("the content is over the limit of %d sound files", art.MaxSounds)
	}
	file, err := gltf.ReadFile(l.files, name, maxSoundBytes)
	if err != nil {
		return asset, err
	}
	file, err = playable(file)
	if err != nil {
		return asset, err
	}
	l.soundFiles[name] = l.addFile(file)
	return l.soundFiles[name], nil
}

// soundHeader is what a file says of itself.
type soundHeader struct {
	channels     int
	rate, frames int64
}

var errBrokenSound = errors.New("it is cut short or broken; save it again")

// playable checks a sound, and returns it as clients are sent it. Their decoders are Ebitengine's, which a server does not link.
func playable(file []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		return plainWAV(file)
	case bytes.HasPrefix(file, []byte("OggS")):
		h, err := readOgg(file)
		return file, cmp.Or(err, h.check())
	}
	return nil, errors.New("it is not a WAV or an Ogg Vorbis file; save it as one of those")
}

func (h soundHeader) check() error {
	switch {
	case h.channels != 1 && h.channels != 2:
		return fmt.Errorf("it has %d channels; save it as mono or stereo", h.channels)
	case h.rate < art.MinSoundRate || h.rate > art.MaxSoundRate:
		return fmt.Errorf("it has %d samples a second; save it with from %d to %d", h.rate, art.MinSoundRate, art.MaxSoundRate)
	case h.frames < 1:
		return errors.New("it has no sound in it")
	case h.frames > art.MaxSoundSeconds*h.rate:
		return fmt.Errorf("it lasts %.1f seconds, over the limit of %d", float64(h.frames)/float64(h.rate), art.MaxSoundSeconds)
	}
	return nil
}

func readOgg(file []byte) (h soundHeader, err error) {
	// The first page holds only the codec's own header. Every page's header says how many frames there are up to its end.
	const pageHeader, codecAt, codecBytes = 27, 28, 16
	le := binary.LittleEndian
	if len(file) < codecAt+codecBytes {
		return h, errBrokenSound
	}
	codec := file[codecAt:]
	if !bytes.HasPrefix(codec, []byte("\x01vorbis")) {
		return h, errors.New("it is Ogg, but not Vorbis; save it as Ogg Vorbis, and not as Opus or FLAC")
	}
	h = soundHeader{channels: int(codec[11]), rate: int64(le.Uint32(codec[12:]))}
	for page := file; bytes.HasPrefix(page, []byte("OggS")); {
		if len(page) < pageHeader || len(page) < pageHeader+int(page[pageHeader-1]) {
			return h, errBrokenSound
		}
		end := pageHeader + int(page[pageHeader-1])
		for _, segment := range page[pageHeader:end] {
			end += int(segment)
		}
		if end > len(page) {
			return h, errBrokenSound
		}
		h.frames = max(h.frames, int64(le.Uint64(page[6:])))
		page = page[end:]
	}
	return h, nil
}
