package building

import (
	"errors"
	"fmt"
	"math"

	"ridgeline/terrain"
)

// Limits on a site.
const (
	MaxBuildings = 64
	maxDoors     = 10000
	maxSiteCells = 4 * MaxCells
)

// Site is a world's buildings. Once they are all added it never changes, and is safe
// for concurrent use. The zero value has none.
type Site struct {
	Buildings []*Building
	Doors     []Door
	Lifts     []Lift
	cells     int
}

// Add builds a plan, turned clockwise, with the north-west corner of its ground floor
// at a point, which is rounded to 64ths of a metre.
func (s *Site) Add(plan *Plan, corner terrain.Vec3, quarters int) error {
	if plan.Layout == nil || !plan.Layout.valid() || quarters&3 != quarters || !(corner.Len() < 2*terrain.MaxExtent) {
		return errors.New("the building is malformed")
	}
	for material, texture := range plan.Textures {
		if material >= Materials || len(texture) != 3*TextureSide*TextureSide {
			return errors.New("a texture is malformed")
		}
	}
	if err := plan.Layout.check(); err != nil {
		return err
	}
	s.cells += len(plan.Layout.Cells)
	if len(s.Buildings) == MaxBuildings || s.cells > maxSiteCells {
		return fmt.Errorf("a world may have %d buildings, of %d cells in all", MaxBuildings, maxSiteCells)
	}
	snap := func(x float32) float32 { return float32(math.Round(float64(x)*64) / 64) }
	b := newBuilding(plan, terrain.Vec3{X: snap(corner.X), Y: snap(corner.Y), Z: snap(corner.Z)}, quarters)
	b.raise()
	s.addDoors(b)
	s.addElevators(b)
	s.Buildings = append(s.Buildings, b)
	if len(s.Doors) > maxDoors {
		return fmt.Errorf("a world may have %d doors", maxDoors)
	}
	return nil
}

// Near returns the first building whose bounds are within a margin of a point, or nil.
func (s *Site) Near(p terrain.Vec3, margin float32) *Building {
	for _, b := range s.Buildings {
		if b.Bounds.Grown(margin).Holds(p) {
			return b
		}
	}
	return nil
}

// Indoors reports whether someone with their feet at a point is in a building.
func (s *Site) Indoors(feet terrain.Vec3) bool {
	feet.Y += 0.5
	b := s.Near(feet, 0)
	return b != nil && b.At(b.PlaceOf(feet)).Use != Outside
}

// AppendSolids appends the boxes that reach into a region at a tick, some of them
// more than once. With no machines, it leaves out doors and cars.
func (s *Site) AppendSolids(dst []terrain.Box, region terrain.Box, m *Machines, tick Tick) []terrain.Box {
	for _, b := range s.Buildings {
		if !b.Bounds.Grown(foundation).Overlaps(region) {
			continue
		}
		for p := range b.cellsIn(region.Grown(halfWall)) {
			index := b.Index(p)
			cell, c := &b.Cells[index], &b.cells[index]
			for _, i := range c.solids {
				dst = appendReaching(dst, &b.Solids[i].Box, &region)
			}
			if m != nil && cell.West == DoorEdge {
				dst = s.appendLeaves(dst, c.westDoor, &region, m, tick)
			}
			if m != nil && cell.North == DoorEdge {
				dst = s.appendLeaves(dst, c.northDoor, &region, m, tick)
			}
		}
		for _, i := range b.elevators {
			if m != nil && s.Lifts[i].Grown(StoreyMetres).Overlaps(region) {
				floor, ceiling := s.Lifts[i].Car(m.Cars[i].Height(tick.Cars))
				dst = appendReaching(dst, &floor, &region)
				dst = appendReaching(dst, &ceiling, &region)
			}
		}
	}
	return dst
}

func (s *Site) appendLeaves(dst []terrain.Box, door uint16, region *terrain.Box, m *Machines, tick Tick) []terrain.Box {
	if !s.Doors[door].Overlaps(*region) {
		return dst
	}
	first, second := s.Doors[door].Leaves(m.Doors[door].Openness(tick.Doors))
	dst = appendReaching(dst, &first, region)
	return appendReaching(dst, &second, region)
}

// appendReaching appends a box if it reaches into a region and is not empty, as an open door's leaves are.
// Every step calls it many times, so it takes pointers and does without Box.Overlaps, which would copy both.
func appendReaching(dst []terrain.Box, box, region *terrain.Box) []terrain.Box {
	if box.Low.X < region.High.X && box.High.X > region.Low.X && box.Low.X < box.High.X &&
		box.Low.Z < region.High.Z && box.High.Z > region.Low.Z && box.Low.Z < box.High.Z &&
		box.Low.Y < region.High.Y && box.High.Y > region.Low.Y {
		return append(dst, *box)
	}
	return dst
}

// Raycast returns the share of a segment that light gets along.
func (s *Site) Raycast(from, to terrain.Vec3, m *Machines, tick Tick) float32 {
	nearest := float32(1)
	try := func(boxes ...terrain.Box) {
		for _, box := range boxes {
			if t, _, ok := box.Span(from, to); ok {
				nearest = min(nearest, t)
			}
		}
	}
	for _, b := range s.Buildings {
		w, ok := b.walk(from, to)
		if !ok {
			continue
		}
		for ; ok && w.at < nearest; ok = w.advance() {
			for _, i := range b.cells[w.index].solids {
				if solid := &b.Solids[i]; solid.Role != Glass {
					try(solid.Box)
				}
			}
		}
		if m == nil {
			continue
		}
		for _, i := range b.doors {
			if _, _, crosses := s.Doors[i].Span(from, to); crosses {
				try(s.Doors[i].Leaves(m.Doors[i].Openness(tick.Doors)))
			}
		}
		for _, i := range b.elevators {
			try(s.Lifts[i].Car(m.Cars[i].Height(tick.Cars)))
		}
	}
	return nearest
}
