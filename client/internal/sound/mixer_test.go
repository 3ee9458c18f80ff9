package sound

import (
	"encoding/binary"
	"math"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

// loudness mixes for a second and returns each ear's root mean square.
func loudness(t *testing.T, m *Manager) (left, right float64) {
	t.Helper()
	samples := make([]float32, 2*sampleRate)
	testenv.Must(t, binary.Read(m, binary.LittleEndian, samples))
	var power [2]float64
	for i, s := range samples {
		if !(s > -1 && s < 1) {
			t.Fatalf("a sample is %g", s)
		}
		power[i%2] += float64(s * s)
	}
	return math.Sqrt(power[0] / sampleRate), math.Sqrt(power[1] / sampleRate)
}

func TestEffectsComeFromWhereTheyHappen(t *testing.T) {
	m := &Manager{volumes: Volumes{Master: 1, Effects: 1}}
	m.Play(Zap, terrain.Vec3{}, 1) // with no device yet, this is ignored
	m.load()
	m.Listen(terrain.Vec3{}, terrain.Vec3{X: 1}, 1, 1)
	for e := range effects {
		alone := func(metres float32) (left, right float64) {
			m.voices = nil
			m.Play(e, terrain.Vec3{X: metres}, 1)
			return loudness(t, m)
		}
		left, near := alone(4)
		_, far := alone(25)
		_, beyond := alone(50)
		if near < 3*left || near < 5*far || far == 0 || beyond != 0 {
			t.Errorf("effect %d on the right: %g on the left, %g near, %g far and %g out of earshot", e, left, near, far, beyond)
		}
	}
	for range 500 {
		m.Play(Zap, terrain.Vec3{}, 1)
	}
	if len(m.voices) != maxVoices {
		t.Errorf("%d voices", len(m.voices))
	}
	loudness(t, m)
}

func TestEachVolumeHasItsOwnSounds(t *testing.T) {
	m := &Manager{}
	m.load()
	m.Listen(terrain.Vec3{}, terrain.Vec3{X: 1}, 1, 1)
	for v, audible := range map[Volumes]bool{
		{Master: 1, Ambience: 1}:            true,
		{Master: 1, Music: 1}:               true,
		{Master: 1}:                         false,
		{Effects: 1, Ambience: 1, Music: 1}: false,
	} {
		m.SetVolumes(v)
		for range 3 {
			loudness(t, m)
		}
		m.Play(Step, terrain.Vec3{}, 1)
		level, _ := loudness(t, m)
		heard := level > 0.01
		if heard != audible || level > 0.3 {
			t.Errorf("%+v: the level is %g", v, level)
		}
	}
}
