package commands

import (
	"strings"
	"testing"
)

func TestStatusSaysWhoOwnsWhichTiles(t *testing.T) {
	got := describeTiles([]ownedTile{
		{X: 0, Z: 0, Server: "west"},
		{X: 1, Z: 0, Server: "east", Players: 7},
		{X: 0, Z: 1},
		{X: 1, Z: 1, Server: "east", Moving: true},
	})
	const want = `OWNER     TILES  CHANGING HANDS  PLAYERS IN THEM
nobody    1      0               0
east (a)  2      1               7
west (b)  1      0               0
North is up, and a capital has players:
 b A
 . a
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if wide := describeTiles([]ownedTile{{X: widestMap, Server: "east"}}); strings.Contains(wide, "North") {
		t.Errorf("a realm that is too wide is drawn:\n%s", wide)
	}
}
