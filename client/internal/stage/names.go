package stage

import (
	"cmp"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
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
	name         string
	x, y, metres float32 // x and y are shares of the screen
}

// Name labels those whose heads are in plain sight: the client knows of a few more,
// who are about to be.
func (s *Stage) Name(characters []session.Character) {
	camera, n := &s.Frame.Camera, &s.names
	n.plates = n.plates[:0]
	for i := range characters {
		who := &characters[i]
		head := who.Feet
		head.Y += movement.EyeHeight(who.Crouched) + 0.15
		view := camera.View(head)
		aimedAt := view.Z < nameMetres && view.X*view.X+view.Y*view.Y < 0.02*view.Z*view.Z
		if view.Z > 1 && (aimedAt || view.Len() < alwaysNamedMetres) && s.Frame.Land.World.Ground.Clear(camera.Eye, head) {
			view.Y += 0.1
			x, y, _ := camera.Project(view)
			n.plates = append(n.plates, namePlate{who.Name, x / float32(camera.Width), y / float32(camera.Height), view.Z})
		}
	}
	slices.SortFunc(n.plates, func(a, b namePlate) int { return cmp.Compare(a.metres, b.metres) })
}

func (n *names) Changed() bool { return !slices.Equal(n.plates, n.painted) }

// Paint leaves out a label that a nearer one would overlap.
func (n *names) Paint(c *paint.Canvas, screen paint.Rect) {
	font := c.Skin.Fonts["name"]
	n.painted, n.taken = append(n.painted[:0], n.plates...), n.taken[:0]
	for _, p := range n.plates {
		r := paint.Rect{X: screen.X + p.x*screen.W, Y: screen.Y + p.y*screen.H - 12}.Inset(-c.Width(p.name, font)/2-8, -font.LineHeight()/2-2)
		if !slices.ContainsFunc(n.taken, r.Overlaps) {
			n.taken = append(n.taken, r)
			c.Skinned("pill", r)
			c.Text(r, p.name, font, paint.Centre)
		}
	}
}
