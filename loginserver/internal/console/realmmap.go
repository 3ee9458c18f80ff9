package console

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ridgeline/shared/loginapi"
)

// colours is how many the style sheet has for servers.
const colours = 8

type mapPage struct {
	frame
	Realms []struct {
		Number            int64
		Name, Game, World string
		Shown             bool
	}
	Tiles []struct {
		X, Z    int
		Server  string // "" for none
		Players int64
	}
	Players []struct {
		Account, Character string
		X, Z               float64
	}
}

// territory is all of one server's tiles.
type territory struct {
	Server  string
	Colour  int
	Shape   string // an SVG path, in metres
	Tiles   int64
	Players int64
}

// Territories are in order of name, so that a server keeps its colour.
func (p *mapPage) Territories() (all []territory) {
	const side = loginapi.TileMetres
	totals := map[string]territory{}
	shapes := map[string][]string{}
	for _, tile := range p.Tiles {
		t := totals[tile.Server]
		t.Tiles++
		t.Players += tile.Players
		totals[tile.Server] = t
		shapes[tile.Server] = append(shapes[tile.Server], fmt.Sprintf("M%d %dh%[3]dv%[3]dh-%[3]dz", tile.X*side, tile.Z*side, side))
	}
	for i, server := range slices.Sorted(maps.Keys(totals)) {
		t := totals[server]
		t.Server = server
		t.Colour = i % colours
		t.Shape = strings.Join(shapes[server], "")
		all = append(all, t)
	}
	return all
}

// extent is a map's size, and that of a player's dot on it, in metres.
type extent struct{ Width, Depth, Dot int }

// Extent is for a realm that has tiles.
func (p *mapPage) Extent() (e extent) {
	for _, tile := range p.Tiles {
		e.Width = max(e.Width, (tile.X+1)*loginapi.TileMetres)
		e.Depth = max(e.Depth, (tile.Z+1)*loginapi.TileMetres)
	}
	e.Dot = max(1, max(e.Width, e.Depth)/160)
	return e
}
