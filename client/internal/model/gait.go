package model

import (
	"math"

	"ridgeline/terrain"
)

// An animal's bones. Each leg has two, which follow these.
const (
	trunkBone bone = iota
	neckBone
	headBone
	jawBone
	tailBone
	firstLegBone
)

// The legs are numbered left fore, right fore, left hind, right hind.
const legCount = 4

func upperLeg(leg int) bone { return firstLegBone + bone(2*leg) }

func isHind(leg int) bool { return leg >= 2 }

// Breed is the skeleton of a sort of animal.
type Breed struct {
	fore, hind       terrain.Vec3 // where its right legs join its trunk
	neck, poll, tail terrain.Vec3 // where its neck, head and tail turn
	flank            float32      // half the width of its trunk
	stoop            float32      // degrees by which it lowers its neck to feed
	hops             bool         // it never walks
}

// joints returns a leg's, as the animal stands. Its knee is bent a little, forwards in front and backwards behind.
func (b *Breed) joints(leg int) (hip, knee, toe terrain.Vec3) {
	hip = b.fore
	bend := -0.05 * hip.Y
	if isHind(leg) {
		hip = b.hind
		bend = 0.16 * hip.Y
	}
	if leg%2 == 0 {
		hip.X = -hip.X
	}
	return hip, xyz(hip.X, hip.Y/2, hip.Z+bend), xyz(hip.X, 0, hip.Z)
}

// When each foot comes down, as a share of a stride.
var (
	walkBeats   = [legCount]float32{0.25, 0.75, 0, 0.5}
	gallopBeats = [legCount]float32{0.5, 0.62, 0, 0.12}
	hopBeats    = [legCount]float32{0.78, 0.84, 0, 0}
)

const (
	// sweepShare is how far a foot travels under the body, as a share of the leg's length.
	sweepShare = 0.8
	// A foot is on the ground for these shares of a stride.
	walkDuty, gallopDuty = 0.62, 0.2
	// An animal breaks into a gallop between these speeds, in leg lengths a second.
	trotSpeed, gallopSpeed = 3, 6

	biteSeconds   = 0.45
	flinchSeconds = 0.35
)

// Gait moves an animal's body to suit how it has been moving. A foot that is on the ground stays where it was put.
type Gait struct {
	Feet terrain.Vec3
	Yaw  float64 // eased, so that the animal does not spin on the spot

	breed                  *Breed
	size                   float32
	stride                 float32 // in cycles
	clock                  float64 // in seconds
	sinceBite, sinceFlinch float64

	speed               float32 // leg lengths a second
	gallop, feed, lying float32 // from 0 to 1
}

// NewGait starts from a moment. phase, from 0 to 1, keeps a herd out of step.
func NewGait(breed *Breed, size float32, m Motion, phase float64) Gait {
	return Gait{
		Feet:        m.Feet,
		Yaw:         m.Yaw,
		breed:       breed,
		size:        size,
		stride:      float32(phase),
		clock:       60 * phase,
		sinceBite:   math.Inf(1),
		sinceFlinch: math.Inf(1),
		lying:       weight(m.Tagged),
	}
}

// Bite starts a lunge.
func (g *Gait) Bite() { g.sinceBite = 0 }

// Flinch starts a recoil from a blow.
func (g *Gait) Flinch() { g.sinceFlinch = 0 }

// Hurt returns from 1, at a blow, down to 0.
func (g *Gait) Hurt() float32 { return float32(max(1-g.sinceFlinch/flinchSeconds, 0)) }

// Advance moves on to the next moment.
func (g *Gait) Advance(m Motion, seconds float64) {
	if seconds <= 0 {
		return
	}
	legs := m.Feet.Sub(g.Feet).Len() / (g.breed.fore.Y * g.size)
	g.Feet = m.Feet
	g.Yaw += math.Remainder(m.Yaw-g.Yaw, 2*math.Pi) * float64(Ease(0, 1, seconds))
	g.clock += seconds
	g.sinceBite += seconds
	g.sinceFlinch += seconds

	g.speed = Ease(g.speed, legs/float32(seconds), seconds)
	gallop := min(max((g.speed-trotSpeed)/(gallopSpeed-trotSpeed), weight(g.breed.hops)), 1)
	g.gallop = Ease(g.gallop, gallop, seconds/2)
	g.stride = wrapped(g.stride + legs*g.duty()/sweepShare)

	const calmSeconds = 4 // after a fight, before it feeds again
	calm := g.speed < 0.1 && min(g.sinceBite, g.sinceFlinch) > calmSeconds && !m.Tagged
	hungry := math.Sin(0.7*g.clock)+0.5*math.Sin(1.7*g.clock) > -0.2
	g.feed = Ease(g.feed, weight(calm && hungry), seconds/4)
	g.lying = Ease(g.lying, weight(m.Tagged), seconds/2)
}

// duty returns the share of a stride for which a foot is down. A small animal that is fast stays longer in the air.
func (g *Gait) duty() float32 {
	const mostStrides = 3.5 // a second; any more is a blur
	return min(walkDuty+(gallopDuty-walkDuty)*g.gallop, mostStrides*sweepShare/g.speed)
}

// wrapped returns what a number has over the whole number below it.
func wrapped(x float32) float32 { return x - float32(math.Floor(float64(x))) }

// wave is a sine that repeats at each whole number.
func wave(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }

