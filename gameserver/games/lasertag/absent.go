package lasertag

import (
	"maps"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// absenceTicks is how long someone who has left is remembered: longer than a round usually lasts.
const absenceTicks = 10 * 60 * movement.TickRate

// absentee is someone who has left. Reloading the page or logging in again gains and loses them nothing.
type absentee struct {
	leftAt      uint32
	status      protocol.Status
	shieldUntil uint32
	waiting     bool
	missedStart bool // a round has begun since
}

func (g *tag) remember(f *fighter) {
	g.absent[f.ID()] = absentee{
		leftAt:      g.game.Tick(),
		status:      *f.status,
		shieldUntil: f.shieldUntil,
		waiting:     f.waiting,
	}
}

// recall gives a fighter back what they left with. It reports whether they were remembered, and whether they
// can go on from where they were.
func (g *tag) recall(f *fighter) (remembered, goesOn bool) {
	was, remembered := g.absent[f.ID()]
	delete(g.absent, f.ID())
	if !remembered || was.missedStart {
		f.status.Team = was.status.Team
		return remembered, false
	}
	was.status.XP = f.status.XP // they may have played elsewhere since
	*f.status = was.status
	f.shieldUntil = was.shieldUntil
	f.waiting = was.waiting
	f.SetOut(f.status.Health == 0)
	return true, true
}

// resetAbsent starts a new round for those who are away: they keep only their team.
func (g *tag) resetAbsent() {
	for id, was := range g.absent {
		g.absent[id] = absentee{leftAt: was.leftAt, status: protocol.Status{Team: was.status.Team}, missedStart: true}
	}
}

func (g *tag) forgetAbsent() {
	now := g.game.Tick()
	if now%absenceTicks == 0 {
		maps.DeleteFunc(g.absent, func(_ int64, was absentee) bool { return now-was.leftAt > absenceTicks })
	}
}
