package realm

import (
	"fmt"
	"math"

	"ridgeline/shared/loginapi"
	"ridgeline/terrain"
)

// Grid is how many tiles a map has each way.
type Grid struct{ Cols, Rows int }

// GridOver returns the tiles that cover some ground.
func GridOver(ground *terrain.Heightfield) Grid {
	_, corner := ground.Bounds()
	across := func(metres float32) int { return int(math.Ceil(float64(metres / loginapi.TileMetres))) }
	return Grid{Cols: across(corner.X), Rows: across(corner.Z)}
}

// TileAt returns the tile of a point, as the database has it. One that is on the map's far edge, or off the map, is in the nearest.
func (g Grid) TileAt(at terrain.Vec3) loginapi.Tile {
	return loginapi.RealmRequest{Cols: g.Cols, Rows: g.Rows}.TileAt(loginapi.Position{X: at.X, Z: at.Z})
}

// Area returns a tile's square, with all its edges.
func Area(t loginapi.Tile) terrain.Box {
	return terrain.Box{Low: Corner(t), High: Corner(loginapi.Tile{X: t.X + 1, Z: t.Z + 1})}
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
