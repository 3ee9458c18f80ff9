package model

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"
	"testing"

	"ridgeline/internal/art"
	"ridgeline/internal/bake"
	"ridgeline/internal/gltf/gltftest"
	"ridgeline/internal/testenv"
	"ridgeline/terrain"
)

func walker(t testing.TB) *Art {
	t.Helper()
	r := bake.Recipe{Hand: "Hand", Tints: [][]string{{"Body"}}}
	r.Animations = [art.States]string{art.Idle: "Idle", art.Walk: "Walk", art.Cheer: "Wave", art.Fall: "Drop"}
	m, err := bake.Bake(gltftest.MustRead(t, gltftest.Walker()), r)
	testenv.Must(t, err)
	return &Art{Model: m}
}

// worldPoints returns where a puppet's points are.
func worldPoints(p *Puppet) (points []terrain.Vec3) {
	place := Placed(p.Feet, p.Yaw+float64(p.Twist), p.size)
	for _, point := range p.art.Levels[0].Points {
		points = append(points, place.Apply(point.Posed(p.Pose().Joints)))
	}
	return points
}

func walk(p *Puppet, velocity terrain.Vec3, seconds float64, each func(before, after []terrain.Vec3)) (footfalls int) {
	for range int(seconds / frame) {
		before := worldPoints(p)
		if p.Advance(Motion{Feet: p.Feet.Add(velocity.Scale(frame)), Tagged: p.Tagged}, frame) {
			footfalls++
		}
		each(before, worldPoints(p))
	}
	return footfalls
}

func TestAPuppetsFeetGripTheGroundAtAnySpeedSizeAndHeading(t *testing.T) {
	a := walker(t)
	for _, c := range []struct {
		velocity terrain.Vec3
		size     float32
	}{{xyz(0, 0, -0.5), 1}, {xyz(0, 0, -2), 1}, {xyz(0, 0, -2), 2}, {xyz(0, 0, 1), 1}, {xyz(1, 0, 0), 1}, {xyz(-1, 0, -1), 1}} {
		p := NewPuppet(a, c.size, Motion{}, 0)
		walk(p, c.velocity, 1, func(_, _ []terrain.Vec3) {})
		var slid, touched float32
		footfalls := walk(p, c.velocity, 4, func(before, after []terrain.Vec3) {
			for i := range after {
				if max(before[i].Y, after[i].Y) < 0.001 {
					slid += after[i].Sub(before[i]).Len() / frame
					touched++
				}
			}
		})
		steps := 2 * 4 * c.velocity.Len() / (gltftest.WalkerStride * c.size)
		if touched < 500 || slid/touched > 0.03*c.velocity.Len() || math.Abs(float64(footfalls)-float64(steps)) > 1 {
			t.Errorf("%+v: planted feet slide at %g m/s, over %d footfalls", c, slid/touched, footfalls)
		}
	}
}

func TestAPuppetBlendsFromOneStateToTheNext(t *testing.T) {
	p := NewPuppet(walker(t), 1, Motion{}, 0)
	smoothly := func(before, after []terrain.Vec3) {
		for i := range after {
			if after[i].Sub(before[i]).Len() > 0.1 { // unblended, a foot jumps 0.25 m
				t.Fatalf("a point jumped from %v to %v", before[i], after[i])
			}
		}
	}
	walk(p, xyz(0, 0, -1), 0.5, smoothly)
	p.Begin(art.Cheer)
	walk(p, xyz(0, 0, -1), 0.05, smoothly)
	rising := p.Pose().Hand.Origin.Y
	footfalls := walk(p, xyz(0, 0, -1), 0.6, smoothly)
	if raised := p.Pose().Hand.Origin.Y; rising < 1.1 || rising > 1.9 || raised < 1.99 || footfalls == 0 {
		t.Errorf("waving as it walks, its hand goes by %g m to %g m, over %d footfalls", rising, raised, footfalls)
	}
	walk(p, terrain.Vec3{}, 1, smoothly)
	if p.SharedPose() != p.art.Shared(art.Idle, p.share(art.Idle)) || p.Pose().Hand.Origin.Y > 1.01 {
		t.Error("it has not come to rest")
	}
	p.Advance(Motion{Feet: p.Feet, Tagged: true}, frame)
	walk(p, terrain.Vec3{}, 2.5, smoothly)
	if top := boundsOf(worldPoints(p)).High.Y; top > 0.3 {
		t.Errorf("fallen, it is %g m tall", top)
	}
}

func TestAnAuthorsModelMakesAnIconAPileAndAHandful(t *testing.T) {
	a := walker(t)
	s := NewArtShape(a, "chest", same, true)
	held := boundsOf(s.Held.Points)
	if s.Height != 2 || s.Lying.Height > 0.5 || s.Lying.Radius > 0.4 || held.High.Y-held.Low.Y > 1.01*handful || s.Shadow != BoxShadow {
		t.Errorf("it is %g m tall, %g m as a pile, and fills %v in the hand", s.Height, s.Lying.Height, held)
	}
	own := ArtIcon(a, "", 32).RGBAAt(16, 16)
	blue := ArtIcon(a, "#0000c0", 32).RGBAAt(16, 16)
	if own.R < 100 || own.B > 0 || blue.B < 100 || blue.R > 0 {
		t.Errorf("its icon's middle is %v, and %v when it is made blue", own, blue)
	}
}

// FuzzArt does all that a client does with a model from a server, short of drawing it. It changes the bytes under the compression.
func FuzzArt(f *testing.F) {
	inflater, err := zlib.NewReader(bytes.NewReader(walker(f).Pack()))
	testenv.Must(f, err)
	inflated, err := io.ReadAll(inflater)
	testenv.Must(f, err)
	f.Add(inflated)
	f.Add(inflated[:len(inflated)/2])
	f.Fuzz(func(t *testing.T, inflated []byte) {
		var packed bytes.Buffer
		w, _ := zlib.NewWriterLevel(&packed, zlib.NoCompression) // the level is valid
		_, err := w.Write(inflated)
		testenv.Must(t, err)
		testenv.Must(t, w.Close())
		m, err := art.Unpack(packed.Bytes())
		if err != nil {
			return
		}
		a := &Art{Model: m}
		NewArtShape(a, "sack", xyz(1, 0, 0), true)
		ArtIcon(a, "#ff0000", 8)
		p := NewPuppet(a, 1, Motion{}, 0.5)
		for s := range art.States {
			p.Begin([...]art.State{art.Attack, art.Hit, art.Eat, art.Cheer}[s%4])
			p.Advance(Motion{Feet: around(float32(s)/5, float32(s), 0), Crouched: s == 2, Airborne: s == 7, Tagged: s > 10}, 0.2)
			for _, level := range m.Levels {
				level.Points[0].Posed(p.Pose().Joints)
				level.Points[0].Posed(p.SharedPose().Joints)
			}
		}
	})
}
