package viewer

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/client/internal/model"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// exhibits are all the stock models, set out in rows in front of a camera, the lowest nearest.
type exhibits struct {
	things    stage.Things
	catalogue protocol.Catalogue
	still     []protocol.Thing
	walkers   []protocol.Thing    // each circles where it is set out
	labels    []session.Character // one at each model
	clock     float64
}

// overMeadow returns a camera that looks north, with the sun behind it, over the most open and level of many spots.
func overMeadow(w *world.World) Camera {
	const tries, side, spacing = 3000, 8, 3 // the exhibits cover about side × spacing metres each way
	random := rand.New(rand.NewPCG(1, 1))
	var best terrain.Vec3
	var least float32 = math.MaxFloat32
	for range tries {
		spot := w.Spawn(random)
		var faults float32
		for n := range side * side {
			x, z := spot.X+spacing*float32(n%side-side/2), spot.Z-spacing*float32(n/side)
			y := w.Ground.Height(x, z)
			faults += max(y-spot.Y, spot.Y-y)
			if _, taken := w.Obstacle(x, z); taken || y < w.SeaLevel || w.BuiltOn(x, z, spacing) {
				faults += 20 // as bad as a cliff
			}
		}
		if faults < least {
			best, least = spot, faults
		}
	}
	return Camera{Eye: best.Add(terrain.Vec3{Y: 3}), Pitch: -0.2}
}

func newExhibits(cast *stage.Cast, from Camera) *exhibits {
	const gap = 0.7 // metres
	names := slices.Sorted(maps.Keys(stock.Models))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(stock.Models[a].Height, stock.Models[b].Height) })

	e := &exhibits{things: stage.Things{Cast: cast}}
	axes := model.Placed(from.Eye, from.Yaw, 1)
	var x, ahead, deepest float32 = -4, 4, 0
	for i, name := range names {
		shape := model.NewShape(name, "")
		walks := shape.Breed != nil
		room := 2*shape.Radius + gap
		if walks {
			room += 2 * walkMetres
		}
		if x+room/2 > ahead { // the rows widen with the view
			ahead += deepest
			x, deepest = -ahead, 0
		}
		thing := protocol.Thing{
			ID:   protocol.FirstThingID + int64(i),
			Kind: protocol.KindNumber(i + 1),
			At:   e.onGround(axes.Apply(terrain.Vec3{X: x + room/2, Z: -ahead - room/2})),
			Yaw:  movement.AngleOf(from.Yaw + math.Pi),
		}
		x += room
		deepest = max(deepest, room)

		e.catalogue.Kinds = append(e.catalogue.Kinds, protocol.ThingKind{Name: name, Model: name, Size: 1})
		under := terrain.Vec3{Y: min(shape.Height, 3) - movement.EyeHeight(false)}
		e.labels = append(e.labels, session.Character{Identity: protocol.Identity{Name: name}, Feet: thing.At.Add(under)})
		if walks {
			e.walkers = append(e.walkers, thing)
		} else {
			e.still = append(e.still, thing)
		}
	}
	return e
}

func (e *exhibits) onGround(p terrain.Vec3) terrain.Vec3 {
	p.Y = e.things.Cast.Stage.Frame.Land.World.Top(p.X, p.Z)
	return p
}

// walkMetres is the radius of the circle that an animal walks.
const walkMetres = 0.8

// begin starts a frame, before the extras are moved.
func (e *exhibits) begin() {
	if e.things.Begin(&e.catalogue) {
		e.things.Set(e.still)
	}
}

// dress gives the extra with an index something to hold and to wear.
func (e *exhibits) dress(i int) protocol.Look {
	held := [...]string{"axe", "sword", "", "pickaxe", "spear", "bread", "hammer"}
	look := protocol.Look{Held: e.catalogue.Number(held[i%len(held)])}
	if i%3 == 1 {
		look.Worn = []protocol.KindNumber{e.catalogue.Number("tunic"), e.catalogue.Number("cap")}
	}
	return look
}

// end moves the animals, which walk for a while and then rest.
func (e *exhibits) end() {
	const walkSeconds, restSeconds, speed = 6, 6, 1.1
	s := e.things.Cast.Stage
	e.clock += s.Seconds
	rounds, part := math.Modf(e.clock / (walkSeconds + restSeconds))
	walked := speed * (rounds*walkSeconds + min(part*(walkSeconds+restSeconds), walkSeconds))
	for i, w := range e.walkers {
		heading := w.Yaw.Radians() + float64(i) + walked/walkMetres
		x, z := movement.AngleOf(heading - math.Pi/2).Heading()
		c := session.Creature{Kind: w.Kind}
		c.ID = w.ID
		c.Feet = e.onGround(w.At.Add(terrain.Vec3{X: x, Z: z}.Scale(walkMetres)))
		c.Yaw = movement.AngleOf(heading)
		e.things.Creature(&c, protocol.Look{})
	}
	e.things.Villagers()
	e.things.Advance()
}
