package homestead

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// giverName is the name of the thing that gives quests.
const giverName = "giver"

// furthestMetres is how far from the village's middle its plan may put anything.
const furthestMetres = 250

// plan is rules/village.toml.
type plan struct {
	Name   string         `toml:"name"`
	At     point          `toml:"at"`
	Radius float32        `toml:"radius"`
	Start  point          `toml:"start"`
	Things []plannedThing `toml:"things"`
	Places []plannedPlace `toml:"places"`
}

// point is an x and a z.
type point []float32

func (p point) vec() terrain.Vec3 { return terrain.Vec3{X: p[0], Z: p[1]} }

type plannedThing struct {
	Name     string `toml:"name"`
	Kind     string `toml:"kind"`
	At       point  `toml:"at"`
	Faces    string `toml:"faces"`
	Optional bool   `toml:"optional"`
}

type plannedPlace struct {
	Name  string         `toml:"name"`
	Title string         `toml:"title"`
	At    point          `toml:"at"`
	Has   map[string]int `toml:"has"`
}

var facings = map[string]movement.Angle{"": 0, "north": 0, "east": 1 << 14, "south": -1 << 15, "west": -1 << 14}

// names returns those of its things and places.
func (p plan) names() (names []string) {
	for _, thing := range p.Things {
		names = append(names, thing.Name)
	}
	for _, place := range p.Places {
		names = append(names, place.Name)
	}
	return names
}

func (g *game) checkPlan(m *rules.Mistakes) {
	p := g.plan
	if p.At != nil {
		checkPoint(m, "at", p.At, 0, terrain.MaxExtent)
	}
	checkRange(m, "radius", p.Radius, 1, 100)
	checkPoint(m, "start", p.Start, -furthestMetres, furthestMetres)

	taken := map[string]bool{}
	checkName := func(key, name string) {
		if name == "" || len(name) > 24 || taken[name] {
			m.Add(key, "must be a name of 1 to 24 bytes that no other thing or place has")
		}
		taken[name] = true
	}
	hasGiver := false
	for i, thing := range p.Things {
		key := fmt.Sprint("things.", i+1, ".")
		checkName(key+"name", thing.Name)
		g.checkKind(m, key+"kind", thing.Kind)
		checkPoint(m, key+"at", thing.At, -furthestMetres, furthestMetres)
		if _, ok := facings[thing.Faces]; !ok {
			m.Unknown(key+"faces", "direction", thing.Faces, []string{"north", "east", "south", "west"})
		}
		hasGiver = hasGiver || (thing.Name == giverName && !thing.Optional)
	}
	if !hasGiver {
		m.Add("things", `needs one with name = "giver" that is not optional, to give the quests`)
	}
	for i, place := range p.Places {
		key := fmt.Sprint("places.", i+1, ".")
		checkName(key+"name", place.Name)
		checkPoint(m, key+"at", place.At, -furthestMetres, furthestMetres)
		for _, kind := range slices.Sorted(maps.Keys(place.Has)) {
			g.checkKind(m, key+"has."+kind, kind)
			checkRange(m, key+"has."+kind, place.Has[kind], 1, 50)
		}
	}
}

func checkPoint(m *rules.Mistakes, key string, p point, least, most float32) {
	if len(p) != 2 {
		m.Add(key, "must be two numbers, such as [10, -5]")
		return
	}
	checkRange(m, key, p[0], least, most)
	checkRange(m, key, p[1], least, most)
}
