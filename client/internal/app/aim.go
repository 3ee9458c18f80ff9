package app

import (
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/keys"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// aimMetres is how far off a creature shows its health when it is pointed at.
const aimMetres = 25

// aim is what the crosshair points at, and the prompt that says what can be done with it.
type aim struct {
	app     *App
	target  session.Target // zero for nothing
	uses    []protocol.Use // those within reach, but for attacking
	attack  bool           // is within reach
	mine    bool           // and within reach
	skipped int            // of the uses after the first, when there are more of those than one key

	shown        bool
	title, owner string
	hints        gui.Table
	lines        []hint // as they are in the table
	next         []hint
}

// hint is a line of the prompt.
type hint struct {
	key        keys.Trigger
	does, lack string
}

func (m *aim) bind(a *App) {
	m.app = a
	m.hints.Fields = []string{"key", "use", "lack"}
	s := a.Scope
	s.Flags["aim.shown"] = &m.shown
	s.Texts["aim.title"] = &m.title
	s.Texts["aim.owner"] = &m.owner
	s.Tables["aim.uses"] = &m.hints
}

// sightLine returns the ray through the crosshair. In the third person, it starts level with the character.
func (p *play) sightLine() (from, direction terrain.Vec3) {
	self := p.session.Self()
	from = self.Feet.Add(terrain.Vec3{Y: movement.EyeHeight(self.Crouched)})
	direction = p.controls.Idle().Direction()
	if p.thirdPerson {
		camera := p.app.Frame.Camera.Eye
		from = camera.Add(direction.Scale(from.Sub(camera).Dot(direction)))
	}
	return from, direction
}

func (m *aim) look(p *play) {
	from, direction := p.sightLine()
	target, _ := p.session.Aimed(from, direction, aimMetres)
	thing, _ := p.session.Thing(target.ID)
	for i := range p.creatures {
		if who := &p.creatures[i]; who.ID == target.ID {
			thing.Spent = who.Out
		}
	}
	name := ""
	for i := range p.others {
		if who := &p.others[i]; who.ID == target.ID {
			name = who.Name
		}
	}
	m.take(target, thing, name)
}

// take works out what can be done with a target, which is a thing, or else the character with a name.
func (m *aim) take(target session.Target, thing protocol.Thing, name string) {
	if target.ID != m.target.ID {
		m.skipped = 0
	}
	kind := m.app.game.kind(target.Kind)
	m.target = target
	m.title = kind.Title
	m.owner = ""
	offered := kind.Uses
	switch {
	case name != "":
		m.title = name
		offered = []protocol.Use{{Action: protocol.ActionTrade, Title: "Trade", Reach: protocol.TradeMetres / 2}}
	case thing.Pile > 0:
		m.title = counted(kind.Title, thing.Pile)
		offered = []protocol.Use{{Action: protocol.ActionPickUp, Title: "Pick up", Reach: stock.UseReach}}
	case thing.Spent:
		offered = nil
		m.owner = "used up"
	case thing.Mine:
		m.owner = "yours"
	case thing.Owner != "":
		m.owner = thing.Owner + "’s"
	}

	m.uses = m.uses[:0]
	m.attack = false
	for _, use := range offered {
		switch {
		case target.Metres > use.Reach:
		case use.Action == protocol.ActionAttack:
			m.attack = true
		default:
			m.uses = append(m.uses, use)
		}
	}
	atHand := target.ID != 0 && target.Metres <= stock.UseReach
	m.mine = thing.Mine && thing.Pile == 0 && atHand
	felled := thing.Spent && kind.Bounds.High.Y > movement.EyeHeight(false) // so most of its bounds are now air
	worthNaming := len(m.uses) > 0 || (atHand && !kind.Creature && !felled)
	if !worthNaming {
		m.title = ""
	}
}

// use returns what a key would do: the first use for the Use key, and one of the rest for the other.
func (m *aim) use(key keys.Action) (use protocol.Use, ok bool) {
	switch {
	case key == keys.Use && len(m.uses) > 0:
		return m.uses[0], true
	case key == keys.OtherUse && len(m.uses) > 1:
		return m.uses[1+m.skipped%(len(m.uses)-1)], true
	}
	return use, false
}

func (m *aim) gathering() (use protocol.Use, ok bool) {
	i := slices.IndexFunc(m.uses, func(u protocol.Use) bool { return u.Action == protocol.ActionGather })
	if i < 0 {
		return use, false
	}
	return m.uses[i], true
}

func (m *aim) describe() {
	a := m.app
	m.next = m.next[:0]
	add := func(applies bool, key keys.Action, does, lack string) {
		if applies {
			m.next = append(m.next, hint{a.Settings.Keys[key], does, lack})
		}
	}
	for _, key := range [...]keys.Action{keys.Use, keys.OtherUse} {
		use, ok := m.use(key)
		_, lack := a.bag.toolFor(use)
		add(ok, key, use.Title, lack)
	}
	add(len(m.uses) > 2, keys.Turn, "More…", "")
	add(m.mine, keys.Remove, "Hold to remove", "")
	switch held := a.bag.inHand(); {
	case m.attack:
		add(true, keys.Fire, "Attack", "")
	case held.Placeable:
		add(true, keys.Fire, "Place", a.hands.obstacle)
		add(true, keys.Turn, "Turn", "")
	}
	m.shown = m.title != "" || len(m.next) > 0
	if slices.Equal(m.next, m.lines) {
		return
	}

	m.lines = append(m.lines[:0], m.next...)
	var rows []gui.Row
	for _, line := range m.lines {
		row := gui.Plain(line.key.Label(), line.does)
		if line.lack != "" {
			row.Cells[1].Colour = "dim"
			row.Cells = append(row.Cells, gui.Cell{Text: line.lack, Colour: "alarm"})
		}
		rows = append(rows, row)
	}
	m.hints.Set(rows)
}
