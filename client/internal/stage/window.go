package stage

import (
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// ErrNoWindow is wrapped by the error of a game whose window could not open.
var ErrNoWindow = errors.New("cannot open a window, since there is no display or no OpenGL")

// Run opens a window and runs a game that draws on this stage.
func (s *Stage) Run(game ebiten.Game, size image.Point) error {
	ebiten.SetWindowTitle("Ridgeline")
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // every frame paints every pixel
	err := ebiten.RunGame(game)
	if err != nil && s.Frame.Seconds == 0 {
		return fmt.Errorf("%w (%w)", ErrNoWindow, err)
	}
	return err
}
