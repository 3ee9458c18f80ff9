package model

import (
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ridgeline/terrain"
)

//go:embed clips.toml
var clipsFile string

// Clips is the keyframed movements of a character.
type Clips struct {
	Hold, Idle, Run, Backpedal, Strafe, Crouch, Jump, Fire, Tagged clip
	Carry, Stroll, Swing, Eat, Cheer, Flinch, Fall                 clip
}

type clip struct {
	Seconds, Metres float64
	Cycle, Once     bool
	Lift            []float32
	Bones           map[string][][3]float32

	keys [bones][]terrain.Vec3
}

// LoadClips reads the built-in clips.
func LoadClips() (*Clips, error) {
	c := &Clips{}
	if err := toml.NewDecoder(strings.NewReader(clipsFile)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, fmt.Errorf("clips.toml: %w", err)
	}
	all := []*clip{
		&c.Hold, &c.Idle, &c.Run, &c.Backpedal, &c.Strafe, &c.Crouch, &c.Jump, &c.Fire, &c.Tagged,
		&c.Carry, &c.Stroll, &c.Swing, &c.Eat, &c.Cheer, &c.Flinch, &c.Fall,
	}
	for _, one := range all {
		for b, s := range skeleton {
			for _, key := range one.Bones[s.name] {
				one.keys[b] = append(one.keys[b], terrain.Vec3{X: key[0], Y: key[1], Z: key[2]})
			}
			delete(one.Bones, s.name)
		}
		for name := range one.Bones {
			return nil, fmt.Errorf("clips.toml: no bone is named %q", name)
		}
	}
	return c, nil
}

// between finds a time, from 0 to 1, among n keys.
func (c *clip) between(time float64, n int) (from, to int, t float32) {
	if c.Once {
		at := min(time, 1) * float64(n-1)
		return int(at), min(int(at)+1, n-1), float32(at - math.Floor(at))
	}
	at := (time - math.Floor(time)) * float64(n)
	return int(at) % n, (int(at) + 1) % n, float32(at - math.Floor(at))
}

// addTo adds the clip at a time to a pose. side is -1 to mirror its turns.
func (c *clip) addTo(p *Pose, time float64, weight, side float32) {
	if weight < 0.002 {
		return
	}
	for b := range bones {
		keys := c.keys[b]
		at := time
		if c.Cycle && b >= rightThigh {
			keys = c.keys[b-rightThigh+leftThigh]
			at = time + 0.5
		}
		if len(keys) > 0 {
			from, to, t := c.between(at, len(keys))
			turn := keys[from].Lerp(keys[to], t).Scale(weight)
			p.turns[b] = p.turns[b].Add(terrain.Vec3{X: turn.X, Y: turn.Y * side, Z: turn.Z * side})
		}
	}
	if len(c.Lift) > 0 {
		from, to, t := c.between(time, len(c.Lift))
		p.raised += weight * (c.Lift[from] + (c.Lift[to]-c.Lift[from])*t)
	}
}
