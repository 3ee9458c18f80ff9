package sim

import (
	"slices"

	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// lookTicks is how often a player's sight is tested of things that changed out of it.
const lookTicks = 4

// told is the state that a client has been sent. Only differences from it are queued, so
// a client that falls behind misses nothing.
type told struct {
	status  protocol.Status
	match   protocol.Match
	board   uint32
	markers toldMarkers
	open    []protocol.Door // the doors that it takes to be open
	cars    []building.CarState
	cues    []protocol.Cue // for a computer player
}

// brief queues a player's news of the frozen tick.
func (s *Sim) brief(p *player) {
	if len(p.news) >= maxQueuedNews {
		return
	}
	turn := (s.tick+uint32(p.index))%lookTicks == 0
	if g := &s.game; g.rules != nil {
		p.briefRules(g, turn)
	}
	if p.brain == nil && len(s.world.Site.Doors) > 0 {
		p.briefDoors(turn)
		p.briefCars()
	}
	p.briefMarkers(turn) // last, since they take whatever room is left
}

func (p *player) briefRules(g *game, turn bool) {
	t := &p.told
	if t.status != p.status {
		t.status = p.status
		p.news = protocol.Add(p.news, p.status)
	}
	if t.match != g.match && (turn || t.match.Over != g.match.Over) {
		t.match = g.match
		p.news = p.news.AddMatch(g.match)
	}
	if t.board != g.board.version && (g.match.Over || p.input.Buttons&movement.Scores != 0) {
		t.board = g.board.version
		p.news = append(p.news, g.board.news...)
	}
}

// briefDoors tells of the doors that the client has wrong and can see.
func (p *player) briefDoors(turn bool) {
	s := p.sim
	tell := func(number uint16, known building.DoorState) bool {
		door := protocol.Door{Number: number, DoorState: s.operator.Doors[number]}
		if door.DoorState == known || (!turn && door.Until < s.tick) || !p.seesDoor(&s.world.Site.Doors[number]) {
			return false
		}
		p.news = protocol.Add(p.news, door)
		return true
	}
	kept := p.told.open[:0]
	for _, door := range p.told.open {
		if tell(door.Number, door.DoorState) {
			door.DoorState = s.operator.Doors[door.Number]
		}
		if door.Open {
			kept = append(kept, door)
		}
	}
	p.told.open = kept
	for _, number := range s.openDoors {
		if !slices.ContainsFunc(kept, func(d protocol.Door) bool { return d.Number == number }) && tell(number, building.DoorState{}) {
			p.told.open = append(p.told.open, protocol.Door{Number: number, DoorState: s.operator.Doors[number]})
		}
	}
}

// seesDoor tries the two halves of the face that is turned to the player.
func (p *player) seesDoor(d *building.Door) bool {
	along, middle := d.Along(), d.Centre()
	out := terrain.Vec3{X: along.Z, Z: along.X}.Scale(0.2)
	if p.state.Feet.Sub(middle).Dot(out) < 0 {
		out = out.Scale(-1)
	}
	middle = middle.Add(out)
	along = along.Scale(0.45)
	return p.sim.scene.Shows(p.index, middle.Add(along)) || p.sim.scene.Shows(p.index, middle.Sub(along))
}

// briefCars tells of every elevator in range, as the lights over its doors would.
func (p *player) briefCars() {
	s := p.sim
	if p.told.cars == nil {
		p.told.cars = make([]building.CarState, len(s.operator.Cars))
	}
	for i, car := range s.operator.Cars {
		if car != p.told.cars[i] && s.world.Site.Lifts[i].Distance(p.state.Feet) <= s.world.ViewRadius {
			p.told.cars[i] = car
			p.news = protocol.Add(p.news, protocol.Car{Number: uint16(i), CarState: car})
		}
	}
}
