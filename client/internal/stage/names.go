package stage

import (
	"ridgeline/client/internal/gui"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
)

const (
	nameMetres = 60
	// Beyond this, only those near the crosshair are named, or a crowd is all labels.
	alwaysNamedMetres = 14
)

// DrawNames labels those whose heads are in plain sight. The client knows of a
// few more, who are about to be.
func (s *Stage) DrawNames(characters []session.Character) {
	camera := &s.Frame.Camera
	perPixel := s.Canvas.Bounds.H / float32(camera.Height)
	for i := range characters {
		who := &characters[i]
		head := who.Feet
		head.Y += movement.EyeHeight(who.Crouched) + 0.15
		view := camera.View(head)
		aimedAt := view.Z < nameMetres && view.X*view.X+view.Y*view.Y < 0.02*view.Z*view.Z
		if view.Z > 1 && (aimedAt || view.Len() < alwaysNamedMetres) && s.Frame.Land.World.Ground.Clear(camera.Eye, head) {
			view.Y += 0.1
			x, y, _ := camera.Project(view)
			s.Canvas.Pill(x*perPixel, y*perPixel-12, who.Name, gui.Style{Size: 12, Bold: true, Colour: gui.Ink})
		}
	}
}
