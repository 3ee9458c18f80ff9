// Package siting says where a thing may be placed. The server decides by it, and the client colours its ghost by it.
package siting

import (
	"slices"

	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// In metres.
const (
	// DoorMetres are kept free round buildings and round what others have placed, so that nobody's door is blocked.
	DoorMetres = 3
	// Under a thing, the ground may fall and rise by so much. Walls go a metre down, and a doorway must stay high enough.
	MostFall = 1
	MostRise = 0.625
	// Touching is how far two things may overlap, so that walls can meet.
	Touching = 0.03
)

// Fault is why a site will not do: in a few words, and as a sentence. The zero value is no fault.
type Fault struct{ Brief, Sentence string }

// The faults that do not depend on what is placed.
var (
	NearSpawn  = Fault{"too near to where people arrive", "Nothing can be built so near to where people arrive."}
	NearOthers = Fault{"too near to someone else’s", "That is too near to what someone else has built."}

	offMap       = Fault{"off the map", "That is off the map."}
	wet          = Fault{"too wet", "The ground there is under water."}
	steep        = Fault{"too steep", "The ground there is too steep."}
	inProp       = Fault{"tree or rock in the way", "A tree, a stump or a boulder is in the way."}
	nearBuilding = Fault{"too near to a building", "That is too near to a building."}
)

// KeepsOthersOff reports whether DoorMetres are kept free round something that did not grow wild. They are round all that
// has an owner, and round what the game has put up, unless that is there to be gathered.
func KeepsOthersOff(kind *protocol.ThingKind, owned bool) bool {
	gathers := func(use protocol.Use) bool { return use.Action == protocol.ActionGather }
	return owned || !slices.ContainsFunc(kind.Uses, gathers)
}

// Ground tries the ground under the bounds of a thing that stands at a level.
func Ground(w *world.World, bounds terrain.Box, level float32) (fault Fault, found bool) {
	const spacing = 0.5 // less than any prop is wide
	size := bounds.High.Sub(bounds.Low)
	cols := int(size.X/spacing) + 2
	rows := int(size.Z/spacing) + 2
	for i := range cols * rows {
		x := bounds.Low.X + size.X*float32(i%cols)/float32(cols-1)
		z := bounds.Low.Z + size.Z*float32(i/cols)/float32(rows-1)
		if !w.Contains(terrain.Vec3{X: x, Z: z}) {
			return offMap, true
		}
		y := w.Ground.Height(x, z)
		rise := y - level
		_, prop := w.Obstacle(x, z)
		switch {
		case y < w.SeaLevel:
			return wet, true
		case rise < -MostFall || rise > MostRise || !w.Walkable(x, z):
			return steep, true
		case prop:
			return inProp, true
		case w.BuiltOn(x, z, DoorMetres):
			return nearBuilding, true
		}
	}
	return Fault{}, false
}

// InSpawn reports whether a point is where players start, or within so many metres of the middle of that.
func InSpawn(at terrain.Vec3, metres float32, spawn protocol.Spawn, land *world.World) bool {
	if spawn == (protocol.Spawn{}) {
		return land.NearSpawn(at.X, at.Z, metres)
	}
	at.Y = spawn.At.Y
	return at.Sub(spawn.At).Len() < max(spawn.Metres, metres)
}
