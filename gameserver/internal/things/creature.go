package things

import (
	"math"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// thinkTicks is how often a creature looks about. They take turns.
	thinkTicks = 8
	// chaseMetres is how far beyond its roaming a creature follows someone.
	chaseMetres = 35
	// grudgeTicks is how long it minds a foe that it has not noticed or been struck by.
	grudgeTicks = 8 * movement.TickRate
	// biteMetres is from its nose to its foe's middle.
	biteMetres = 1.1
	// strollMetres is the longest walk of one that wanders, and fleeMetres each dash of one that flees.
	strollMetres = 9
	fleeMetres   = 12
)

// creature is the mind and the legs of a thing that moves. No transaction undoes them.
type creature struct {
	index            int32 // in the scene, or asleep
	moving, posedOut bool
	anchor, home     terrain.Vec3
	heardAt, trailAt uint32
	// trail is where it was at its last two thoughts, the older first. A client draws it somewhere since then.
	trail      [2]terrain.Vec3
	vanishesAt uint32

	foe        *Character
	forgivesAt uint32
	strikesAt  uint32
	restsUntil uint32
	errand     bool // the game has sent it home
	legs       legs
}

// live is a creature's tick.
func (t *Thing) live() {
	c := t.creature
	if !t.spent && t.world.thinks(c.index) {
		t.leaveTrail()
		t.think()
	}
	yaw := t.yaw
	moved := false
	if !t.spent {
		if c.foe != nil && t.kind.Creature.Temper != content.Shy {
			t.press()
		}
		moved = c.legs.going && t.world.tick >= c.legs.waitsUntil && t.walk()
	}
	if moved || c.moving || yaw != t.yaw || c.posedOut != t.spent {
		t.strikePose(moved)
	}
	if !t.spent && (c.foe != nil || c.legs.going) {
		t.stir()
	}
}

func (t *Thing) think() {
	c := t.creature
	nature := t.kind.Creature
	if nature.Temper == content.Shy || nature.Temper == content.Hostile {
		t.notice()
	}
	if c.foe != nil && !t.minds(c.foe) {
		c.foe = nil
		c.legs.stop()
	}
	switch {
	case c.foe != nil && nature.Temper == content.Shy:
		t.flee()
	case c.foe != nil:
		t.chase()
	case !c.legs.going:
		t.idle()
	}
}

// notice takes the nearest player in plain sight for its foe. Someone who crouches is noticed at half the distance.
func (t *Thing) notice() {
	w := t.world
	nearest := t.kind.Creature.Notice
	head := t.at.Add(terrain.Vec3{Y: t.kind.Shown.Bounds.High.Y})
	for _, c := range w.charactersIn(terrain.Box{Low: t.at, High: t.at}.Grown(nearest)) {
		body := c.body.Body()
		metres := apart(body.Feet, t.at)
		if body.Crouched {
			metres *= 2
		}
		if metres < nearest && t.mayFollow(c) && w.clear(head, body.Eye(), nil) {
			nearest = metres
			t.creature.foe = c
			t.creature.forgivesAt = w.tick + grudgeTicks
		}
	}
}

func (t *Thing) provoke(by int64) {
	if c := t.world.playing[by]; c != nil && t.kind.Creature.Temper != content.Calm {
		t.creature.foe = c
		t.creature.forgivesAt = t.world.tick + grudgeTicks
	}
}

func (t *Thing) minds(foe *Character) bool {
	const safeAfter = 2 // times the distance at which it notices
	nature := t.kind.Creature
	escaped := nature.Temper == content.Shy && apart(foe.Feet(), t.at) > max(safeAfter*nature.Notice, fleeMetres)
	return t.world.tick < t.creature.forgivesAt && t.mayFollow(foe) && !escaped
}

// mayFollow keeps a fight near the creature's home, and away from the spawn.
func (t *Thing) mayFollow(c *Character) bool {
	if c.left || c.body.Body().Out {
		return false
	}
	if t.kind.Creature.Temper == content.Shy {
		return true
	}
	sheltered := t.world.hasSpawn() && t.world.nearSpawn(c.Feet(), 0)
	return apart(c.Feet(), t.creature.home) < t.kind.Creature.Roam+chaseMetres && !t.shuns(c.Feet()) && !sheltered
}

