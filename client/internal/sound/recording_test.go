package sound

import (
	"math"
	"os"
	"testing"

	"ridgeline/internal/art"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

// tone returns a WAV file of 440 Hz at half of full scale. testdata/tone.ogg is half a second of the same, in stereo at 44,100 Hz.
func tone(rate int, seconds float64) []byte {
	samples := make([]int16, int(seconds*float64(rate)))
	for i := range samples {
		samples[i] = int16(16384 * sine(440*float64(i)/float64(rate)))
	}
	return gltftest.WAV(uint32(rate), samples...)
}

func TestRecordingsKeepTheirPitchLengthAndLevel(t *testing.T) {
	ogg := testenv.Load(t, os.ReadFile, "testdata/tone.ogg")
	for name, file := range map[string][]byte{"Ogg": ogg, "8 kHz": tone(8000, 0.5), "48 kHz": tone(48000, 0.5)} {
		r, err := Decode(file)
		testenv.Must(t, err)
		var wrong float64
		for i, s := range r.samples {
			wrong += math.Abs(float64(s) - recordingLevel*0.5*sine(440*float64(i)/sampleRate))
		}
		if mean := wrong / float64(len(r.samples)); math.Abs(float64(len(r.samples))-sampleRate/2) > 2 || mean > 0.01 {
			t.Errorf("%s: %d samples are each wrong by %g", name, len(r.samples), mean)
		}

		silence := voice{samples: []float32{0}}
		m := &Manager{volumes: Volumes{Master: 1, Effects: 1}, bank: &bank{}, loops: [3]voice{silence, silence, silence}}
		m.PlayRecording(r, terrain.Vec3{}, 1)
		if left, _ := loudness(t, m); left < 0.1 {
			t.Errorf("%s: it plays at %g", name, left)
		}
	}
}

func TestBadRecordingsAreRefusedOrCutShort(t *testing.T) {
	ogg := testenv.Load(t, os.ReadFile, "testdata/tone.ogg")
	for _, file := range [][]byte{nil, ogg[:200], tone(8000, 1)[:30], tone(1, 100)} {
		if _, err := Decode(file); err == nil {
			t.Errorf("%d bytes were taken for a sound", len(file))
		}
	}
	r, err := Decode(tone(4000, art.MaxSoundSeconds+1))
	if err != nil || len(r.samples) > art.MaxSoundSeconds*sampleRate {
		t.Errorf("a long one gives %v", err)
	}
}
