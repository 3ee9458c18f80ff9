package desktop

import (
	"context"
	"fmt"

	"ridgeline/client"
)

type guiCommand struct {
	Export  guiExportCommand  `cmd:"" help:"Write out the built-in layouts and skin."`
	Preview guiPreviewCommand `cmd:"" help:"Show one layout, and again whenever it is saved."`
}

type guiExportCommand struct {
	Dir string `arg:"" optional:"" default:"${gui_dir}" help:"Where to write them (default: ${default}, where the game looks)."`
}

func (c guiExportCommand) Run() error {
	if err := client.ExportGUI(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Wrote the layouts and skin to %s\nTo play with them: ridgeline --gui %[1]s\n", c.Dir)
	return nil
}

type guiPreviewCommand struct {
	File       string  `arg:"" help:"The layout. A skin beside it is used too."`
	Size       size    `default:"1280x720" placeholder:"WxH" help:"The window's size, in points (default: ${default})."`
	Scale      float64 `placeholder:"N" help:"Pixels to the point, from 1 to 4 (default: the display's)."`
	Screenshot string  `placeholder:"PNG" help:"Save one frame and stop."`
}

func (c guiPreviewCommand) Run(ctx context.Context) error {
	if c.Scale != 0 && !(c.Scale >= 1 && c.Scale <= 4) {
		return fmt.Errorf("--scale must be from 1 to 4, not %g", c.Scale)
	}
	return client.PreviewGUI(ctx, client.PreviewConfig{File: c.File, Size: c.Size.pixels, Scale: c.Scale, Screenshot: c.Screenshot})
}
