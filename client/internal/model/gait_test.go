package model

import (
	"testing"

	"ridgeline/terrain"
)

var breeds = map[string]*Breed{"deer": &deerBreed, "wolf": &wolfBreed, "boar": &boarBreed, "rabbit": &rabbitBreed}

func TestAnAnimalsFeetStayWhereTheyArePut(t *testing.T) {
	const moment = 1.0 / 1000
	for name, breed := range breeds {
		for _, speed := range [...]float32{1, 3, 6} {
			g := NewGait(breed, 1, Motion{}, 0)
			var last [legCount]terrain.Vec3
			var planted [legCount]int
			for n := range 4000 {
				g.Advance(Motion{Feet: g.Feet.Add(xyz(0, 0, -speed*moment))}, moment)
				bones := g.transforms(Placed(g.Feet, 0, 1))
				for leg := range legCount {
					_, _, toe := breed.joints(leg)
					toe = bones[upperLeg(leg)+1].Apply(toe)
					if toe.Y < -0.005 {
						t.Fatalf("%s at %g m/s has a foot at %v", name, speed, toe)
					}
					if n >= 2000 && toe.Y < 0.001 && toe.Sub(last[leg]).Len() < 0.03*speed*moment {
						planted[leg]++
					}
					last[leg] = toe
				}
			}
			for leg, moments := range planted {
				if share := float32(moments) / 2000; share < 0.5*g.duty() {
					t.Errorf("%s at %g m/s: foot %d grips for %.2f of the time, and is due to for %.2f", name, speed, leg, share, g.duty())
				}
			}
		}
	}
}

func TestAnAnimalFeedsWhenIdleAndLiesDownWhenOut(t *testing.T) {
	for name, breed := range breeds {
		shape := NewShape(name, "")
		g := NewGait(breed, 1, Motion{}, 0)
		lowest := breed.poll.Y
		for range 1000 {
			g.Advance(Motion{}, frame)
			bones := g.transforms(unmoved)
			lowest = min(lowest, bones[headBone].Apply(breed.poll).Y)
		}
		for range 100 {
			g.Advance(Motion{Tagged: true}, frame)
		}
		lying := boundsOf(shape.Meshes[0].AppendWalking(nil, &g, unmoved))
		if lowest > 0.85*breed.poll.Y || lying.High.Y > 0.7*shape.Height || lying.Low.Y < -0.1 {
			t.Errorf("%s lowers its head to %g m, and lies within %v", name, lowest, lying)
		}
	}
}

func TestASettlersArmsHangUntilItSwings(t *testing.T) {
	a := animator(t)
	a.Settler = true
	hand := func() terrain.Vec3 { return new(new(a.Pose()).At(unmoved)).Grip().Origin }
	resting := hand()
	a.Begin(Swinging)
	var highest float32
	for range 60 {
		a.Advance(Motion{}, frame)
		highest = max(highest, hand().Y)
	}
	if resting.Y > 0.95 || highest < 1.6 || hand().Sub(resting).Len() > 0.05 {
		t.Errorf("its hand rests at %v, rises to %g m and ends at %v", resting, highest, hand())
	}
}
