package lasertag

import (
	"ridgeline/shared/building"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// healthPackReach is less than from a cell's middle to a body beyond its wall.
const healthPackReach = 1.1

type healthPack struct {
	*protocol.Marker
	backAt uint32
}

func (g *tag) placeHealthPacks() {
	add := func(at terrain.Vec3) {
		marker := g.game.AddMarker(protocol.Marker{Kind: protocol.Pack, Present: true, At: at, Radius: healthPackReach})
		g.healthPacks = append(g.healthPacks, healthPack{Marker: marker})
	}
	for _, at := range g.numbers.Packs {
		add(terrain.Vec3{X: at[0], Y: g.world.Top(at[0], at[1]), Z: at[1]})
	}
	for _, b := range g.world.Site.Buildings {
		for p := range b.Places {
			if b.At(p).Use == building.Spot {
				add(b.Centre(p))
			}
		}
	}
}

// takeHealthPacks gives each health pack to the nearest in reach who is hurt.
func (g *tag) takeHealthPacks() {
	now := g.game.Tick()
	for i := range g.healthPacks {
		p := &g.healthPacks[i]
		p.Present = p.Present || now >= p.backAt
		if !p.Present {
			continue
		}
		var taker *fighter
		nearest := float32(healthPackReach)
		for _, f := range g.fighters {
			if f.status.Health == f.status.MaxHealth || f.status.Health == 0 {
				continue
			}
			if metres := f.Body().Feet.Sub(p.At).Len(); metres < nearest {
				taker, nearest = f, metres
			}
		}
		if taker != nil {
			p.Present = false
			p.backAt = now + ticks(g.numbers.PackSeconds)
			taker.status.Health = min(taker.status.Health+uint16(g.numbers.PackHealth), taker.status.MaxHealth)
			taker.Count("packs", 1)
			taker.Cue(protocol.CuePickup, 0)
		}
	}
}
