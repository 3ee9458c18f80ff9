package viewer

import (
	"fmt"
	"math"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/sound"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// extras are made-up characters who go through every clip in front of a camera.
type extras struct {
	cast       stage.Cast
	exhibits   *exhibits                 // unless it is nil, the extras are settlers among these
	dress      func(i int) render.Figure // unless it is nil, makes the figure of each
	count      int
	anchor     Camera
	clock      float64
	characters []session.Character
}

// act is what an extra does, again and again.
type act struct {
	speed                            float64 // round a small circle
	facing                           float64 // how far the character is turned from the way it goes
	crouches, jumps, fires, isTagged bool
}

// acts are shared out in turn.
var acts = [...]act{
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
		identity := protocol.Identity{ID: int64(n), Name: fmt.Sprint("Extra ", n+1)}
		e.characters = append(e.characters, session.Character{Identity: identity})
	}

	before := e.clock
	e.clock += s.Seconds
	e.cast.Begin()
	s.Frame.Figures = s.Frame.Figures[:0]
	if e.exhibits != nil {
		e.exhibits.begin()
		defer e.exhibits.end()
	}
	for i := range e.characters {
		who := &e.characters[i]
		act := &acts[i%len(acts)]
		e.pose(i, act)
		figure := e.figure(i)
		offset := 0.37 * float64(i)
		newSecond := math.Floor(e.clock+offset) != math.Floor(before+offset)
		switch {
		case !act.fires || !newSecond:
		case figure.Settler:
			figure.Begin(model.Swinging)
		default:
			figure.Fire()
			e.cast.Sound.Play(sound.Zap, who.Feet, 1)
		}
		s.Frame.Figures = append(s.Frame.Figures, figure)
	}
}

func (e *extras) figure(i int) render.Figure {
	switch {
	case e.dress != nil:
		return e.dress(i)
	case e.exhibits != nil:
		return e.exhibits.things.Character(&e.characters[i], e.exhibits.dress(i))
	}
	return e.cast.Figure(&e.characters[i])
}

// pose puts the extra with an index where its act has it now.
func (e *extras) pose(i int, act *act) {
	who := &e.characters[i]

	// They stand from 5 to 65 m away, across the middle of the view.
	const goldenRatio = 0.6180339887
	across := math.Mod(0.4+goldenRatio*float64(i), 1) - 0.5
	x, z := movement.AngleOf(e.anchor.Yaw + 1.1*across).Heading()
	metres := float32(5 + 60*math.Pow(float64(i)/max(float64(e.count), 50), 1.2))

	const circleMetres = 1.5
	heading := float64(i)*2 + e.clock*act.speed/circleMetres
	outX, outZ := movement.AngleOf(heading - math.Pi/2).Heading()
	who.Feet.X = e.anchor.Eye.X + x*metres + outX*circleMetres
	who.Feet.Z = e.anchor.Eye.Z + z*metres + outZ*circleMetres
	who.Feet.Y, _, _ = e.cast.Stage.Frame.Land.World.Floor(who.Feet.X, who.Feet.Z)

	inAir := math.Mod(e.clock+0.1*float64(i), 1.5)
	who.Airborne = act.jumps && inAir < 0.7
	if who.Airborne {
		who.Feet.Y += float32(inAir * (0.7 - inAir) * 8.6)
	}

	who.Yaw = movement.AngleOf(heading + act.facing)
	who.Pitch = movement.AngleOf(0.2 * math.Sin(e.clock+float64(i)))
	who.Crouched = act.crouches
	who.Out = act.isTagged && math.Mod(e.clock, 4) > 1
}
