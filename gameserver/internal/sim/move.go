package sim

import (
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// movingButtons are those that movement.Step deals with.
const movingButtons = movement.Forward | movement.Back | movement.Left | movement.Right | movement.Jump | movement.Crouch

// operate moves the doors, and the elevators with whoever is in them.
func (s *Sim) operate() {
	s.crowd.rebuild(s.players, s.ghosts())
	s.operator.Advance(s.tick, s.crowd.occupies)
	if s.realm != nil {
		s.realm.followMachines()
	}
	for i, car := range s.operator.Cars {
		rise := car.Height(float64(s.tick)) - car.Height(float64(s.lastTick))
		if rise == 0 {
			continue
		}
		for _, p := range s.players {
			if s.world.Site.Riding(p.state.Feet) == i {
				p.state.Feet.Y += rise
			}
		}
	}
}

// move takes each player's steps in turn, so that each meets the others where they now are.
func (s *Sim) move() {
	for _, p := range s.players {
		p.triggered = false
		if p.brain != nil {
			p.step(p.think())
		} else {
			p.takeInputs()
		}
		p.history.record(s.tick, p.state)
	}
	for _, door := range s.usedDoors {
		s.operator.Use(door, s.tick+1)
	}
	s.usedDoors = s.usedDoors[:0]
}

func (p *player) step(in protocol.Input) {
	s := p.sim
	if in.Buttons&^movingButtons != 0 && !p.state.Out {
		p.act(in)
	}
	var solids []terrain.Box
	if !p.atRest(in.Buttons) {
		solids = s.solidsIn(movement.Reach(p.state), p)
	}
	next := movement.Step(p.state, in.Input, s.world, solids)
	p.moving = next.Feet != p.state.Feet
	p.input = in
	p.state = next
	p.pace.owed--
}

// atRest reports whether it is standing on open, level ground and staying there, so that nothing solid can matter.
func (p *player) atRest(buttons movement.Buttons) bool {
	w := p.sim.world
	idle := buttons&movingButtons == 0 && p.state.Velocity == terrain.Vec3{} && p.state.Grounded && !p.state.Crouched
	return idle && p.state.Feet == movement.Stand(p.state.Feet, w).Feet && w.Walkable(p.state.Feet.X, p.state.Feet.Z)
}

// act does what is asked besides moving. It comes before the step, from where the client
// was drawing itself.
func (p *player) act(in protocol.Input) {
	if in.Buttons&movement.Fire != 0 {
		p.aim = rules.Aim{Eye: p.state.Eye(), Look: in.Input, View: in.View}
		p.triggered = true
	}
	used := in.Buttons&^p.input.Buttons&movement.Use != 0
	elevator := p.sim.world.Site.Riding(p.state.Feet)
	switch {
	case elevator >= 0 && used:
		p.sim.sendToOtherEnd(elevator)
	case elevator >= 0:
		if storey := in.Buttons.Storey(); storey >= 0 {
			p.sim.press(realm.Press{Door: -1, Elevator: elevator, Storey: storey})
		}
	case used:
		p.useDoor(in.Yaw)
	}
}

// sendToOtherEnd sends an elevator to the bottom, or from there to the top.
func (s *Sim) sendToOtherEnd(elevator int) {
	e := &s.world.Site.Lifts[elevator]
	storey := e.Bottom
	if s.operator.Cars[elevator].To == 0 {
		storey += len(e.Doors) - 1
	}
	s.press(realm.Press{Door: -1, Elevator: elevator, Storey: storey})
}

func (p *player) useDoor(yaw movement.Angle) {
	s := p.sim
	door := s.world.Site.DoorFacing(p.state.Eye(), movement.Input{Yaw: yaw}.Direction())
	if door >= 0 {
		s.press(realm.Press{Door: door})
	}
}

// work calls an elevator, or has a door worked once everyone has moved.
func (s *Sim) work(p realm.Press) {
	if p.Door < 0 {
		s.operator.Call(p.Elevator, p.Storey)
	} else if !slices.Contains(s.usedDoors, p.Door) { // two who press at once both want the same, and must not undo each other
		s.usedDoors = append(s.usedDoors, p.Door)
	}
}

// solidsIn returns what a player could bump into in a region. It is valid until the next call.
func (s *Sim) solidsIn(region terrain.Box, p *player) []terrain.Box {
	s.solids = s.world.Site.AppendSolids(s.solids[:0], region, s.operator.Machines, building.At(s.tick))
	s.solids = s.things.AppendSolids(s.solids, region)
	for other, body := range s.crowd.within(region) {
		if other != p && !other.state.Out && !p.state.Out {
			s.solids = append(s.solids, body)
		}
	}
	return s.solids
}
