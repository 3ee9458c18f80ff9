package worldtool

import (
	"errors"

	"ridgeline/shared/world"
)

// usualTeams are those of a new world file, without their bases.
var usualTeams = [2]world.Team{
	{Name: "Ember", Colour: [3]uint8{0xff, 0x6b, 0x29}, Radius: baseRadius},
	{Name: "Frost", Colour: [3]uint8{0x29, 0x8f, 0xff}, Radius: baseRadius},
}

// usualTeamSize is what computer players fill a team to.
const usualTeamSize = 5

var errNoArena = errors.New("the game needs teams, and no level, dry ground was found for two bases")

// AddTeams gives a world that has none the teams, the health pack and the computer players of a new world. It leaves
// the ground as it is, so there is no Hall. The same world always gets the same bases.
func AddTeams(w *world.World) error {
	a, found := land{w.Ground, w.SeaLevel}.findArena(false)
	if !found {
		return errNoArena
	}
	for i, base := range a.Bases {
		if w.BuiltOn(base.X, base.Z, baseRadius) {
			return errNoArena
		}
		team := usualTeams[i]
		team.Base = [2]float32{base.X, base.Z}
		w.Teams = append(w.Teams, team)
	}
	for _, at := range a.HealthPacks {
		if !w.BuiltOn(at.X, at.Z, 0) {
			w.LaserTag.Packs = append(w.LaserTag.Packs, [2]float32{at.X, at.Z})
		}
	}
	w.Computers.TeamSize = usualTeamSize
	return nil
}
