package sim

import (
	"math/bits"
	"slices"

	"ridgeline/gameserver/internal/things"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	crowdCell = 8 // metres
	// strayMetres is how far a body can reach from where it was indexed: its own half
	// width, and the steps of a tick.
	strayMetres = 0.35 + maxSteps*movement.RunSpeed/float32(movement.TickRate)
)

// crowd finds who is near a place, for bumping into. It is a hash of the map's squares,
// made anew each tick.
type crowd struct {
	heads   []int32 // 1 + an index in entries
	entries []crowdEntry
}

type crowdEntry struct {
	x, z   float32
	next   int32
	player *player
}

func (c *crowd) rebuild(players, ghosts []*player) {
	buckets := 4 << bits.Len(uint(len(players)+len(ghosts)))
	c.heads = slices.Grow(c.heads[:0], buckets)[:buckets]
	c.entries = c.entries[:0]
	clear(c.heads)
	for _, p := range players {
		c.add(p)
	}
	for _, p := range ghosts {
		c.add(p)
	}
}

func (c *crowd) head(col, row int32) *int32 {
	return &c.heads[uint32(col*0x1f1f1+row*0x3779b1)&uint32(len(c.heads)-1)]
}

func (c *crowd) add(p *player) {
	feet := p.state.Feet
	head := c.head(int32(feet.X/crowdCell), int32(feet.Z/crowdCell))
	c.entries = append(c.entries, crowdEntry{feet.X, feet.Z, *head, p})
	*head = int32(len(c.entries))
}

// within yields those whose bodies reach into a box, some perhaps twice.
func (c *crowd) within(box terrain.Box) func(func(*player, terrain.Box) bool) {
	return func(yield func(*player, terrain.Box) bool) {
		wide := box.Grown(strayMetres)
		for row := int32(wide.Low.Z / crowdCell); row <= int32(wide.High.Z/crowdCell); row++ {
			for col := int32(wide.Low.X / crowdCell); col <= int32(wide.High.X/crowdCell); col++ {
				for i := *c.head(col, row); i != 0; i = c.entries[i-1].next {
					e := &c.entries[i-1]
					if e.x < wide.Low.X || e.x > wide.High.X || e.z < wide.Low.Z || e.z > wide.High.Z {
						continue
					}
					if body := movement.Body(e.player.state.Feet, e.player.state.Crouched); body.Overlaps(box) && !yield(e.player, body) {
						return
					}
				}
			}
		}
	}
}

func (c *crowd) appendCharacters(dst []*things.Character, box terrain.Box) []*things.Character {
	for p := range c.within(box) {
		if p.Character != nil && !p.gone {
			dst = append(dst, p.Character)
		}
	}
	return dst
}

func (c *crowd) occupies(box terrain.Box) bool {
	for range c.within(box) {
		return true
	}
	return false
}
