package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/render"
	"ridgeline/client/internal/stage"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// backdrop is the default world, behind the menus. It is drawn once for each size
// of window, so that menus stay quick on any machine.
type backdrop struct {
	land    *render.Land
	picture *ebiten.Image
}

func newBackdrop() (backdrop, error) {
	w, err := world.Load("")
	if err != nil {
		return backdrop{}, err
	}
	return backdrop{land: render.NewLand(w)}, nil
}

func (b *backdrop) draw(s *stage.Stage) {
	if picture := render.Resized(b.picture, s.Size()); picture != b.picture {
		b.picture = picture
		size := s.Size().Size()
		s.Renderer.Draw(picture, &render.Frame{
			Land: b.land, Quality: render.Qualities[len(render.Qualities)-1],
			Camera: geometry.NewCamera(terrain.Vec3{X: 450, Y: b.land.World.Ground.Height(450, 550) + 3, Z: 550}, 0.6, -0.02, 0.85, size.X, size.Y),
		})
	}
	s.Show(b.picture)
}
