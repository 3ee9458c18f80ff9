package things

import (
	"math"

	"ridgeline/terrain"
)

// spawnArea is where the game has players start. If it is not set, the world says.
type spawnArea struct {
	set    bool
	middle terrain.Vec3
	metres float32
}

// SetSpawn implements rules.Things.
func (w *World) SetSpawn(at terrain.Vec3, metres float32) {
	w.spawn = spawnArea{set: true, middle: w.onGround(at), metres: metres}
}

// SpawnPoint picks where a character starts, or comes round.
func (w *World) SpawnPoint() terrain.Vec3 {
	if !w.spawn.set {
		return w.land.Spawn(w.random)
	}
	const scatterMetres = 3
	sin, cos := math.Sincos(2 * math.Pi * w.random.Float64())
	away := terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(min(w.spawn.metres, scatterMetres) * w.random.Float32())
	return w.onGround(w.spawn.middle.Add(away))
}

// nearSpawn reports whether a point is where players start, or within so many metres of the middle of that.
func (w *World) nearSpawn(at terrain.Vec3, metres float32) bool {
	if w.spawn.set {
		return apart(at, w.spawn.middle) < max(w.spawn.metres, metres)
	}
	return w.land.NearSpawn(at.X, at.Z, metres)
}
