package realm

import (
	"encoding/hex"
	"fmt"
	"strings"

	"ridgeline/shared/loginapi"
	"ridgeline/terrain"
)

// TileAt returns the tile of a point that is over the map.
func TileAt(at terrain.Vec3) loginapi.Tile {
	return loginapi.Tile{X: int(at.X / loginapi.TileMetres), Z: int(at.Z / loginapi.TileMetres)}
}

// Size returns how many tiles a map has each way.
func Size(ground *terrain.Heightfield) (cols, rows int) {
	_, corner := ground.Bounds()
	last := TileAt(corner)
	return last.X + 1, last.Z + 1
}

// Corner returns a tile's north-west corner.
func Corner(t loginapi.Tile) terrain.Vec3 {
	return terrain.Vec3{X: float32(t.X * loginapi.TileMetres), Z: float32(t.Z * loginapi.TileMetres)}
}

// ToAll is the subject that every server hears.
const ToAll = "all"

// ToWatchers is the subject for the servers that are near a tile.
func ToWatchers(t loginapi.Tile) string { return fmt.Sprintf("tile.%d.%d", t.X, t.Z) }

// ToOwner is the subject for whichever server has a tile.
func ToOwner(t loginapi.Tile) string { return fmt.Sprintf("owner.%d.%d", t.X, t.Z) }

// ToRun is the subject for one server.
func ToRun(run int64) string { return fmt.Sprint("run.", run) }

// ToCharacter is the subject for whichever server has a character.
func ToCharacter(id int64) string { return fmt.Sprint("character.", id) }

// ToName is ToCharacter by name, in any letter case. The name is spelt in hex, so that it cannot be a wildcard.
func ToName(name string) string { return "name." + hex.EncodeToString([]byte(strings.ToLower(name))) }
