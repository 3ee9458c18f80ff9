// Package world is the landscape that a game server simulates and a client draws:
// the world file that describes it, and the packed form in which it travels.
package world

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"ridgeline/internal/tomlfile"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// MaxSlope is the steepest ground that can be stood on, as rise over run: 45°.
const MaxSlope = 1.0

// MaxViewRadius is the furthest that a world can let characters see each other, in metres.
const MaxViewRadius = 2000

// NoSea is a sea level below all ground.
const NoSea = -2 * terrain.MaxExtent

const (
	// swimDepth is how far under the surface a swimmer's feet hang.
	swimDepth = 1.2

	maxNameLength = 64
	minViewRadius = 10
)

// World never changes once loaded, and is safe for concurrent use.
type World struct {
	// Name identifies the world: saved positions are kept under it.
	Name       string
	Ground     *terrain.Heightfield
	ViewRadius float32
	SeaLevel   float32 // NoSea if there is none
	Props      []Prop
	Site       building.Site
	Teams      []Team

	// These are known to the server only.
	Game      string // the name of the game that it asks for, in lower case, or ""
	Content   string // the path of its content folder, or ""
	LaserTag  LaserTag
	Computers ComputerPlayers

	plots       []plot
	solids      map[int32]int32 // an index into Props for each square that has a solid one
	levelHeight float64         // metres per grey level; every height is a whole number of them
	spawn       spawnArea       // known to the server only, as are the next two
	dayLength   time.Duration   // 0 if the hour is fixed
	fixedHour   *float64        // nil for the usual
}

func (w *World) check() (err error) {
	if !oneLine(w.Name, maxNameLength) {
		err = tomlfile.At("name", fmt.Errorf("name must be set, to one line of 1 to %d characters", maxNameLength))
	}
	if !(w.ViewRadius >= minViewRadius && w.ViewRadius <= MaxViewRadius) {
		err = errors.Join(err, outOfRange("interest.view_radius", float64(w.ViewRadius), minViewRadius, MaxViewRadius))
	}
	if w.SeaLevel != NoSea && !(w.SeaLevel >= 0 && w.SeaLevel <= terrain.MaxExtent) {
		err = errors.Join(err, outOfRange("terrain.sea_level", float64(w.SeaLevel), 0, terrain.MaxExtent))
	}
	return err
}

func outOfRange(key string, value, least, most float64) error {
	return tomlfile.At(key, fmt.Errorf("%s is %g; it must be %g to %g", key, value, least, most))
}

func oneLine(text string, longest int) bool {
	return text != "" && utf8.RuneCountInString(text) <= longest && !strings.ContainsFunc(text, unicode.IsControl)
}

// height is the one conversion from grey levels to metres, so that the server
// and its clients get the same bits.
func (w *World) height(level float64) float32 { return float32(level * w.levelHeight) }

// Contains reports whether p is over the map, at a height that can be real.
func (w *World) Contains(p terrain.Vec3) bool {
	_, high := w.Ground.Bounds()
	const headroom = 200 // over the tallest building
	overMap := p.X >= 0 && p.X <= high.X && p.Z >= 0 && p.Z <= high.Z
	return overMap && p.Y >= -terrain.MaxExtent && p.Y <= high.Y+headroom
}

// Floor returns what holds feet up at x, z: the ground or, where the sea is deep,
// the water. riseX and riseZ are its slope.
func (w *World) Floor(x, z float32) (height, riseX, riseZ float32) {
	height, riseX, riseZ = w.Ground.Surface(x, z)
	if height < w.SeaLevel-swimDepth {
		return w.SeaLevel - swimDepth, 0, 0
	}
	return height, riseX, riseZ
}

// Top returns the height of the ground at x, z, or of the sea if that covers it.
func (w *World) Top(x, z float32) float32 { return max(w.Ground.Height(x, z), w.SeaLevel) }

// Walkable reports whether the floor at x, z is level enough to stand on.
func (w *World) Walkable(x, z float32) bool {
	_, riseX, riseZ := w.Floor(x, z)
	return riseX*riseX+riseZ*riseZ <= MaxSlope*MaxSlope
}
