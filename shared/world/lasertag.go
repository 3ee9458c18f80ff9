package world

import (
	"errors"
	"fmt"
	"slices"

	"ridgeline/internal/tomlfile"
	"ridgeline/terrain"
)

// LaserTag is the table [laser_tag]. Only the server has it.
//
// Other games keep their numbers in their content. These are here because released world files and programs have them,
// and because health packs decide where props may stand.
type LaserTag struct {
	Health            int     `toml:"health"`
	Damage            int     `toml:"damage"`
	RechargeTicks     int     `toml:"recharge_ticks"`
	RespawnSeconds    float64 `toml:"respawn_seconds"`
	ProtectionSeconds float64 `toml:"protection_seconds"`
	// A round is won at the greater of WinningScore and ScorePerPlayer for each player
	// on the larger team, so that a crowd's rounds are not over at once.
	WinningScore   int          `toml:"winning_score"`
	ScorePerPlayer int          `toml:"score_per_player"`
	ResultsSeconds float64      `toml:"results_seconds"`
	PackHealth     int          `toml:"pack_health"`
	PackSeconds    float64      `toml:"pack_seconds"`
	Packs          [][2]float32 `toml:"packs"` // x and z of those outdoors
	TagXP          int          `toml:"tag_xp"`
	WinXP          int          `toml:"win_xp"`
}

var usualLaserTag = LaserTag{
	Health:            100,
	Damage:            34,
	RechargeTicks:     12,
	RespawnSeconds:    4,
	ProtectionSeconds: 3,
	WinningScore:      30,
	ScorePerPlayer:    5,
	ResultsSeconds:    12,
	PackHealth:        50,
	PackSeconds:       20,
	TagXP:             10,
	WinXP:             50,
}

func (w *World) checkLaserTag() (err error) {
	n := &w.LaserTag
	limits := [...]struct {
		key                string
		value, least, most float64
	}{
		{"laser_tag.health", float64(n.Health), 1, 10000},
		{"laser_tag.damage", float64(n.Damage), 0, 10000},
		{"laser_tag.recharge_ticks", float64(n.RechargeTicks), 1, 1200},
		{"laser_tag.respawn_seconds", n.RespawnSeconds, 0, 600},
		{"laser_tag.protection_seconds", n.ProtectionSeconds, 0, 600},
		{"laser_tag.winning_score", float64(n.WinningScore), 1, 1e6},
		{"laser_tag.score_per_player", float64(n.ScorePerPlayer), 0, 1000},
		{"laser_tag.results_seconds", n.ResultsSeconds, 0, 600},
		{"laser_tag.pack_health", float64(n.PackHealth), 1, 10000},
		{"laser_tag.pack_seconds", n.PackSeconds, 0.05, 3600},
		{"laser_tag.tag_xp", float64(n.TagXP), 0, 1e6},
		{"laser_tag.win_xp", float64(n.WinXP), 0, 1e6},
	}
	for _, limit := range limits {
		if !(limit.value >= limit.least && limit.value <= limit.most) {
			err = errors.Join(err, outOfRange(limit.key, limit.value, limit.least, limit.most))
		}
	}

	if len(n.Packs) > 0 && len(w.Teams) == 0 {
		err = errors.Join(err, tomlfile.At("laser_tag.packs", errNeedTeams))
	}
	const mostHealthPacks = 1000
	if len(n.Packs) > mostHealthPacks {
		n.Packs = nil
		err = errors.Join(err, tomlfile.At("laser_tag.packs", fmt.Errorf("a world may have %d packs", mostHealthPacks)))
	}
	return err
}

// checkHealthPackPairs catches [470,5, 535], which would otherwise be a health pack at 470, 5.
func checkHealthPackPairs(lengths []int) error {
	for i, length := range lengths {
		if length != 2 {
			err := fmt.Errorf("pack %d has %d numbers; type just its x and z, such as [470.5, 535]", i+1, length)
			return tomlfile.At("laser_tag.packs", err)
		}
	}
	return nil
}

func (w *World) checkHealthPacks() (err error) {
	for _, at := range w.LaserTag.Packs {
		if !w.Contains(terrain.Vec3{X: at[0], Z: at[1]}) || w.BuiltOn(at[0], at[1], 0) {
			wrong := fmt.Errorf("the pack at %v is off the map or under a building; indoors, draw ++ in the floor plan", at)
			err = errors.Join(err, tomlfile.At("laser_tag.packs", wrong))
		}
	}
	return err
}

func (w *World) nearHealthPack(p Prop) bool {
	return slices.ContainsFunc(w.LaserTag.Packs, func(at [2]float32) bool { return (&circle{X: at[0], Z: at[1]}).keepsClear(p) })
}

// addHealthPacks adds those on the map to a list of landmarks.
func (w *World) addHealthPacks(add func(key, name string, c circle)) {
	for _, at := range w.LaserTag.Packs {
		if w.Contains(terrain.Vec3{X: at[0], Z: at[1]}) {
			add("laser_tag.packs", fmt.Sprint("the pack at ", at), circle{at[0], at[1], 1})
		}
	}
}
