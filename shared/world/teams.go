package world

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
)

// MaxTeams is the most that a world can have.
const MaxTeams = 8

// Team is a side and its base. Teams are numbered from 1; 0 is none.
type Team struct {
	Name   string     `json:"name"`
	Colour [3]uint8   `json:"colour"`
	Base   [2]float32 `json:"base"` // x and z
	Radius float32    `json:"radius"`
}

type teamSection struct {
	Name   string `toml:"name"`
	Colour string `toml:"colour"`
	circle
}

var usualColours = [MaxTeams]string{"#ff6b29", "#298fff", "#3ccf5a", "#c95cff", "#ffd92e", "#ff5ca8", "#2ee0d9", "#f0f0f0"}

func teamError(i int, key string, err error) error {
	return tomlfile.At(fmt.Sprint("team.", i+1, ".", key), fmt.Errorf("team %d: %w", i+1, err))
}

func (w *World) readTeams(sections []teamSection) (err error) {
	if len(sections) > MaxTeams {
		sections = sections[:MaxTeams]
		err = teamError(MaxTeams, "", fmt.Errorf("a world may have %d teams", MaxTeams))
	}
	for i, s := range sections {
		written := cmp.Or(strings.TrimSpace(s.Colour), usualColours[i])
		colour, bad := hex.DecodeString(strings.TrimPrefix(written, "#"))
		if bad != nil || len(colour) != 3 {
			colour = make([]byte, 3)
			wrong := fmt.Errorf("colour must be like %q, not %.30q", usualColours[i], s.Colour)
			err = errors.Join(err, teamError(i, "colour", wrong))
		}
		const usualRadius = 6
		w.Teams = append(w.Teams, Team{
			Name:   strings.TrimSpace(s.Name),
			Colour: [3]uint8(colour),
			Base:   [2]float32{s.X, s.Z},
			Radius: cmp.Or(s.Radius, usualRadius),
		})
	}
	return errors.Join(err, w.checkTeams())
}

func (w *World) checkTeams() (err error) {
	const longestName, widest = 24, 200
	for i, t := range w.Teams {
		if !oneLine(t.Name, longestName) {
			err = errors.Join(err, teamError(i, "name", fmt.Errorf("its name must have 1 to %d characters", longestName)))
		}
		if !(t.Radius >= 1 && t.Radius <= widest) {
			err = errors.Join(err, teamError(i, "radius", fmt.Errorf("its radius must be 1 to %d metres", widest)))
		}
	}
	return err
}

func (t Team) circle() *circle { return &circle{t.Base[0], t.Base[1], t.Radius} }

// Base returns the middle of a team's base.
func (w *World) Base(team int) terrain.Vec3 {
	at := w.Teams[team-1].Base
	return terrain.Vec3{X: at[0], Y: w.Top(at[0], at[1]), Z: at[1]}
}

// SpawnAtBase picks dry, walkable ground in a team's base.
func (w *World) SpawnAtBase(team int, random *rand.Rand) terrain.Vec3 {
	if p, ok := w.findGround(w.Teams[team-1].circle(), random); ok {
		return p
	}
	return w.Base(team)
}

func (w *World) checkBases() (err error) {
	for i, t := range w.Teams {
		if _, ok := w.provenGround(t.circle()); !ok {
			err = errors.Join(err, teamError(i, "", fmt.Errorf("the base is %s; change its x, z or radius", w.whyBarren(t.circle()))))
		}
	}
	return err
}
