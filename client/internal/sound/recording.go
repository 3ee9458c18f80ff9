package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"ridgeline/internal/art"
)

// recordingLevel brings a file that uses its whole range down to the level of the built-in effects.
const recordingLevel = 0.5

// Recording is an effect from a file.
type Recording struct{ samples []float32 }

// stream is stereo frames of little-endian float32.
type stream interface {
	io.Reader
	SampleRate() int
}

// Decode reads a WAV or an Ogg Vorbis file, up to the limit of its length. The decoders need no audio.Context, which must
// never be made: see Open.
func Decode(file []byte) (r *Recording, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the Vorbis decoder trusts its input, which here is a stranger's
			err = fmt.Errorf("the sound is broken: %v", cause)
		}
	}()
	var s stream
	if bytes.HasPrefix(file, []byte("OggS")) {
		s, err = vorbis.DecodeF32(bytes.NewReader(file))
	} else {
		s, err = wav.DecodeF32(bytes.NewReader(file))
	}
	if err != nil {
		return nil, err
	}
	rate := s.SampleRate()
	if rate < art.MinSoundRate || rate > art.MaxSoundRate {
		return nil, fmt.Errorf("the sound has %d samples a second", rate)
	}
	frames, err := io.ReadAll(io.LimitReader(s, int64(art.MaxSoundSeconds*rate*frameBytes)))
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	return &Recording{resample(mono(frames), rate)}, nil
}

// mono mixes the two channels, since an effect comes from one place.
func mono(frames []byte) []float32 {
	samples := make([]float32, len(frames)/frameBytes)
	for i := range samples {
		left := math.Float32frombits(binary.LittleEndian.Uint32(frames[i*frameBytes:]))
		right := math.Float32frombits(binary.LittleEndian.Uint32(frames[i*frameBytes+frameBytes/2:]))
		if mixed := (left + right) / 2; !math.IsNaN(float64(mixed)) {
			samples[i] = recordingLevel * min(max(mixed, -1), 1)
		}
	}
	return samples
}

// resample changes some samples' rate to the mixer's. Each new one is a mean of those near it, weighted by how near, which
// takes out most of what is too high for the new rate.
func resample(from []float32, rate int) []float32 {
	step := float64(rate) / sampleRate
	reach := max(step, 1)
	to := make([]float32, int(float64(len(from))/step))
	for i := range to {
		at := float64(i) * step
		var sum, weights float64
		for j := max(int(at-reach)+1, 0); j < len(from) && float64(j) < at+reach; j++ {
			weight := reach - math.Abs(float64(j)-at)
			sum += weight * float64(from[j])
			weights += weight
		}
		to[i] = float32(sum / max(weights, 1e-9))
	}
	return to
}
