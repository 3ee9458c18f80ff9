package stage

import (
	"cmp"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

const (
	nameMetres = 60
	// Beyond this, only those near the crosshair are named, or a crowd is all labels.
	alwaysNamedMetres = 14
)

// names is the drawing of the labels over characters' heads.
type names struct {
	plates, painted []namePlate // nearest first
	taken           []paint.Rect
}

type namePlate struct {
	name, colour string
	x, y, metres float32 // x and y are shares of the screen
}

// Name labels the characters whose heads are in plain sight. The client also knows of a
// few who are about to come into sight, and a label would give them away.
func (s *Stage) Name(characters []session.Character) {
	f := &s.Frame
	camera := &f.Camera
	n := &s.names
	n.plates = n.plates[:0]
	for i := range characters {
		who := &characters[i]
		head := who.Feet
		head.Y += movement.EyeHeight(who.Crouched) + 0.15
		view := camera.View(head)
		aimedAt := view.Z < nameMetres && view.X*view.X+view.Y*view.Y < 0.02*view.Z*view.Z
		wanted := view.Z > 1 && (aimedAt || view.Len() < alwaysNamedMetres) && !who.Out
		if !wanted || f.Land.World.Raycast(camera.Eye, head, f.Machines, f.Tick) != 1 {
			continue
		}

		view.Y += 0.15
		x, y, _ := camera.Project(view)
		n.plates = append(n.plates, namePlate{
			name:   who.Name,
			colour: TeamColour(who.Team),
			x:      x / float32(camera.Width),
			y:      y / float32(camera.Height),
			metres: view.Z,
		})
	}
	slices.SortFunc(n.plates, func(a, b namePlate) int { return cmp.Compare(a.metres, b.metres) })
}

func (n *names) Changed() bool { return !slices.Equal(n.plates, n.painted) }

// Paint leaves out a label that a nearer one would overlap.
func (n *names) Paint(c *paint.Canvas, screen paint.Rect) {
	font := c.Skin.Fonts["name"]
	n.painted = append(n.painted[:0], n.plates...)
	n.taken = n.taken[:0]
	for _, p := range n.plates {
		centre := paint.Rect{X: screen.X + p.x*screen.W, Y: screen.Y + p.y*screen.H - 12}
		r := centre.Inset(-c.Width(p.name, font)/2-8, -font.LineHeight()/2-2)
		if !slices.ContainsFunc(n.taken, r.Overlaps) {
			n.taken = append(n.taken, r)
			c.Skinned("pill", r)
			c.Text(r, p.name, font.Tinted(c.Skin.Colours[p.colour]), paint.Centre)
		}
	}
}

var teamColours = [world.MaxTeams + 1]string{
	"ink",
	"team-1",
	"team-2",
	"team-3",
	"team-4",
	"team-5",
	"team-6",
	"team-7",
	"team-8",
}

// TeamColour returns the name that the skin has for a team's colour.
func TeamColour(team uint8) string { return teamColours[min(int(team), world.MaxTeams)] }
