package world

import (
	"errors"
	"slices"
	"strings"

	"ridgeline/internal/spelling"
	"ridgeline/internal/tomlfile"
)

// ComputerPlayers says how the teams are filled.
type ComputerPlayers struct {
	TeamSize   int    `toml:"team_size"`
	Difficulty string `toml:"difficulty"`
}

const maxTeamSize = 100

var (
	difficulties = []string{"easy", "normal", "hard"}
	errNeedTeams = errors.New("computer players and packs need teams; add two [[team]] sections")
)

func (w *World) checkComputers() (err error) {
	c := &w.Computers
	if c.TeamSize < 0 || c.TeamSize > maxTeamSize {
		err = outOfRange("computer_players.team_size", float64(c.TeamSize), 0, maxTeamSize)
	}
	if c.TeamSize > 0 && len(w.Teams) == 0 {
		err = errors.Join(err, tomlfile.At("computer_players.team_size", errNeedTeams))
	}
	c.Difficulty = strings.ToLower(strings.TrimSpace(c.Difficulty))
	if !slices.Contains(difficulties, c.Difficulty) {
		unknown := errors.New(spelling.Unknown("difficulty", c.Difficulty, difficulties))
		err = errors.Join(err, tomlfile.At("computer_players.difficulty", unknown))
	}
	return err
}
