package interior

import (
	"ridgeline/client/internal/geometry"
	"ridgeline/shared/building"
	"ridgeline/terrain"
)

var (
	carLight = geometry.Colour{X: 0.95, Y: 0.92, Z: 0.85}
	lampOn   = geometry.Colour{X: 1, Y: 0.72, Z: 0.2}
	lampOff  = geometry.Colour{X: 0.2, Y: 0.17, Z: 0.14}
)

// addDoor adds a door as it is seen from a room, and reports whether it is at all open.
func (h *House) addDoor(v *View, p *portal, from int32) bool {
	d := &h.site.Doors[p.door]
	openness := v.Machines.Doors[p.door].Openness(v.Tick.Doors)
	if h.doors[p.door] == h.frame || h.rooms[from].elevator >= 0 { // a car has doors of its own
		return openness > 0
	}
	h.doors[p.door] = h.frame
	material := building.DoorLeaf
	if d.Lift >= 0 {
		material = building.Metal
		h.addFloorLamps(v, d.Lift, d.Centre().Add(terrain.Vec3{Y: 1.32}).Sub(p.outward.Scale(0.13)), p.outward)
	}
	h.addLeaves(v, d, openness, material, func(f face) face { return h.lit(f, from) })
	return openness > 0
}

func (h *House) addLeaves(v *View, d *building.Door, openness float64, material building.Material, lit func(face) face) {
	along := d.Along()
	thinner := terrain.Vec3{X: along.Z, Z: along.X}.Scale(0.09)
	first, second := d.Leaves(openness)
	for i, leaf := range [...]terrain.Box{first, second} {
		if leaf.High.Sub(leaf.Low).Dot(along) < 0.01 {
			continue
		}
		for f := range facesOf(terrain.Box{Low: leaf.Low.Add(thinner), High: leaf.High.Sub(thinner)}) {
			if f.normal.Y == 0 && v.Camera.Eye.Sub(f.centre).Dot(f.normal) > 0 {
				// The texture's edge goes with the edge where the leaves meet.
				f.material = material
				f.floor = d.Low.Y + 0.25
				f.shift = [...]terrain.Vec3{first.High, second.Low}[i].Dot(along)
				h.add(v, new(lit(f)))
			}
		}
	}
}

// addFloorLamps adds a row of lamps, of which that of the car's storey is lit.
func (h *House) addFloorLamps(v *View, elevator int, centre, away terrain.Vec3) {
	stops := len(h.site.Lifts[elevator].Doors)
	at := int(v.Machines.Cars[elevator].Height(v.Tick.Cars)/building.StoreyMetres + 0.5)
	step := min(0.2, 1.3/float32(stops))
	for stop := range stops {
		colour := lampOff
		middle := centre.Add(terrain.Vec3{X: -away.Z, Z: away.X}.Scale(step * (float32(stop) - float32(stops-1)/2)))
		if stop == at {
			colour = lampOn
		}
		half := terrain.Vec3{X: 0.3*step*away.Z*away.Z + 0.01, Y: 0.06, Z: 0.3*step*away.X*away.X + 0.01}
		for f := range facesOf(terrain.Box{Low: middle.Sub(half), High: middle.Add(half)}) {
			h.add(v, new(f.glowing(colour)))
		}
	}
}

// addCar adds the inside of an elevator.
func (h *House) addCar(v *View, elevator int) {
	l := &h.site.Lifts[elevator]
	car := v.Machines.Cars[elevator]
	floor, ceiling := l.Car(car.Height(v.Tick.Cars))
	stop := int((floor.High.Y-l.Low.Y)/building.StoreyMetres + 0.5)
	door := h.site.Doors[l.Doors[stop]]
	door.Box = door.Moved(terrain.Vec3{Y: floor.High.Y - door.Low.Y})
	out := door.Centre().Sub(l.Centre())
	out = terrain.Vec3{X: out.X, Z: out.Z}.Unit()

	addBox := func(box terrain.Box, material building.Material) {
		for f := range facesOf(box) {
			f.material, f.floor = material, floor.High.Y
			h.add(v, new(f.evenly(carLight.Scale(0.85+0.12*f.normal.X*f.normal.X))))
		}
	}
	addBox(floor, building.Tile)
	addBox(ceiling, building.Ceiling)

	cab := terrain.Box{
		Low:  terrain.Vec3{X: l.Low.X, Y: floor.High.Y, Z: l.Low.Z},
		High: terrain.Vec3{X: l.High.X, Y: ceiling.Low.Y, Z: l.High.Z},
	}
	const lining = building.CellMetres - 0.135
	for _, side := range [...]terrain.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		wall := cab
		if side.X+side.Z > 0 {
			wall.Low = wall.Low.Add(side.Scale(lining))
			wall.High = wall.High.Sub(side.Scale(0.05))
		} else {
			wall.Low = wall.Low.Sub(side.Scale(0.05))
			wall.High = wall.High.Add(side.Scale(lining))
		}
		if side.Dot(out) < 0.5 {
			addBox(wall, building.Wood)
			continue
		}
		along := door.Along()
		lintel := wall
		post := along.Scale(building.CellMetres - door.Low.Sub(cab.Low).Dot(along))
		lintel.Low.Y = door.High.Y
		addBox(lintel, building.Metal)
		addBox(terrain.Box{Low: wall.Low, High: wall.High.Sub(post)}, building.Metal)
		addBox(terrain.Box{Low: wall.Low.Add(post), High: wall.High}, building.Metal)
	}

	top := cab.Centre()
	top.Y = cab.High.Y
	lamp := terrain.Box{
		Low:  top.Sub(terrain.Vec3{X: 0.4, Y: 0.03, Z: 0.4}),
		High: top.Add(terrain.Vec3{X: 0.4, Z: 0.4}),
	}
	for f := range facesOf(lamp) {
		h.add(v, new(f.glowing(lampGlow)))
	}
	h.addFloorLamps(v, elevator, door.Centre().Add(terrain.Vec3{Y: 1.25}).Sub(out.Scale(0.145)), out)
	door.Box = door.Moved(out.Scale(-0.075))
	openness := v.Machines.Doors[l.Doors[stop]].Openness(v.Tick.Doors)
	h.addLeaves(v, &door, openness, building.Metal, func(f face) face { return f.evenly(carLight) })
}
