// Package worldtool starts worlds and draws maps of them.
package worldtool

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"

	"ridgeline/host/internal/folder"
	"ridgeline/shared/world"
	"ridgeline/terrain"
	"ridgeline/terrain/heightmap"
)

// The files of a new world, besides its heightmap.
const (
	WorldFile   = "world.toml"
	PreviewFile = "preview.png"
	ContentDir  = "content"
)

//go:embed world.toml.tmpl
var worldTemplate string

// Config describes a new world.
type Config struct {
	Dir, Name string // the name is the folder's if it is empty
	Heightmap string // "" to generate the ground
	Options   heightmap.Options
	Seed      uint64
	Size      int
	// Flood is the share of the ground that is under water.
	Flood    float64
	Progress Progress
	Pattern
}

// Pattern is what a game wants of a new world.
type Pattern struct {
	Game    string // "" to name none
	Teams   bool   // and the Hall, if there is room
	Content fs.FS  // to copy, or nil
}

// Progress is told each stage of a long job, and the share of it done if that is known.
type Progress func(stage string, share float64)

// Draft is what was chosen for a new world.
type Draft struct {
	Config
	Source   heightmap.Map // without its values
	Unit     float64       // the metres in one of the heightmap's values
	Turned   bool          // it is not stored with north at the top
	Voids    int
	Scale    scale
	SeaLevel float32 // world.NoSea for none
	Arena    *arena  // nil if there is no room for a game
	Extent   terrain.Vec3
}

// New makes a world's folder. It overwrites nothing, and leaves nothing behind if it fails.
func New(c Config) (_ *Draft, err error) {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	d := &Draft{Config: c}
	out := &folder.Folder{Dir: c.Dir}
	d.Name = cmp.Or(c.Name, filepath.Base(dir))
	copied := d.File()
	if c.Heightmap == "" || sameFile(c.Heightmap, filepath.Join(dir, copied)) {
		copied = ""
	}
	if err := out.CheckFree(WorldFile, PreviewFile, copied, d.ContentName()); err != nil {
		return nil, err
	}
	if err := d.plan(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			out.Undo()
		}
	}()
	if copied != "" {
		if err := out.Copy(copied, c.Heightmap); err != nil {
			return nil, err
		}
	}
	if c.Content != nil {
		if err := out.CopyAll(ContentDir, c.Content); err != nil {
			return nil, err
		}
	}
	if err := out.Write(WorldFile, d.write); err != nil {
		return nil, err
	}
	c.Progress("checking the world", 0)
	w, err := world.Check(filepath.Join(c.Dir, WorldFile))
	if err != nil {
		return nil, fmt.Errorf("cannot make a sound world: %w", err)
	}
	c.Progress("drawing the preview", 0)
	return d, out.Write(PreviewFile, func(to io.Writer) error { return png.Encode(to, Preview(w, nil, c.Progress)) })
}

func sameFile(a, b string) bool {
	one, _ := os.Stat(a)
	other, _ := os.Stat(b)
	return os.SameFile(one, other)
}

// ContentName returns the name of the content within the world's folder, or "" if it has none.
func (d *Draft) ContentName() string {
	if d.Content == nil {
		return ""
	}
	return ContentDir
}

// File returns the name of the heightmap within the world's folder.
func (d *Draft) File() string {
	name := filepath.Base(d.Heightmap)
	if strings.EqualFold(name, PreviewFile) {
		return "heightmap.png"
	}
	return name
}

// Thickness returns how thick props can be, up to what is usual, without slowing a large map down.
func (d *Draft) Thickness(usual float64) float64 {
	const roomy = 2048 * 2048 // square metres
	return rounded(usual * min(roomy/float64(d.Extent.X*d.Extent.Z), 1))
}

func (d *Draft) plan() error {
	m, err := d.read()
	if err != nil {
		return err
	}
	d.Source = *m
	d.Source.Values = nil
	_, _, d.Voids = m.Range()
	d.Progress("shaping the ground", 0)
	if d.Heightmap == "" {
		d.Scale = scale{CellSize: 1, White: m.White, HeightRange: d.generatedHeight()}
	} else {
		d.Scale, err = prepare(m, d.Unit)
		if err != nil {
			return err
		}
	}

	if !d.Teams {
		_, err := d.measure(m)
		return err
	}
	return d.planArena(m)
}

// generatedHeight is the metres from the lowest of generated ground to the highest.
func (d *Draft) generatedHeight() float64 {
	const (
		mountains = 170 // what the generator is shaped for
		hills     = 70  // leaves level ground for things to be built on
	)
	if d.Content != nil {
		return hills
	}
	return mountains
}

func (d *Draft) planArena(m *heightmap.Map) error {
	d.Progress("looking for level ground", 0)
	// Where there is no room as it is, lower hills may make some.
	first := d.Scale
	for _, hall := range [...]bool{true, false} {
		for _, lower := range [...]float64{1, 0.7, 0.45} {
			d.Scale = first
			if lower < 1 {
				d.Scale.HeightRange = rounded(first.HeightRange * lower)
				d.Scale.Exaggeration = rounded(first.Exaggeration * lower)
			}
			if err := d.survey(m, hall); err != nil || d.Arena != nil {
				return err
			}
		}
	}
	if d.Game != "" {
		return fmt.Errorf("%w; try less --flood, or other ground", errNoArena)
	}
	return nil
}

func (d *Draft) read() (m *heightmap.Map, err error) {
	if d.Heightmap != "" {
		stored, err := heightmap.ReadStored(d.Heightmap, d.Options, func(share float64) { d.Progress("reading the heightmap", share) })
		if err != nil {
			return nil, err
		}
		d.Unit = stored.Unit
		d.Turned = !stored.NorthUp()
		stored.TurnNorthUp()
		return &stored.Map, nil
	}
	d.Progress("generating the ground", 0)
	m = &heightmap.Map{Cols: d.Size, Rows: d.Size, White: math.MaxUint16}
	m.Values, err = terrain.Generate(d.Seed, d.Size)
	return m, err
}

// measure shapes the ground at the present scale, and notes its extent and its sea level.
func (d *Draft) measure(m *heightmap.Map) (land, error) {
	ground, err := d.Scale.ground(m)
	if err != nil {
		return land{}, err
	}
	_, d.Extent = ground.Bounds()
	d.SeaLevel = seaLevel(ground, d.Flood)
	return land{ground, d.SeaLevel}, nil
}

func (d *Draft) survey(m *heightmap.Map, hall bool) error {
	ground, err := d.measure(m)
	if err != nil {
		return err
	}
	if a, ok := ground.findArena(hall); ok {
		d.Arena = &a
	}
	return nil
}

// seaLevel returns the height that covers a share of the ground.
func seaLevel(ground *terrain.Heightfield, share float64) float32 {
	const side = 200
	if share == 0 {
		return world.NoSea
	}
	_, corner := ground.Bounds()
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = ground.Height(corner.X*float32(i%side)/side, corner.Z*float32(i/side)/side)
	}
	slices.Sort(heights)
	height := heights[int(share*float64(len(heights)-1))]
	return max(whole(2*height)+1, 1) / 2 // half a metre more, to cover ground that is flat at that height
}

func (d *Draft) write(to io.Writer) error {
	functions := template.FuncMap{"set": func(key, text string) (string, error) {
		line, err := toml.Marshal(map[string]string{key: text})
		return string(bytes.TrimSpace(line)), err
	}}
	return template.Must(template.New("").Funcs(functions).Parse(worldTemplate)).Execute(to, d)
}
