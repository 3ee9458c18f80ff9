package commands

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/worldtool"
	"ridgeline/shared/world"
	"ridgeline/terrain"
	"ridgeline/terrain/heightmap"
)

type worldCommand struct {
	New     worldNew     `cmd:"" help:"Start a world from a heightmap, or from generated mountains."`
	Info    worldInfo    `cmd:"" help:"Describe a heightmap as it is stored."`
	Check   worldCheck   `cmd:"" help:"List every problem of a world file and its content, with its line."`
	Model   worldModel   `cmd:"" help:"Check a glTF model, and list its parts, bones and animations."`
	Preview worldPreview `cmd:"" help:"Draw a map of a world."`
}

// formatFlags are heightmap.Options.
type formatFlags struct {
	Format     string `placeholder:"NAME" help:"${format_help}"`
	RawSize    string `placeholder:"COLSxROWS" help:"The size of a RAW file that is not square."`
	RawType    string `placeholder:"TYPE" help:"A RAW file's samples: uint8, uint16 (the default), int16 or float32."`
	ByteOrder  string `placeholder:"ORDER" help:"A RAW file's byte order: little (the default) or big."`
	HeightUnit string `placeholder:"UNIT" help:"The unit of elevations, metres or feet (default: what the file says)."`
}

type worldNew struct {
	Dir       string      `arg:"" help:"The folder to put it in. No file there is overwritten."`
	Heightmap string      `placeholder:"FILE" help:"${heightmap_help}"`
	Format    formatFlags `embed:""`
	Game      string      `placeholder:"NAME" help:"The game to make it for: ${games}. Its content is copied, to edit."`
	Name      string      `env:"RIDGELINE_WORLD_NAME" placeholder:"NAME" help:"The world's name (default: the folder's)."`
	Seed      uint64      `default:"1" placeholder:"N" help:"With no heightmap: which mountains (default: ${default})."`
	Size      int         `default:"1025" placeholder:"N" help:"With no heightmap: samples a side, a metre apart (default: ${default})."`
	Flood     *float64    `placeholder:"PERCENT" help:"${flood_help}"`
}

func (c worldNew) Run(ctx context.Context, menu games.Menu, program *kong.Kong) error {
	config := worldtool.Config{
		Dir:       c.Dir,
		Name:      c.Name,
		Heightmap: c.Heightmap,
		Options:   heightmap.Options(c.Format),
		Seed:      c.Seed,
		Size:      c.Size,
	}
	if c.Flood != nil {
		config.Flood = *c.Flood / 100
	} else if c.Heightmap == "" {
		config.Flood = 0.06
	}
	if !(config.Flood >= 0 && config.Flood <= 0.95) {
		return errors.New("--flood must be 0 to 95")
	}

	var d *worldtool.Draft
	err := patiently(ctx, "starting", func(progress worldtool.Progress) (err error) {
		config.Progress = progress
		config.Pattern, err = menu.Pattern(c.Game)
		if err != nil {
			return err
		}
		d, err = worldtool.New(config)
		return err
	})
	if err != nil {
		return err
	}
	player := "ridgeline local"
	if menu.Own != nil {
		player = program.Model.Name + " up"
	}
	c.describe(d, player)
	return nil
}

func (c worldNew) describe(d *worldtool.Draft, player string) {
	fmt.Printf("Made %q: %g by %g m, with its peak at %.0f m.\n", d.Name, d.Extent.X, d.Extent.Z, d.Extent.Y)
	if d.Heightmap != "" && d.Unit != 1 {
		fmt.Println(unitNote(d.Unit))
	}
	if d.Voids > 0 {
		fmt.Printf("%d voids were filled from their neighbours.\n", d.Voids)
	}
	if d.Teams && d.Arena == nil {
		fmt.Println("It has no level room for bases, so it is a place to walk.")
	} else if d.Teams && !d.Arena.Hall {
		fmt.Println("It has no level room for the Hall.")
	}
	file := filepath.Join(c.Dir, worldtool.WorldFile)
	fmt.Println("  Look: ", filepath.Join(c.Dir, worldtool.PreviewFile))
	fmt.Println("  Edit: ", file)
	if d.Content != nil {
		fmt.Println("  and:  ", filepath.Join(c.Dir, worldtool.ContentDir))
	}
	fmt.Println("  Play: ", player, "--world", quoted(file))
}

// unitNote is for a heightmap that is not in metres.
func unitNote(metres float64) string {
	name := fmt.Sprintf("units of %.4g m", metres)
	if name == "units of 0.3048 m" {
		name = "feet"
	}
	return "The file's heights were taken to be in " + name + ". If that is wrong, give --height-unit."
}

func quoted(path string) string {
	if strings.ContainsAny(path, " \"'$&;()<>|*?`#") {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}

type worldCheck struct {
	File string `arg:"" help:"The world file."`
	Game string `placeholder:"NAME" help:"${game_help}"`
}

func (c worldCheck) Run(ctx context.Context, menu games.Menu) error {
	var setup *games.Setup
	var problems error
	err := patiently(ctx, "checking the world", func(worldtool.Progress) error {
		setup, problems = menu.Check(games.Choice{Game: c.Game, WorldFile: c.File})
		return nil
	})
	if err != nil {
		return err
	}
	if problems != nil {
		first, rest, several := strings.Cut(problems.Error(), "\n")
		if !several {
			return problems
		}
		fmt.Println(problems)
		return fmt.Errorf("%s (and %d more)", first, 1+strings.Count(rest, "\n"))
	}
	w := setup.World
	low, high := w.Ground.Bounds()
	fmt.Printf("%q has no problems. It is %g by %g m, and %.0f m from lowest to highest. Teams: %d. Buildings: %d. Trees and rocks: %d.\n",
		w.Name, high.X, high.Z, high.Y-low.Y, len(w.Teams), len(w.Site.Buildings), len(w.Props))
	if found := setup.Content; found.Kinds+found.Actions > 0 {
		fmt.Printf("It plays %s. Kinds: %d. Recipes: %d. Actions: %d. Panels: %d.\n",
			found.Title, found.Kinds, found.Recipes, found.Actions, found.Panels)
	}
	return nil
}

type worldPreview struct {
	File string    `arg:"" help:"The world file."`
	Out  string    `required:"" placeholder:"PNG" help:"Where to write the picture."`
	From []float32 `placeholder:"X,Z" help:"Also show what can be seen from this spot."`
}

func (c worldPreview) Run(ctx context.Context) error {
	if err := checkReplaceable(c.Out); err != nil {
		return err
	}
	return patiently(ctx, "loading the world", func(progress worldtool.Progress) error {
		w, err := world.Load(c.File)
		if err != nil {
			return err
		}
		var from *terrain.Vec3
		if len(c.From) == 2 {
			from = &terrain.Vec3{X: c.From[0], Z: c.From[1]}
		}
		if c.From != nil && (from == nil || !w.Contains(*from)) {
			_, high := w.Ground.Bounds()
			return fmt.Errorf("--from must be X,Z on the map, which is %g by %g m", high.X, high.Z)
		}
		file, err := os.Create(c.Out)
		if err != nil {
			return fmt.Errorf("cannot write the preview: %w", err)
		}
		return errors.Join(png.Encode(file, worldtool.Preview(w, from, progress)), file.Close())
	})
}

// checkReplaceable keeps a slip of the hand from writing over a heightmap or a world file.
func checkReplaceable(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !worldtool.IsPreview(path) {
		return fmt.Errorf("%s exists and is not a preview; choose another --out", path)
	}
	return nil
}
