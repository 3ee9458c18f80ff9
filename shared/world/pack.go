package world

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"ridgeline/shared/building"
	"ridgeline/terrain"
)

// maxHeaderBytes is room for the largest site, with a few sets of textures.
const maxHeaderBytes = 24 << 20

// header is the first line of a packed world. docs/protocol.md gives the format.
type header struct {
	Name        string  `json:"name"`
	Cols        int     `json:"cols"`
	Rows        int     `json:"rows"`
	CellSize    float32 `json:"cell_size"`
	LevelHeight float64 `json:"level_height"`
	ViewRadius  float32 `json:"view_radius"`
	SeaLevel    float32 `json:"sea_level"`
	Props       int     `json:"props"`
	Teams       []Team  `json:"teams,omitempty"`
	Buildings   []plot  `json:"buildings,omitempty"`
}

type encodedProp struct {
	X, Z uint32
	Kind PropKind
	Size uint8
}

// predictor guesses each grey level by continuing the plane through its three
// earlier neighbours. What is left over compresses well.
type predictor struct {
	above           []int64
	west, northWest int64
}

func (p *predictor) guess(col int) int64 {
	if col == 0 {
		p.west, p.northWest = 0, 0
	}
	return p.west + p.above[col] - p.northWest
}

func (p *predictor) learn(col int, level int64) {
	p.west = level
	p.northWest = p.above[col]
	p.above[col] = level
}

// Pack returns the world, compressed, as a game server sends it to clients.
func (w *World) Pack() ([]byte, error) {
	cols, rows := w.Ground.Size()
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	line, err := json.Marshal(header{
		Name:        w.Name,
		Cols:        cols,
		Rows:        rows,
		CellSize:    w.Ground.CellSize(),
		LevelHeight: w.levelHeight,
		ViewRadius:  w.ViewRadius,
		SeaLevel:    w.SeaLevel,
		Props:       len(w.Props),
		Teams:       w.Teams,
		Buildings:   w.plots,
	})
	if err != nil {
		return nil, err
	}
	if len(line) >= maxHeaderBytes {
		return nil, fmt.Errorf("the buildings and their textures come to over %d MiB; use fewer textures", maxHeaderBytes>>20)
	}
	if _, err := z.Write(append(line, '\n')); err != nil {
		return nil, err
	}

	p := predictor{above: make([]int64, cols)}
	for row := range rows {
		line = line[:0]
		for col := range cols {
			level := int64(math.Round(float64(w.Ground.Sample(col, row)) / w.levelHeight))
			line = binary.AppendVarint(line, level-p.guess(col))
			p.learn(col, level)
		}
		if _, err := z.Write(line); err != nil {
			return nil, err
		}
	}

	props := make([]encodedProp, len(w.Props))
	for i, p := range w.Props {
		props[i] = encodedProp{
			X:    uint32(p.X / propPositionUnit),
			Z:    uint32(p.Z / propPositionUnit),
			Kind: p.Kind,
			Size: uint8(p.Size / propSizeUnit),
		}
	}
	err = errors.Join(binary.Write(z, binary.BigEndian, props), z.Close())
	return packed.Bytes(), err
}

// Unpack is the reverse of Pack. The ground comes back bit for bit.
func Unpack(packed []byte) (*World, error) {
	w, err := decode(packed)
	if err != nil {
		return nil, fmt.Errorf("the packed world is damaged: %w", err)
	}
	return w, nil
}

func decode(packed []byte) (*World, error) {
	z, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	// Decoding a list into an array drops what is past its end, so a hostile list allocates nothing.
	var h struct {
		header
		Teams     [MaxTeams]*Team              `json:"teams"`
		Buildings [building.MaxBuildings]*plot `json:"buildings"`
	}
	first := json.NewDecoder(io.LimitReader(z, maxHeaderBytes))
	if err := first.Decode(&h); err != nil {
		return nil, err
	}
	r := bufio.NewReader(io.MultiReader(first.Buffered(), z))
	if _, err := r.Discard(len("\n")); err != nil {
		return nil, err
	}

	w := &World{
		Name:        h.Name,
		ViewRadius:  h.ViewRadius,
		SeaLevel:    h.SeaLevel,
		levelHeight: h.LevelHeight,
		Teams:       present(h.Teams[:]),
		plots:       present(h.Buildings[:]),
	}
	if err := errors.Join(w.check(), w.checkTeams(), w.build(), terrain.CheckSize(h.Cols, h.Rows)); err != nil {
		return nil, err
	}

	heights := make([]float32, h.Cols*h.Rows)
	p := predictor{above: make([]int64, h.Cols)}
	for i := range heights {
		rest, err := binary.ReadVarint(r)
		if err != nil {
			return nil, err
		}
		level := p.guess(i%h.Cols) + rest
		p.learn(i%h.Cols, level)
		heights[i] = w.height(float64(level))
	}
	w.Ground, err = terrain.NewHeightfield(h.Cols, h.Rows, h.CellSize, heights)
	if err != nil {
		return nil, err
	}
	return w, w.readProps(r, h.Props)
}

func present[T Team | plot](all []*T) (values []T) {
	for _, value := range all {
		if value != nil {
			values = append(values, *value)
		}
	}
	return values
}

func (w *World) readProps(r io.Reader, n int) error {
	if n < 0 || n > maxProps {
		return fmt.Errorf("it claims %d props", n)
	}
	encoded := make([]encodedProp, n)
	if err := binary.Read(r, binary.BigEndian, encoded); err != nil {
		return err
	}
	var props []Prop
	for _, p := range encoded {
		prop := Prop{
			X:    float32(p.X) * propPositionUnit,
			Z:    float32(p.Z) * propPositionUnit,
			Kind: p.Kind,
			Size: float32(p.Size) * propSizeUnit,
		}
		known := p.Kind <= Stone // a kind from a later version is left out
		if known && w.Contains(terrain.Vec3{X: prop.X, Z: prop.Z}) {
			props = append(props, prop)
		}
	}
	w.setProps(props)
	return nil
}
