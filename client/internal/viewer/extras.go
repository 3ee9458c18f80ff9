package viewer

import (
	"fmt"
	"math"

	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// extras are made-up characters who go through every clip in front of a camera.
type extras struct {
	cast       stage.Cast
	count      int
	anchor     Camera
	clock      float64
	characters []session.Character
}

// acts are shared out in turn. speed is round a small circle, and facing is how far
// the character is turned from the way it goes.
var acts = [...]struct {
	speed, facing                    float64
	crouches, jumps, fires, isTagged bool
}{
	{speed: 5},
	{fires: true},
	{speed: 5, facing: math.Pi / 2},
	{crouches: true, fires: true},
	{speed: 5, jumps: true},
	{speed: 3.5, facing: math.Pi},
	{speed: 5},
	{},
	{speed: 2.25, crouches: true},
	{isTagged: true},
	{speed: 5},
}

func (e *extras) advance() {
	s := e.cast.Stage
	for len(e.characters) < e.count {
		n := len(e.characters)
		e.characters = append(e.characters, session.Character{Identity: protocol.Identity{ID: int64(n), Name: fmt.Sprint("Extra ", n+1)}})
	}
	before := e.clock
	e.clock += s.Seconds
	e.cast.Begin()
	s.Frame.Figures = s.Frame.Figures[:0]
	for i := range e.characters {
		who, act := &e.characters[i], &acts[i%len(acts)]
		// They stand from 5 to 65 m away, across the middle of the view.
		const goldenRatio, circle = 0.6180339887, 1.5
		x, z := movement.AngleOf(e.anchor.Yaw + 1.1*(math.Mod(0.4+goldenRatio*float64(i), 1)-0.5)).Heading()
		metres := float32(5 + 60*math.Pow(float64(i)/max(float64(e.count), 50), 1.2))
		heading := float64(i)*2 + e.clock*act.speed/circle
		outX, outZ := movement.AngleOf(heading - math.Pi/2).Heading()
		who.Feet = terrain.Vec3{X: e.anchor.Eye.X + x*metres + outX*circle, Z: e.anchor.Eye.Z + z*metres + outZ*circle}
		who.Feet.Y, _, _ = s.Frame.Land.World.Floor(who.Feet.X, who.Feet.Z)
		inAir := math.Mod(e.clock+0.1*float64(i), 1.5)
		if who.Airborne = act.jumps && inAir < 0.7; who.Airborne {
			who.Feet.Y += float32(inAir * (0.7 - inAir) * 8.6)
		}
		who.Yaw, who.Pitch, who.Crouched = movement.AngleOf(heading+act.facing), movement.AngleOf(0.2*math.Sin(e.clock+float64(i))), act.crouches
		who.Out = act.isTagged && math.Mod(e.clock, 4) > 1
		figure := e.cast.Figure(who)
		if offset := 0.37 * float64(i); act.fires && math.Floor(e.clock+offset) != math.Floor(before+offset) {
			figure.Fire()
			e.cast.Sound.Play(sound.Zap, who.Feet, 1)
		}
		s.Frame.Figures = append(s.Frame.Figures, figure)
	}
}
