package sound

import (
	"math"
	"math/rand/v2"
	"time"
)

// Effect is a short sound.
type Effect uint8

// The effects.
const (
	Step Effect = iota
	Splash
	Leap
	Zap
	Slide // a door
	Bell  // an elevator
	Tick  // a shot has landed
	Chime // and tagged
	Buzz  // the player is hit
	Heal
	Fanfare
	Lament
	Whoosh // a swing
	Chop   // a blow on wood
	Pick   // on stone
	Rustle // on leaves
	Thud   // on a body
	Toll   // on a bell
	Creak  // a tree starts to fall
	Crash  // and lands
	Bite
	Munch
	PickUp
	Knock // something is built
	Cheer
	effects
)

// takes is how many slightly different copies of an effect are played in turn.
const takes = 3

type bank struct {
	effects           [effects][takes][]float32
	wind, surf, music []float32
}

func newBank() *bank {
	random := rand.New(rand.NewPCG(1, 1))
	b := &bank{music: music(random)}
	for take := range takes {
		pitch := 0.9 + 0.1*float64(take)
		crunch := hiss(random, 1400*pitch)
		spray := hiss(random, 3200*pitch)
		cloth := hiss(random, 800*pitch)
		b.effects[Step][take] = render(0.16, func(t float64) float64 {
			return 0.9*crunch()*strike(t, 0.03) + 0.35*sine(75*pitch*t)*strike(t, 0.025)
		})
		b.effects[Splash][take] = render(0.5, func(t float64) float64 {
			return 0.6*spray()*strike(t, 0.1) + 0.12*sine(pitch*t*(320+1500*t))*strike(t, 0.05)
		})
		b.effects[Leap][take] = render(0.25, func(t float64) float64 { return 0.6 * cloth() * sine(2*t) * sine(2*t) })
		b.effects[Zap][take] = render(0.35, func(t float64) float64 {
			turns := pitch * (260*t + 110*(1-math.Exp(-18*t))) // from 2,240 Hz down to 260
			return 0.4 * (sine(turns) + 0.3*sine(3*turns)) * strike(t, 0.07)
		})
	}
	b.addSignals(random)
	for take := range takes {
		b.addWork(rand.New(rand.NewPCG(2, uint64(take))), take, 0.9+0.1*float64(take))
	}

	const loop = 16 // seconds; each swell divides it
	air := hiss(random, 330)
	foam := hiss(random, 1100)
	b.wind = render(loop, func(t float64) float64 { return air() * (0.3 + 0.12*sine(t/loop) + 0.07*sine(3*t/loop)) })
	b.surf = render(loop, func(t float64) float64 { return foam() * (0.04 + 0.22*math.Pow(0.5+0.5*sine(3*t/loop), 3)) })
	return b
}

// music is soft chords under a wandering bell, on a pentatonic scale. Notes that
// ring past the end carry on at the start, so it loops without a seam.
func music(random *rand.Rand) []float32 {
	const bar = 6.0            // seconds
	chords := [...][3]float64{ // in semitones from D
		{-12, -5, 4},
		{-15, -8, 0},
		{-19, -12, -3},
		{-17, -10, 2},
		{-12, -5, 2},
		{-15, -5, 0},
		{-19, -8, 0},
		{-17, -10, -1},
	}
	scale := [...]float64{0, 2, 4, 7, 9, 12, 14, 16}
	track := make([]float32, len(chords)*bar*sampleRate)
	add := func(start float64, note []float32) {
		for i, s := range note {
			track[(int(start*sampleRate)+i)%len(track)] += s
		}
	}
	hertz := func(semitones float64) float64 { return 293.66 * math.Exp2(semitones/12) } // from D

	step := 3
	for i, chord := range chords {
		for _, semitones := range chord {
			f := hertz(semitones)
			add(float64(i)*bar, render(1.5*bar, func(t float64) float64 {
				return 0.035 * (sine(f*t) + 0.3*sine(2.004*f*t)) * sine(t/(3*bar))
			}))
		}
		for beat := range 8 {
			if random.IntN(5) < 2 {
				step = min(max(step+random.IntN(5)-2, 0), len(scale)-1)
				f := hertz(scale[step])
				add((float64(i)+float64(beat)/8)*bar, render(3, func(t float64) float64 {
					return 0.07 * sine(f*t+0.15*sine(2*f*t)*math.Exp(-4*t)) * strike(t, 0.5)
				}))
			}
		}
	}
	return track
}

func render(seconds float64, wave func(t float64) float64) []float32 {
	samples := make([]float32, int(seconds*sampleRate))
	for i := range samples {
		samples[i] = float32(wave(float64(i) / sampleRate))
		if i%sampleRate == sampleRate-1 {
			time.Sleep(time.Millisecond) // a browser has one thread, and would otherwise draw nothing for seconds
		}
	}
	return samples
}

func sine(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// strike is an envelope that rises in 4 ms, which avoids a click, and dies away.
func strike(t, decay float64) float64 { return min(t/0.004, 1) * math.Exp(-t/decay) }

// hiss returns noise with little in it above a frequency.
func hiss(random *rand.Rand, hertz float64) func() float64 {
	follow := 1 - math.Exp(-2*math.Pi*hertz/sampleRate)
	var first, second float64
	return func() float64 {
		first += (2*random.Float64() - 1 - first) * follow
		second += (first - second) * follow
		return second / math.Sqrt(follow)
	}
}

// addSignals adds the effects that are the same every time.
func (b *bank) addSignals(random *rand.Rand) {
	rumble := hiss(random, 500)
	for effect, samples := range map[Effect][]float32{
		Slide:   render(0.55, func(t float64) float64 { return 0.45 * rumble() * sine(t/1.1) }),
		Bell:    tune(0.3, 0.35, 19),
		Tick:    tune(0.03, 0.025, 26),
		Chime:   tune(0.07, 0.09, 19, 24, 31),
		Heal:    tune(0.06, 0.1, 7, 11, 14, 19),
		Fanfare: tune(0.16, 0.3, 0, 4, 7, 12, 7, 12, 16),
		Toll:    toll(),
		Cheer:   tune(0.09, 0.22, 7, 12, 16, 19, 24),
		Lament:  tune(0.28, 0.35, 7, 3, 2, -5),
		Buzz:    render(0.3, func(t float64) float64 { return 0.35 * math.Tanh(4*sine(t*(150-160*t))) * strike(t, 0.08) }),
	} {
		b.effects[effect] = [takes][]float32{samples, samples, samples}
	}
}

// tune strikes notes in turn, given in semitones from D.
func tune(gap, decay float64, notes ...float64) []float32 {
	return render(gap*float64(len(notes))+5*decay, func(t float64) (sum float64) {
		for i, note := range notes {
			if since := t - gap*float64(i); since > 0 {
				turns := 293.66 * math.Exp2(note/12) * since
				sum += 0.22 * (sine(turns) + 0.25*sine(2*turns)) * strike(since, decay)
			}
		}
		return sum
	})
}
