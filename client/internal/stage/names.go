package stage

import (
	"cmp"
	"slices"

	"ridgeline/client/internal/gui"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
)

const (
	nameMetres = 60
	// Beyond this, only those near the crosshair are named, or a crowd is all labels.
	alwaysNamedMetres = 14
)

var nameStyle = gui.Style{Size: 12, Bold: true, Colour: gui.Ink}

type namePlate struct {
	name                string
	x, y, width, metres float32
}

func (p namePlate) overlaps(o namePlate) bool {
	return max(p.x-o.x, o.x-p.x) < (p.width+o.width)/2+2*nameStyle.Size && max(p.y-o.y, o.y-p.y) < 2*nameStyle.Size
}

// DrawNames labels those whose heads are in plain sight: the client knows of a few
// more, who are about to be. Where labels would overlap, the nearest wins.
func (s *Stage) DrawNames(characters []session.Character) {
	camera := &s.Frame.Camera
	perPixel := s.Canvas.Bounds.H / float32(camera.Height)
	s.plates = s.plates[:0]
	for i := range characters {
		who := &characters[i]
		head := who.Feet
		head.Y += movement.EyeHeight(who.Crouched) + 0.15
		view := camera.View(head)
		aimedAt := view.Z < nameMetres && view.X*view.X+view.Y*view.Y < 0.02*view.Z*view.Z
		if view.Z > 1 && (aimedAt || view.Len() < alwaysNamedMetres) && s.Frame.Land.World.Ground.Clear(camera.Eye, head) {
			view.Y += 0.1
			x, y, _ := camera.Project(view)
			s.plates = append(s.plates, namePlate{who.Name, x * perPixel, y*perPixel - 12, s.Canvas.Width(who.Name, nameStyle), view.Z})
		}
	}
	slices.SortFunc(s.plates, func(a, b namePlate) int { return cmp.Compare(a.metres, b.metres) })
	drawn := s.plates[:0]
	for _, p := range s.plates {
		if !slices.ContainsFunc(drawn, p.overlaps) {
			drawn = append(drawn, p)
			s.Canvas.Pill(p.x, p.y, p.name, nameStyle)
		}
	}
}
