package things

import (
	"math"

	"ridgeline/internal/siting"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// SetSpawn implements rules.Things.
func (w *World) SetSpawn(at terrain.Vec3, metres float32) {
	w.spawn = protocol.Spawn{At: w.onGround(at), Metres: metres}
}

// SpawnPoint picks where a character starts, or comes round.
func (w *World) SpawnPoint() terrain.Vec3 {
	if !w.hasSpawn() {
		return w.land.Spawn(w.random)
	}
	const scatterMetres = 3
	sin, cos := math.Sincos(2 * math.Pi * w.random.Float64())
	away := terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(min(w.spawn.Metres, scatterMetres) * w.random.Float32())
	return w.onGround(w.spawn.At.Add(away))
}

// hasSpawn reports whether the game has said where players start. Otherwise the world says.
func (w *World) hasSpawn() bool { return w.spawn != protocol.Spawn{} }

func (w *World) nearSpawn(at terrain.Vec3, metres float32) bool {
	return siting.InSpawn(at, metres, w.spawn, w.land)
}
