package app

import (
	"strings"

	"ridgeline/client/internal/gui"
	"ridgeline/shared/protocol"
)

// container is the window of a chest, or anything else that holds items.
type container struct {
	app     *App
	slots   gui.Slots
	access  string // "" unless it is the player's own
	byList  bool
	allowed gui.Table
	some    bool // are allowed
	newName string
}

func (c *container) bind(a *App) {
	c.app = a
	c.allowed.Fields = []string{"name"}
	c.slots.Selected = -1
	c.slots.OnClick = c.click
	c.slots.OnDrag = func(index int, to *gui.Slots, toIndex int) { a.bag.drag(containerSlot(index), to, toIndex) }
	s := a.Scope
	s.Slots["container"] = &c.slots
	s.Texts["container.access"] = &c.access
	s.Flags["container.by-list"] = &c.byList
	s.Tables["allowed"] = &c.allowed
	s.Flags["allowed.any"] = &c.some
	s.Texts["allowed.new-name"] = &c.newName
	s.Handlers["set-access"] = func() { c.act(protocol.ActionAccess, c.access) }
	s.Handlers["show-allowed"] = func() { a.UI.Show("allowed.xml", c.access != "") }
	s.Handlers["close-allowed"] = func() { a.UI.Close("allowed.xml") }
	s.Handlers["allow"] = c.allow
	s.Handlers["disallow"] = c.disallow
}

func containerSlot(index int) protocol.Slot {
	return protocol.Slot{Container: true, Index: int16(index)}
}

func (c *container) act(name, text string) {
	c.app.game.act(protocol.Action{Name: name, Target: c.app.windows.window.Target, Text: text})
}

func (c *container) fill() {
	w := &c.app.windows.window
	var slots []gui.Slot
	for _, stack := range w.Slots {
		slots = append(slots, c.app.game.slot(stack, "Shift-click: take all · Right-click: take one"))
	}
	c.slots.Columns = c.app.bag.pack.Columns
	c.slots.Set(slots)

	var rows []gui.Row
	for _, name := range w.Allowed {
		rows = append(rows, gui.Plain(name))
	}
	c.allowed.Set(rows)
	c.some = len(rows) > 0
}

// followAccess shows the player's choice until the server has answered it.
func (c *container) followAccess() {
	if !c.app.game.awaits(protocol.ActionAccess) {
		c.access = c.app.windows.window.Access
	}
	c.byList = c.access == protocol.AccessList
}

func (c *container) click(index int, how gui.Click) {
	count := stackAt(c.app.windows.window.Slots, index).Count
	if how == gui.RightClick {
		count = min(count, 1)
	}
	if how != gui.PlainClick && count > 0 {
		c.app.bag.move(containerSlot(index), ownSlot(protocol.Anywhere), count)
	}
}

func (c *container) allow() {
	if name := strings.TrimSpace(c.newName); name != "" {
		c.act(protocol.ActionAllow, name)
	}
}

func (c *container) disallow() {
	if c.some {
		c.act(protocol.ActionDisallow, c.allowed.Rows()[c.allowed.Selected].Cells[0].Text)
	}
}
