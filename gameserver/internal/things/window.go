package things

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/gameserver/rules"
	"ridgeline/internal/stock"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// maxAllowed is how many characters a container's list takes.
const maxAllowed = 32

// window is what a character has open.
type window struct {
	about *Thing
	panel string  // "" for a built-in window
	reach float32 // beyond which it shuts
}

func (c *Character) setWindow(w window) {
	if c.window != w && c.mayChange() {
		c.touchUnstored()
		c.window = w
	}
}

// Open implements rules.Player.
func (c *Character) Open(panel string, about rules.Thing) {
	panels := c.world.content.Catalogue.Panels
	if _, known := panels[panel]; !known {
		panic(unknown("panel", panel, panels))
	}
	opened := window{panel: panel}
	if about != nil {
		opened.about = about.(*Thing)
		opened.reach = max(stock.UseReach, opened.about.bounds().Distance(c.body.Body().Eye()))
	}
	c.setWindow(opened)
}

// Close implements rules.Player.
func (c *Character) Close() { c.setWindow(window{}) }

// mayUse checks a window that is about a thing.
func (c *Character) mayUse(w window) error {
	if err := c.reaches(&w.about.holder, w.reach, 0); err != nil {
		return err
	}
	if w.about.remote() {
		return refusalElsewhere
	}
	if w.panel == "" && !w.about.admits(c) {
		return refuseOwner(w.about)
	}
	return nil
}

func (c *Character) watchWindow() {
	if c.mayUse(c.window) != nil {
		c.Close()
	}
}

func (t *Thing) admits(c *Character) bool {
	switch {
	case t.kind.Slots == 0 || t.owner.ID == 0 || t.owner.ID == c.id || t.access == protocol.AccessAnyone:
		return true
	case t.access == protocol.AccessList:
		return slices.ContainsFunc(t.allowed, func(p loginapi.Person) bool { return p.ID == c.id })
	}
	return false
}

func open(d *deed) error {
	t := d.standing()
	if t == nil || (t.kind.Slots == 0 && t.kind.Shop == nil && !t.kind.Station) {
		return rules.Refuse("That cannot be opened.")
	}
	opened := window{about: t, reach: stock.UseReach}
	d.actor.setWindow(opened)
	return d.actor.mayUse(opened)
}

func shut(d *deed) error {
	d.actor.Close()
	d.actor.endTrade()
	return nil
}

// ownContainer returns the target, ready to be changed, if it is a container of the actor's.
func (d *deed) ownContainer() (*Thing, error) {
	t, err := d.own()
	if err != nil {
		return nil, err
	}
	if t.kind.Slots == 0 {
		return nil, rules.Refuse("That is not a container.")
	}
	t.touch()
	return t, nil
}

func setAccess(d *deed) error {
	t, err := d.ownContainer()
	if err != nil {
		return err
	}
	if !slices.Contains([]string{protocol.AccessOwner, protocol.AccessList, protocol.AccessAnyone}, d.Text) {
		return rules.Refuse("Access is for the owner, a list or anyone.")
	}
	t.access = d.Text
	return nil
}

func allow(d *deed) error {
	t, err := d.ownContainer()
	if err != nil {
		return err
	}
	name := strings.TrimSpace(d.Text)
	found := slices.IndexFunc(d.world.characters, func(c *Character) bool { return strings.EqualFold(c.body.Name(), name) })
	if found < 0 {
		return rules.Refuse("Nobody of that name is playing here.")
	}
	friend := d.world.characters[found]
	others := slices.DeleteFunc(slices.Clone(t.allowed), func(p loginapi.Person) bool { return p.ID == friend.id })
	if len(others) >= maxAllowed {
		return rules.Refuse(fmt.Sprintf("A list has room for %d.", maxAllowed))
	}
	t.allowed = slices.Concat(others, []loginapi.Person{{ID: friend.id, Name: friend.body.Name()}})
	if t.access == protocol.AccessOwner {
		t.access = protocol.AccessList
	}
	return nil
}

func disallow(d *deed) error {
	t, err := d.ownContainer()
	if err != nil {
		return err
	}
	name := strings.TrimSpace(d.Text)
	kept := slices.DeleteFunc(slices.Clone(t.allowed), func(p loginapi.Person) bool { return strings.EqualFold(p.Name, name) })
	if len(kept) == len(t.allowed) {
		return rules.Refuse("That name is not on the list.")
	}
	t.allowed = kept
	return nil
}
