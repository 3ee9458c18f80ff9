// Package dealer decides which server of a realm should own which tile. It has no state, clock or chance.
//
// The tiles are put in line along a space-filling curve, and each server has one stretch of the line. Load is evened out by
// shifting the cuts between the stretches of a few neighbours, so the work of a change does not spread through a large realm.
package dealer

import "ridgeline/shared/loginapi"

// Realm is all that a deal depends on.
type Realm struct {
	Cols, Rows int
	Tiles      []Tile // row by row
	// Servers are those that may own tiles, which one that is stopping may not.
	Servers []Server
}

// Tile is how things stand with one.
type Tile struct {
	// Owner is the run that has it or, if it is on its way to another, that one. It is 0 for none.
	Owner int64
	// Moving says that its owner has yet to load it.
	Moving  bool
	Players int
}

// Server is a run. Its share of the load is in proportion to its capacity.
type Server struct {
	Run      int64
	Capacity int
	// Silent says that it may have died. It keeps its tiles, but takes no part in evening out the load.
	Silent bool
}

// Move gives a tile to a run.
type Move struct {
	loginapi.Tile
	To int64
}

// Index returns a tile's place in Tiles, and whether it has one.
func (r Realm) Index(t loginapi.Tile) (int, bool) {
	return t.Z*r.Cols + t.X, t.X >= 0 && t.X < r.Cols && t.Z >= 0 && t.Z < r.Rows
}

// Deal returns the tiles that should change hands now. After them, every tile is one of the servers', if any can be heard.
func Deal(r Realm) (moves []Move) {
	l := newLine(r)
	if !l.seat(r.Servers) {
		return nil
	}
	l.balance()
	for i, s := range l.seats {
		for _, index := range l.order[l.cuts[i]:l.cuts[i+1]] {
			if r.Tiles[index].Owner != s.Run {
				moves = append(moves, Move{Tile: loginapi.Tile{X: index % r.Cols, Z: index / r.Cols}, To: s.Run})
			}
		}
	}
	return moves
}
