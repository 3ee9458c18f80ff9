// Package lasertag is a game in which teams tag each other up to a winning score.
// It uses only what the engine offers to any game.
package lasertag

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ridgeline/gameserver/computer"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// New returns the rules of one game server. Its world must have teams.
func New() rules.Rules { return &tag{} }

type tag struct {
	game        rules.Game
	world       *world.World
	numbers     world.LaserTag
	fighters    []*fighter         // in order of arrival
	absent      map[int64]absentee // by character
	healthPacks []healthPack
	shots       []shot // that landed in this tick
	paths       *computer.Map
}

// fighter is a player, and what this game keeps about them.
type fighter struct {
	rules.Player
	status      *protocol.Status
	readyAt     uint32
	held        rules.Aim // a shot that came a moment early
	holding     bool
	canHit      func(rules.Player) bool // made once, since each shot needs it
	shieldUntil uint32
	waiting     bool // has joined, and has not yet touched a key
	leaving     bool
	gathered    bool // has been moved to their party's team in this round
}

func ticks(seconds float64) uint32 { return uint32(math.Round(seconds * movement.TickRate)) }

// Start implements rules.Rules.
func (g *tag) Start(game rules.Game) {
	g.game = game
	g.world = game.World()
	g.numbers = game.World().LaserTag
	g.absent = map[int64]absentee{}
	g.placeHealthPacks()
	if g.world.Computers.TeamSize > 0 {
		g.paths = computer.NewMap(g.world)
	}
}

// Join implements rules.Rules.
func (g *tag) Join(p rules.Player) {
	f := &fighter{Player: p, status: p.Status()}
	f.canHit = func(other rules.Player) bool { return other.Status().Team != f.status.Team && !other.Body().Out }
	f.status.MaxHealth = uint16(g.numbers.Health)
	f.status.Health = f.status.MaxHealth
	remembered, goesOn := g.recall(f)
	if !remembered {
		f.status.Team = cmp.Or(g.partyTeam(f), g.teamForNewcomer(p))
		base := g.baseAt(p.Body().Feet)
		goesOn = base == 0 || base == f.status.Team
	}
	g.fighters = append(g.fighters, f)
	if !goesOn || !p.Returning() {
		g.respawn(f)
		f.waiting = !p.Computer()
	}
}

// Leave implements rules.Rules.
func (g *tag) Leave(p rules.Player) {
	f := g.fighterOf(p)
	if !p.Computer() {
		g.remember(f)
	}
	if p.Body().Out { // leaving is no way round the walk from the base
		g.respawn(f)
	}
	g.fighters = slices.DeleteFunc(g.fighters, func(other *fighter) bool { return other == f })
}

func (g *tag) fighterOf(p rules.Player) *fighter {
	return g.fighters[slices.IndexFunc(g.fighters, func(f *fighter) bool { return f.Player == p })]
}

// Tick implements rules.Rules.
func (g *tag) Tick() {
	g.gatherParties()
	g.fillTeams()
	g.revive()
	g.shoot()
	g.takeHealthPacks()
	g.judge()
	g.forgetAbsent()
}

// judge ends a round, and starts the next.
func (g *tag) judge() {
	m, now := g.game.Match(), g.game.Tick()
	if m.Over {
		if now >= m.NextAt {
			g.newRound()
		}
		return
	}
	_, sizes := g.teamSizes()
	if goal := int32(max(g.numbers.WinningScore, g.numbers.ScorePerPlayer*slices.Max(sizes[:]))); goal != m.Goal {
		m.Goal = goal
		m.Objective = fmt.Sprintf("First to %d tags", goal)
	}
	best := slices.Max(m.Scores[:])
	leader := slices.Index(m.Scores[:], best)
	if best < m.Goal || slices.Contains(m.Scores[leader+1:], best) { // a tie plays on
		return
	}
	m.Over = true
	m.Winner = uint8(leader + 1)
	m.NextAt = now + ticks(g.numbers.ResultsSeconds)
	for _, f := range g.fighters {
		f.Count("rounds", 1)
		if f.status.Team == m.Winner {
			f.Count("wins", 1)
			f.Award(g.numbers.WinXP)
		}
	}
}

func (g *tag) newRound() {
	*g.game.Match() = protocol.Match{}
	g.resetAbsent()
	for _, f := range g.fighters {
		f.status.Score = 0
		f.status.Outs = 0
		f.gathered = false
		g.respawn(f)
	}
	for i := range g.healthPacks {
		g.healthPacks[i].Present = true
	}
}
