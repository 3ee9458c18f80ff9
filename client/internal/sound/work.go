package sound

import (
	"math"
	"math/rand/v2"
)

// addWork adds one take of the sounds of gathering, fighting and building.
func (b *bank) addWork(random *rand.Rand, take int, pitch float64) {
	dull := hiss(random, 450*pitch)
	sharp := hiss(random, 2200*pitch)
	bright := hiss(random, 5000*pitch)
	knock := func(t, hertz float64) float64 {
		if t < 0 {
			return 0
		}
		return (0.5*sine(hertz*t)+0.3*sine(2.7*hertz*t))*strike(t, 0.03) + 0.7*sharp()*strike(t, 0.012)
	}

	add := func(e Effect, seconds float64, wave func(t float64) float64) {
		b.effects[e][take] = render(seconds, wave)
	}
	add(Whoosh, 0.32, func(t float64) float64 { return 0.4 * sharp() * math.Pow(sine(t/0.64), 6) })
	add(Chop, 0.25, func(t float64) float64 { return 0.8 * knock(t, 190*pitch) })
	add(Knock, 0.6, func(t float64) float64 {
		return 0.6 * (knock(t, 240*pitch) + knock(t-0.17, 255*pitch) + knock(t-0.34, 215*pitch))
	})
	add(Pick, 0.35, func(t float64) float64 {
		return (0.2*sine(1870*pitch*t)+0.12*sine(2930*pitch*t))*strike(t, 0.05) + 0.7*bright()*strike(t, 0.02)
	})
	add(Rustle, 0.4, func(t float64) float64 { return 0.3 * bright() * sine(t/0.8) * (0.6 + 0.4*sine(17*pitch*t)) })
	add(Thud, 0.25, func(t float64) float64 { return (0.6*sine(pitch*t*(130-180*t)) + 0.6*dull()) * strike(t, 0.04) })
	add(Bite, 0.36, func(t float64) float64 {
		growl := math.Tanh(3*sine(85*pitch*t)) * (0.6 + 0.4*sine(27*t)) * sine(t/0.72)
		return 0.2*growl + 0.5*knock(t-0.2, 520*pitch)
	})
	add(Munch, 0.81, func(t float64) float64 {
		return 0.55 * sharp() * strike(math.Mod(t, 0.27), 0.04) * (0.7 + 0.3*sine(45*t))
	})
	add(PickUp, 0.18, func(t float64) float64 { return 0.3 * sine(pitch*t*(520+2600*t)) * strike(t, 0.035) })
	add(Creak, 1.2, func(t float64) float64 {
		sinceClick := math.Mod(t*(16+20*t), 1) / (16 + 40*t) // fibres give way faster and faster
		return 0.25 * sine(330*pitch*sinceClick) * strike(sinceClick, 0.008) * sine(t/2.4)
	})
	add(Crash, 1, func(t float64) float64 {
		return (0.9*dull()+0.4*sine(52*t))*strike(t, 0.13) + 0.25*bright()*strike(t, 0.2)
	})
}

// toll is a large bell, whose overtones are not in tune with one another.
func toll() []float32 {
	return render(3.5, func(t float64) (sum float64) {
		for _, overtone := range [...]float64{0.5, 1, 1.19, 1.5, 2, 2.66} {
			sum += 0.11 * sine(440*overtone*t) * strike(t, 0.55/math.Sqrt(overtone))
		}
		return sum
	})
}
