package lasertag

import (
	"cmp"
	"fmt"
	"slices"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// waitSeconds is how long a newcomer is protected while reading the controls.
const waitSeconds = 30

// baseMarginMetres beyond its ring is still so near a base that a newcomer would meet its whole team.
const baseMarginMetres = 10

// Computer players are named for minerals. No person's name can hold a space.
var callSigns = [...]string{
	"Flint", "Quartz", "Basalt", "Mica", "Slate", "Onyx", "Jasper", "Cobalt",
	"Garnet", "Pumice", "Gypsum", "Zircon", "Agate", "Beryl", "Shale", "Topaz",
}

type counts = [world.MaxTeams + 1]int

// teamSizes counts people, and everyone, by team.
func (g *tag) teamSizes() (people, all counts) {
	for _, f := range g.fighters {
		if !f.Computer() {
			people[f.status.Team]++
		}
		if !f.leaving {
			all[f.status.Team]++
		}
	}
	return people, all
}

// teamFor returns the team with the fewest, counting only people for a person; and of
// those, the one that is behind.
func (g *tag) teamFor(isComputer bool) uint8 {
	sizes, all := g.teamSizes()
	if isComputer {
		sizes = all
	}
	best, scores := 1, &g.game.Match().Scores
	for team := 2; team <= len(g.world.Teams); team++ {
		if cmp.Or(sizes[team]-sizes[best], int(scores[team-1]-scores[best-1])) < 0 {
			best = team
		}
	}
	return uint8(best)
}

// teamForNewcomer prefers the team in whose base a person was saved, if that keeps the teams even.
func (g *tag) teamForNewcomer(p rules.Player) uint8 {
	smallest := g.teamFor(p.Computer())
	base := g.baseAt(p.Body().Feet)
	people, _ := g.teamSizes()
	if p.Returning() && base != 0 && people[base] == people[smallest] {
		return base
	}
	return smallest
}

// baseAt returns the team in or beside whose base a point is, or 0.
func (g *tag) baseAt(at terrain.Vec3) uint8 {
	for i, team := range g.world.Teams {
		if at.Sub(g.world.Base(i+1)).Len() < team.Radius+baseMarginMetres {
			return uint8(i + 1)
		}
	}
	return 0
}

// fillTeams has computer players come and go, one a tick, until the teams are as large
// as the world asks and as large as each other.
func (g *tag) fillTeams() {
	if g.paths == nil {
		return
	}
	people, all := g.teamSizes()
	wanted := max(g.world.Computers.TeamSize, slices.Max(people[:]))
	for _, f := range slices.Backward(g.fighters) {
		if f.Computer() && !f.leaving && all[f.status.Team] > wanted {
			f.leaving = true
			g.game.Dismiss(f.Player)
			return
		}
	}
	if slices.Min(all[1:len(g.world.Teams)+1]) < wanted {
		skill := computer.Difficulties[g.world.Computers.Difficulty]
		g.game.AddComputer(g.freeName(), computer.New(g.paths, skill, g.game.Random().Uint64()))
	}
}

func (g *tag) freeName() string {
	for i := 0; ; i++ {
		name := "CPU " + callSigns[i%len(callSigns)]
		if i >= len(callSigns) {
			name = fmt.Sprint(name, " ", 1+i/len(callSigns))
		}
		if !slices.ContainsFunc(g.fighters, func(f *fighter) bool { return f.Name() == name }) {
			return name
		}
	}
}

// revive brings back those whose time is up, and takes shields away.
func (g *tag) revive() {
	now := g.game.Tick()
	for _, f := range g.fighters {
		switch {
		case f.Body().Out && now >= f.status.RespawnAt:
			g.respawn(f)
		case f.waiting && f.Buttons() != 0:
			f.waiting = false
			f.shieldUntil = now + ticks(g.numbers.ProtectionSeconds)
		case now >= f.shieldUntil && (!f.waiting || now >= f.shieldUntil+ticks(waitSeconds)):
			f.status.Shielded = false
			f.waiting = false
		}
	}
}

// respawn puts a fighter at their base, first moving them to their party's team, or else to one that has fallen two
// people short.
func (g *tag) respawn(f *fighter) {
	people, _ := g.teamSizes()
	lopsided := people[f.status.Team] > people[g.teamFor(false)]+1
	if team := g.partyTeam(f); team != 0 {
		f.status.Team = team
	} else if lopsided && !f.Computer() {
		f.status.Team = g.teamFor(false)
	}
	team := int(f.status.Team)
	at := g.world.SpawnAtBase(team, g.game.Random())
	facing, _ := movement.Towards(g.middle().Sub(at))
	f.SetOut(false)
	f.Place(at, facing)
	f.status.Health = f.status.MaxHealth
	f.status.RespawnAt = 0
	f.holding = false
	f.status.Shielded = g.numbers.ProtectionSeconds > 0
	f.shieldUntil = g.game.Tick() + ticks(g.numbers.ProtectionSeconds)
}

// middle returns the point between the bases.
func (g *tag) middle() (sum terrain.Vec3) {
	for i := range g.world.Teams {
		sum = sum.Add(g.world.Base(i + 1))
	}
	return sum.Scale(1 / float32(len(g.world.Teams)))
}
