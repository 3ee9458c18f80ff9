package sim_test

import (
	"testing"

	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// So many are briefed on all cores at once, which is what the race detector is to watch.
func TestACrowdIsToldOfThingsAndCreatures(t *testing.T) {
	c := newCampIn(t, flatWorld(t), campContent(t, shrubs+"200"+herds))
	c.addWalkers(300, false)
	for tick := range 2 * movement.TickRate {
		camper{peer: c.peers[tick]}.ask(protocol.Action{Name: protocol.ActionAttack})
		for _, thing := range c.ThingsNear(c.peers[tick].feet(), 8) {
			thing.Remove()
		}
		c.step()
	}
	for _, p := range c.peers {
		if len(p.told.stills) == 0 || len(p.told.looks) < 2 {
			t.Fatalf("client %d knows %d things, and the looks of %d bodies", p.id(), len(p.told.stills), len(p.told.looks))
		}
	}
}
