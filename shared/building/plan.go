package building

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/internal/spelling"
	"ridgeline/internal/tomlfile"
)

// Hall is the name of the built-in floor plan.
const Hall = "hall"

//go:embed hall.toml
var hallFile []byte

const (
	maxNesting = 32
	// maxStamped bounds the work of a file that puts large parts over each other.
	maxStamped = 40 * MaxCells
)

// Plan is a building that has not been put anywhere yet.
type Plan struct {
	Layout   *Layout              `json:"layout"`
	Textures map[Material]Texture `json:"textures"` // those that its builder supplied
}

// planFile is a floor plan's schema. The file as a whole is a part too.
type planFile struct {
	partSection
	Parts    map[string]partSection `toml:"part"`
	Textures map[string]string      `toml:"textures"`
}

type partSection struct {
	Plan  string `toml:"plan"`
	Walls string `toml:"walls"`
	Floor string `toml:"floor"`
	Place []struct {
		Part    string `toml:"part"`
		X       uint8  `toml:"x"`
		Z       uint8  `toml:"z"`
		Turn    int    `toml:"turn"`
		Storey  uint8  `toml:"storey"`
		Storeys uint8  `toml:"storeys"`
	} `toml:"place"`
}

// Load reads a floor plan and its textures. The path may be [Hall].
func Load(path string) (*Plan, error) {
	var r io.Reader = bytes.NewReader(hallFile)
	if path != Hall {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the floor plan: %w", err)
		}
		defer file.Close()
		r = file
	}
	plan, err := Read(r, filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("floor plan %s: %w", path, err)
	}
	return plan, nil
}

// Read reads a floor plan whose textures lie relative to a folder.
func Read(r io.Reader, dir string) (*Plan, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), tomlfile.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	a := assembler{source: strings.ReplaceAll(string(content), "\r\n", "\n"), parts: map[string]partSection{}, done: map[string]*Layout{}}
	var f planFile
	if err := tomlfile.Decode(bytes.NewReader(content), &f); err != nil {
		return nil, err
	}
	for name, part := range f.Parts {
		a.parts[strings.ToLower(name)] = part
	}
	if len(a.parts) < len(f.Parts) {
		return nil, errors.New("two parts have names that differ only in case")
	}
	plan := &Plan{}
	plan.Layout, err = a.assemble(f.partSection, nil)
	if err != nil {
		return nil, err
	}
	if err := plan.Layout.check(); err != nil {
		return nil, err
	}
	plan.Textures, err = loadTextures(f.Textures, dir)
	return plan, err
}

// Quarters converts degrees clockwise to quarter turns, from 0 to 3.
func Quarters(degrees int) (int, error) {
	if degrees%90 != 0 {
		return 0, fmt.Errorf("turn is %d; it must be 0, 90, 180 or 270", degrees)
	}
	return (degrees/90%4 + 4) % 4, nil
}

// assembler puts parts together, each once.
type assembler struct {
	source  string
	parts   map[string]partSection
	done    map[string]*Layout
	stamped int
}

// part returns a part by name. within is the parts that are waiting for it.
func (a *assembler) part(name string, within []string) (l *Layout, err error) {
	section, ok := a.parts[name]
	switch {
	case !ok:
		return nil, errors.New(spelling.Unknown("part", name, slices.Collect(maps.Keys(a.parts))))
	case slices.Contains(within, name) || len(within) == maxNesting:
		return nil, fmt.Errorf("part %q is placed within itself, or more than %d deep", name, maxNesting)
	case a.done[name] == nil:
		a.done[name], err = a.assemble(section, append(within, name))
		if err != nil {
			return nil, fmt.Errorf("part %q: %w", name, err)
		}
	}
	return a.done[name], nil
}

type placed struct {
	layout   *Layout
	at       Place
	quarters int
}

func (a *assembler) assemble(section partSection, within []string) (*Layout, error) {
	pieces, err := a.drawn(section)
	if err != nil {
		return nil, err
	}
	for _, p := range section.Place {
		part, partErr := a.part(strings.ToLower(p.Part), within)
		quarters, turnErr := Quarters(p.Turn)
		if err := cmp.Or(partErr, turnErr); err != nil {
			return nil, err
		}
		for n := range int(max(p.Storeys, 1)) {
			pieces = append(pieces, placed{part, Place{int(p.X), int(p.Z), int(p.Storey) + n*part.Storeys}, quarters})
			a.stamped += len(part.Cells)
			if a.stamped > maxStamped {
				return nil, fmt.Errorf("the parts that are placed add up to over %d cells", maxStamped)
			}
		}
	}
	var size Place
	for _, p := range pieces {
		cols, rows := p.layout.Size(p.quarters)
		size = Place{max(size.Col, p.at.Col+cols), max(size.Row, p.at.Row+rows), max(size.Storey, p.at.Storey+p.layout.Storeys)}
	}
	a.stamped += size.Col * size.Row * size.Storey
	if len(pieces) == 0 {
		return nil, errors.New("there is nothing to build: draw a plan, or place a part " +
			"(before the first [heading], for the whole building)")
	}
	if !fits(size.Col, size.Row, size.Storey) {
		return nil, fmt.Errorf("it is %dx%d cells and %d storeys; the limits are %d a side, %d storeys and %d cells in all",
			size.Col, size.Row, size.Storey, MaxSide, MaxStoreys, MaxCells)
	}
	whole := newLayout(size.Col+1, size.Row+1, size.Storey)
	for _, p := range pieces {
		whole.stamp(p.layout, p.at, p.quarters)
	}
	return whole, nil
}

func (a *assembler) drawn(section partSection) ([]placed, error) {
	walls, wallsErr := materialNamed(cmp.Or(section.Walls, "brick"))
	floor, floorErr := materialNamed(cmp.Or(section.Floor, "tile"))
	if err := cmp.Or(wallsErr, floorErr); err != nil || section.Plan == "" {
		return nil, err
	}
	text := strings.ReplaceAll(section.Plan, "\r\n", "\n")
	before, _, _ := strings.Cut(a.source, text)
	l, err := readDrawing(text, 1+strings.Count(before, "\n"), walls, floor)
	return []placed{{layout: l}}, err
}
