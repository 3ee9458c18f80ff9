package sim

import (
	"slices"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// beams are one tick's shots, as news. Each is encoded when it is fired, and filed under its shooter,
// so that a viewer finds those that it can see in one pass over the characters it knows.
type beams struct {
	fired   []beam
	encoded protocol.News // the storage of their items
	roles   []role        // by index in the scene
	victims int32         // how many characters have been hit
}

// beam is a shot in the two forms that viewers get.
type beam struct {
	anonymous protocol.News // for those who do not know the victim
	named     protocol.News // nil for a miss
	victim    int32         // the victim's number, or 0 for a miss
	earlier   int32         // the number of the same shooter's last beam before this one, or 0
}

// role is a character's part in the tick's shots. Beams and victims are numbered from 1, and 0 is none.
type role struct {
	lastBeam int32 // that it fired
	victim   int32 // its own number, if it was hit
}

func (b *beams) reset() {
	b.fired = b.fired[:0]
	b.encoded = b.encoded[:0]
	b.roles = b.roles[:0]
	b.victims = 0
}

// add takes a nil victim for a miss.
func (b *beams) add(shooter, victim *player, look movement.Input) {
	if shooter.gone { // its index may be another character's by now
		return
	}
	if missing := len(shooter.sim.byIndex) - len(b.roles); missing > 0 {
		known := len(b.roles)
		b.roles = slices.Grow(b.roles, missing)[:known+missing]
		clear(b.roles[known:])
	}

	item := protocol.Beam{Shooter: shooter.ID(), Yaw: look.Yaw, Pitch: look.Pitch}
	shot := beam{anonymous: b.encode(item), earlier: b.roles[shooter.index].lastBeam}
	if victim != nil {
		hit := &b.roles[victim.index]
		if hit.victim == 0 {
			b.victims++
			hit.victim = b.victims
		}
		item.Victim = victim.ID()
		shot.named = b.encode(item)
		shot.victim = hit.victim
	}
	b.fired = append(b.fired, shot)
	b.roles[shooter.index].lastBeam = int32(len(b.fired))
}

func (b *beams) encode(item protocol.Beam) protocol.News {
	start := len(b.encoded)
	b.encoded = protocol.Add(b.encoded, item)
	return b.encoded[start:]
}

func (b *beams) roleOf(index int32) role {
	if int(index) >= len(b.roles) { // it joined after the last shot
		return role{}
	}
	return b.roles[index]
}

// beamView is what one player can see of a tick's beams. It is kept only to reuse its storage.
type beamView struct {
	seen        []*beam
	knowsVictim []bool // by the victim's number
}

// look finds the beams whose shooters a player knows. Those that hit the player come first.
func (v *beamView) look(p *player, b *beams) {
	v.seen = v.seen[:0]
	v.knowsVictim = slices.Grow(v.knowsVictim[:0], int(b.victims)+1)[:b.victims+1]
	clear(v.knowsVictim)
	self := b.roleOf(p.index).victim
	v.knowsVictim[self] = true

	for index := range p.viewer.Known(p.sim.scene) {
		role := b.roleOf(index)
		v.knowsVictim[role.victim] = true
		for number := role.lastBeam; number != 0; number = b.fired[number-1].earlier {
			shot := &b.fired[number-1]
			if self != 0 && shot.victim == self {
				v.seen = slices.Insert(v.seen, 0, shot)
			} else {
				v.seen = append(v.seen, shot)
			}
		}
	}
}

// queueBeams adds the beams that a player can see to the end of its news, and returns their size in bytes.
func (p *player) queueBeams() int {
	b := &p.sim.game.beams
	if len(b.fired) == 0 {
		return 0
	}
	view := &p.beamView
	view.look(p, b)
	start := len(p.news)
	for _, shot := range view.seen {
		if shot.victim != 0 && view.knowsVictim[shot.victim] {
			p.news = append(p.news, shot.named...)
		} else {
			p.news = append(p.news, shot.anonymous...)
		}
	}
	return len(p.news) - start
}

// dropUnsentBeams forgets the beams that the tick's snapshot had no room for, given the size of all that were
// queued. A client takes a beam's time from its snapshot, so a late one would be drawn from the wrong spot, and
// a crowd's beams would hold up the news that matters.
func (p *player) dropUnsentBeams(queuedBytes int) {
	p.news = p.news[:max(len(p.news)-queuedBytes, 0)]
}