func (t *Thing) shuns(at terrain.Vec3) bool {
	return t.origin == grown && t.kind.Grows.FromSpawn > 0 && t.world.nearSpawn(at, t.kind.Grows.FromSpawn)
}

func (t *Thing) chase() {
	to := t.creature.foe.Feet()
	if !t.creature.legs.going || apart(t.creature.legs.goal, to) > 1 {
		t.head(to, t.kind.Creature.Run)
	}
}

// press stops at a foe that is near enough, and strikes it when it can.
func (t *Thing) press() {
	w := t.world
	c := t.creature
	nature := t.kind.Creature
	way := c.foe.Feet().Sub(t.at)
	if way.Len() > biteMetres+t.kind.Shown.Bounds.High.Z || !w.clear(t.bounds().Centre(), c.foe.holder.bounds().Centre(), nil) {
		return
	}
	c.legs.stop()
	t.yaw, _ = movement.Towards(way)
	if w.tick < c.strikesAt || c.foe.left || c.foe.body.Body().Out {
		return
	}
	c.strikesAt = w.tick + ticks(nature.Cooldown)
	c.forgivesAt = w.tick + grudgeTicks
	t.Play(stock.Swing)
	w.Send(c.foe.id, rules.Message{Name: rules.Harm, From: t.id, Amount: int64(nature.Damage)})
}

// flee runs straight away if it can, and otherwise ever more to one side.
func (t *Thing) flee() {
	c := t.creature
	running := c.legs.going && c.legs.speed == t.kind.Creature.Run
	if running && apart(c.legs.goal, t.at) > fleeMetres/3 {
		return
	}
	away, _ := movement.Towards(t.at.Sub(c.foe.Feet()))
	const eighthTurn = 1 << 13
	for _, turn := range [...]movement.Angle{0, eighthTurn, -eighthTurn, 2 * eighthTurn, -2 * eighthTurn} {
		x, z := (away + turn).Heading()
		if to := t.at.Add(terrain.Vec3{X: x, Z: z}.Scale(fleeMetres)); t.canStand(to.X, to.Z) {
			t.head(to, t.kind.Creature.Run)
			return
		}
	}
}

// idle goes home if it is far from there, and otherwise heals, rests and strolls.
func (t *Thing) idle() {
	w := t.world
	c := t.creature
	nature := t.kind.Creature
	const arrived, healShare = 1, 20
	t.heal(max(nature.Health/healShare, 1))
	fromHome := apart(t.at, c.home)
	if c.errand && fromHome <= arrived {
		c.errand = false
		t.moveAnchor()
	}
	if w.tick < c.restsUntil && !c.errand {
		return
	}
	const leastRest, mostRest = 6 * movement.TickRate, 20 * movement.TickRate
	c.restsUntil = w.tick + leastRest + w.random.Uint32N(mostRest-leastRest)
	if c.errand || fromHome > nature.Roam+arrived {
		t.head(c.home, nature.Walk)
		return
	}
	sin, cos := math.Sincos(2 * math.Pi * w.random.Float64())
	to := t.at.Add(terrain.Vec3{X: float32(cos), Z: float32(sin)}.Scale(strollMetres * w.random.Float32()))
	if apart(to, c.home) < nature.Roam && t.canStand(to.X, to.Z) {
		t.head(to, nature.Walk)
		c.legs.strolling = true
	}
}

// MoveTo implements rules.Thing.
func (t *Thing) MoveTo(to terrain.Vec3) {
	if t.creature == nil {
		panic("MoveTo is for creatures, and " + t.kind.Name + " is not one")
	}
	if !t.mayChange() {
		return
	}
	w := t.world
	w.Later(func() {
		c := t.creature
		c.home = w.onGround(to)
		c.errand = true
		t.stir()
		t.head(c.home, t.kind.Creature.Walk)
		if w.owns(w.tiles.TileAt(c.home)) { // otherwise this server walks it there first
			t.moveAnchor()
		}
	})
}

// moveAnchor has a creature stored at its home, which may give it to another server. One that grew belongs where it grew.
func (t *Thing) moveAnchor() {
	if t.origin == made && t.creature.anchor != t.creature.home {
		t.touch()
		t.fresh = true
		t.creature.anchor = t.creature.home
	}
}
