// Package sound plays effects, ambience and music. It synthesises all of them but a game's own recordings.
package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"ridgeline/terrain"
)

const (
	sampleRate = 24000
	maxVoices  = 24
	// An effect is at full volume within nearMetres and silent beyond farMetres.
	nearMetres = 3
	farMetres  = 45
)

// Volumes each run from 0 to 1.
type Volumes struct{ Master, Effects, Ambience, Music float32 }

// Manager mixes all sound. It is safe for concurrent use, and no method waits on
// a device.
type Manager struct {
	mu         sync.Mutex
	bank       *bank // nil while there is nothing to play on
	volumes    Volumes
	ear, right terrain.Vec3
	wind, surf float32
	voices     []voice
	loops      [3]voice // wind, surf and music
	turn       int
}

type voice struct {
	samples     []float32
	at          int
	left, right float32
}

// SetVolumes changes the volumes. Ambience and music glide to theirs.
func (m *Manager) SetVolumes(v Volumes) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes = v
}

// Listen places the listener, and says how much wind and surf, from 0 to 1, is there.
func (m *Manager) Listen(ear, right terrain.Vec3, wind, surf float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ear = ear
	m.right = right
	m.wind = wind
	m.surf = surf
}

// PlayHere starts an effect at the listener.
func (m *Manager) PlayHere(e Effect, loudness float32) {
	m.mu.Lock()
	ear := m.ear
	m.mu.Unlock()
	m.Play(e, ear, loudness)
}

// Play starts an effect at a position. With every voice busy, it replaces the quietest.
func (m *Manager) Play(e Effect, at terrain.Vec3, loudness float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bank != nil {
		m.turn++
		m.start(m.bank.effects[e][m.turn%takes], at, loudness)
	}
}

// PlayRecording is Play for one of a game's own sounds.
func (m *Manager) PlayRecording(r *Recording, at terrain.Vec3, loudness float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bank != nil {
		m.start(r.samples, at, loudness)
	}
}

func (m *Manager) start(samples []float32, at terrain.Vec3, loudness float32) {
	to := at.Sub(m.ear)
	distance := max(to.Len(), nearMetres)
	if distance >= farMetres {
		return
	}
	gain := loudness * m.volumes.Master * m.volumes.Effects * nearMetres / distance * (1 - distance/farMetres)
	left, right := math.Sincos(float64(1-0.8*to.Dot(m.right)/distance) * math.Pi / 4) // equal power
	v := voice{samples: samples, left: gain * float32(left), right: gain * float32(right)}
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	for i := range m.voices {
		if old := &m.voices[i]; old.left+old.right < v.left+v.right {
			*old, v = v, *old
		}
	}
}

// Read mixes stereo frames of little-endian float32. It never runs out.
func (m *Manager) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	const glide = 3.0 / sampleRate
	whole := len(p) / frameBytes * frameBytes
	v := m.volumes
	targets := [...]float32{v.Ambience * m.wind, v.Ambience * m.surf, v.Music}
	for frame := range slices.Chunk(p[:whole], frameBytes) {
		var left, right float32
		for i := range m.loops {
			l := &m.loops[i]
			l.left += (v.Master*targets[i] - l.left) * glide
			l.at = (l.at + 1) % len(l.samples)
			left += l.left * l.samples[l.at]
			right += l.left * l.samples[(l.at+sampleRate/70)%len(l.samples)] // a little apart, for width
		}
		for i := range m.voices {
			if e := &m.voices[i]; e.at < len(e.samples) {
				left += e.left * e.samples[e.at]
				right += e.right * e.samples[e.at]
				e.at++
			}
		}
		binary.LittleEndian.PutUint32(frame, math.Float32bits(soften(left)))
		binary.LittleEndian.PutUint32(frame[4:], math.Float32bits(soften(right)))
	}
	m.voices = slices.DeleteFunc(m.voices, func(e voice) bool { return e.at == len(e.samples) })
	return whole, nil
}

// soften brings a sum up to listening level, and keeps it within ±1 without the
// crackle of clipping.
func soften(x float32) float32 {
	x *= 2.5
	return x / float32(math.Sqrt(float64(1+x*x)))
}

func (m *Manager) load() {
	b := newBank()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bank = b
	m.loops = [...]voice{{samples: b.wind}, {samples: b.surf}, {samples: b.music}}
}
