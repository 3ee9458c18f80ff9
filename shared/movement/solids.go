package movement

import "ridgeline/terrain"

// A body's size, in metres. These and all solids' are whole 1,024ths, so that resting
// against one is exact.
const (
	halfWidth      = 0.3125
	standingHeight = 1.8125
	crouchedHeight = 1.25
	// stepUp is the highest ledge that is walked onto.
	stepUp = 0.375
	// skin is how far into a solid still counts as against it: a client knows where
	// others are only roughly. Someone who is further in, having been put there, can walk out.
	skin = 0.0625
	// glance is the widest overlap with a door post or a shoulder that is slipped past.
	glance = 0.375
)

// Body returns the room that a character takes.
func Body(feet terrain.Vec3, crouched bool) terrain.Box {
	height := float32(standingHeight)
	if crouched {
		height = crouchedHeight
	}
	body := terrain.Box{
		Low:  terrain.Vec3{X: -halfWidth, Z: -halfWidth},
		High: terrain.Vec3{X: halfWidth, Y: height, Z: halfWidth},
	}
	return body.Moved(feet)
}

// Reach returns the region whose solids one step can meet.
func Reach(s State) terrain.Box {
	region := Body(s.Feet, false).Grown(RunSpeed*stepSeconds + glance)
	region.Low.Y += min(s.Velocity.Y, 0) * stepSeconds
	return region
}

// Sweep returns how much of a move along one axis a body can make.
func Sweep(body terrain.Box, move terrain.Vec3, solids []terrain.Box) terrain.Vec3 {
	way := terrain.Vec3{X: sign(move.X), Y: sign(move.Y), Z: sign(move.Z)}
	metres := move.Dot(way)
	path := body.Union(body.Moved(move))
	front := max(body.Low.Dot(way), body.High.Dot(way))
	for _, solid := range solids {
		if !solid.Overlaps(path) {
			continue
		}
		gap := min(solid.Low.Dot(way), solid.High.Dot(way)) - front
		if gap > -skin {
			metres = min(metres, max(gap, 0))
		}
	}
	return way.Scale(metres)
}

func sign(x float32) float32 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}

// slide returns how much of a level move a body makes, along whatever it meets.
func slide(body terrain.Box, move terrain.Vec3, solids []terrain.Box) terrain.Vec3 {
	east := Sweep(body, terrain.Vec3{X: move.X}, solids)
	return east.Add(Sweep(body.Moved(east), terrain.Vec3{Z: move.Z}, solids))
}

// pass returns how a character really moves when it tries a level move. If the way is
// barred, it may go up a step or round a corner.
func pass(s State, move terrain.Vec3, solids []terrain.Box) terrain.Vec3 {
	body := Body(s.Feet, s.Crouched)
	made := slide(body, move, solids)
	if made == move {
		return made
	}
	if s.Grounded {
		up := Sweep(body, terrain.Vec3{Y: stepUp}, solids)
		over := up.Add(slide(body.Moved(up), move, solids))
		if length(over.X, over.Z) > length(made.X, made.Z) {
			down := Sweep(body.Moved(over), up.Scale(-1), solids)
			return over.Add(down)
		}
	}
	return made.Add(slipPast(body.Moved(made), move, made, solids))
}

// slipPast spends what is left of a move on going sideways, if a little of that clears the way.
func slipPast(body terrain.Box, move, made terrain.Vec3, solids []terrain.Box) terrain.Vec3 {
	ahead := terrain.Vec3{X: move.X - made.X}
	aside := terrain.Vec3{Z: 1}
	if move.Z*move.Z > move.X*move.X {
		ahead = terrain.Vec3{Z: move.Z - made.Z}
		aside = terrain.Vec3{X: 1}
	}
	spare := roundUp(length(move.X, move.Z)-length(made.X, made.Z)) - 1.0/Resolution
	if ahead == (terrain.Vec3{}) || spare <= 0 {
		return terrain.Vec3{}
	}

	for _, way := range [...]terrain.Vec3{aside, aside.Scale(-1)} {
		if way.Dot(move) < -spare/4 { // the player is steering the other way
			continue
		}
		shift := Sweep(body, way.Scale(glance), solids)
		if Sweep(body.Moved(shift), ahead, solids) == ahead {
			return way.Scale(min(shift.Dot(way), spare))
		}
	}
	return terrain.Vec3{}
}

// enters reports whether a body is in a solid that it was not in before.
func enters(before, after terrain.Box, solids []terrain.Box) bool {
	for _, solid := range solids {
		if solid.Overlaps(after) && !solid.Overlaps(before) {
			return true
		}
	}
	return false
}
