package app

import (
	"fmt"

	"ridgeline/client/internal/keys"
	"ridgeline/shared/building"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

// prompt says what the player can work from where they stand, and which floor that is.
type prompt struct {
	text, floor string
	shown       situation
}

type situation struct {
	action string
	key    keys.Trigger
	riding *building.Lift // the elevator that the player is in, or nil
	storey int            // from 1; 0 outdoors
}

func (m *prompt) update(p *play) {
	site := &p.world.Site
	self := p.session.Self()
	machines, _ := p.session.Machines()
	now := situation{key: p.app.Settings.Keys[keys.Use]}
	eye := self.Feet.Add(terrain.Vec3{Y: movement.EyeHeight(self.Crouched)})
	if site.Indoors(self.Feet) {
		now.storey = site.Near(eye, 0).PlaceOf(eye).Storey + 1
	}

	door := site.DoorFacing(eye, movement.Input{Yaw: self.Yaw}.Direction())
	elevator := site.Riding(self.Feet)
	switch {
	case self.Out:
	case elevator >= 0:
		now.riding = &site.Lifts[elevator]
	case door < 0:
	case site.Doors[door].Lift >= 0 && !machines.Doors[door].Open:
		now.action = "Call the elevator"
	case !machines.Doors[door].Open:
		now.action = "Open"
	case site.Doors[door].Lift < 0:
		now.action = "Shut"
	}
	if now == m.shown {
		return
	}

	m.shown = now
	m.text = ""
	m.floor = ""
	if riding := now.riding; riding != nil {
		top := min(riding.Bottom+len(riding.Doors), 9)
		m.text = fmt.Sprintf("%d to %d: choose a floor     %s: bottom or top", riding.Bottom+1, top, now.key.Label())
	} else if now.action != "" {
		m.text = now.key.Label() + ": " + now.action
	}
	if now.storey > 0 {
		m.floor = fmt.Sprint("Floor ", now.storey)
	}
}