// pulse rises from 0 to 1 and falls back, in so many seconds.
func pulse(since, seconds float64) float32 { return wave(float32(min(since/seconds, 1)) / 2) }

// step returns how far a foot is from where it rests, in leg lengths.
func (g *Gait) step(leg int) terrain.Vec3 {
	beat := walkBeats[leg] + (gallopBeats[leg]-walkBeats[leg])*g.gallop
	if g.breed.hops {
		beat = hopBeats[leg]
	}
	at := wrapped(g.stride - beat)
	duty := g.duty()
	if at < duty {
		return xyz(0, 0, sweepShare*(at/duty-0.5))
	}
	swung := (at - duty) / (1 - duty)
	return xyz(0, (0.14+0.22*g.gallop)*wave(swung/2), sweepShare*0.5*wave(swung/2+0.25))
}

// transforms places every bone. root stands the animal on the ground.
func (g *Gait) transforms(root Transform) (t [bones]Transform) {
	b := g.breed
	length := b.fore.Y
	moving := min(g.speed/0.5, 1) * (1 - g.lying)
	bound := moving * g.gallop
	bite := pulse(g.sinceBite, biteSeconds)
	flinch := pulse(g.sinceFlinch, flinchSeconds)
	clock := float32(math.Mod(g.clock, 1000))

	// To lie down, it rolls about the middle of its trunk, which sinks to the ground.
	middle := b.fore.Lerp(b.hind, 0.5)
	middle.X = 0
	root.Origin = root.Apply(xyz(0, g.lying*(b.flank-middle.Y), 0))
	root = root.turnedAbout(middle, xyz(0, 0, 88*g.lying))

	// The trunk is lower on the move, or the legs could not reach.
	rise := -0.07*moving - 0.04*g.feed - 0.1*flinch + 0.008*wave(clock/3)*(1-g.lying)
	if b.hops {
		rise += bound * min(0.3+0.04*g.speed, 1.3) * wave(min(max(g.stride-g.duty(), 0)/(hopBeats[0]-g.duty()), 1)/2)
	} else {
		rise += bound * 0.05 * max(wave(2*g.stride-0.45), 0)
	}
	shift := xyz(0, rise, 0.2*flinch-0.35*bite).Scale(length)
	trunk := Placed(shift, 0, 1).turnedAbout(middle, xyz(6*bound*wave(g.stride+0.1)-5*g.feed+6*flinch, 0, 7*flinch))

	nod := 3*moving*wave(2*g.stride) + 3*g.feed*wave(1.6*clock)
	glance := 22 * wave(clock/7) * (1 - moving) * (1 - g.lying) * (1 - bite)
	stoop := b.stoop*(g.feed+0.2*bound+0.3*bite+0.3*g.lying) - 20*flinch
	t[trunkBone] = trunk
	t[neckBone] = trunk.turnedAbout(b.neck, xyz(nod-stoop, glance/2, 0))
	t[headBone] = t[neckBone].turnedAbout(b.poll, xyz(0.5*stoop+15*bite, glance/2, 0))
	t[jawBone] = t[headBone].turnedAbout(b.poll, xyz(-35*bite, 0, 0))
	t[tailBone] = trunk.turnedAbout(b.tail, xyz(-40*bound, 14*wave(0.8*clock)*(1-g.lying), 0))
	for leg := range legCount {
		t[upperLeg(leg)], t[upperLeg(leg)+1] = b.reach(leg, &trunk, g.step(leg).Scale(length*moving))
	}
	for i := range t {
		t[i] = root.after(&t[i])
	}
	return t
}

// reach bends a leg so that it runs from the trunk to a point that is a step from where its foot rests.
func (b *Breed) reach(leg int, trunk *Transform, step terrain.Vec3) (upper, lower Transform) {
	hip, knee, toe := b.joints(leg)
	from := trunk.Apply(hip)
	span := toe.Add(step).Sub(from)
	span.X = 0
	half := knee.Sub(hip).Len() // both bones are this long
	apart := min(span.Len(), 2*half)
	along := span.Unit()
	bend := float32(math.Copysign(math.Sqrt(float64(max(half*half-apart*apart/4, 0))), float64(knee.Z-hip.Z)))
	bent := from.Add(along.Scale(apart / 2)).Add(xyz(0, along.Z, -along.Y).Scale(bend))
	return swung(hip, knee, from, bent), swung(knee, toe, bent, from.Add(along.Scale(apart)))
}

// swung returns the turn about x, and the shift, that take a bone from where it rests to where it is.
func swung(restTop, restEnd, top, end terrain.Vec3) Transform {
	rest := restEnd.Sub(restTop).Unit()
	now := end.Sub(top).Unit()
	cos := rest.Dot(now)
	sin := rest.Cross(now).X
	t := Transform{X: xyz(1, 0, 0), Y: xyz(0, cos, sin), Z: xyz(0, -sin, cos)}
	t.Origin = top.Sub(t.Apply(restTop))
	return t
}

// AppendWalking appends the points of an animal's mesh, as its gait has it.
func (m *Mesh) AppendWalking(dst []terrain.Vec3, g *Gait, root Transform) []terrain.Vec3 {
	t := g.transforms(root)
	for i, p := range m.Points {
		dst = append(dst, t[m.binds[i].bone].Apply(p))
	}
	return dst
}
