package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"

	"ridgeline/host/internal/worldtool"
	"ridgeline/terrain/heightmap"
)

type worldInfo struct {
	File   string      `arg:"" name:"heightmap" help:"The heightmap."`
	Format formatFlags `embed:""`
	At     []string    `sep:"none" placeholder:"COL,ROW" help:"${at_help}"`
	JSON   bool        `help:"Print JSON, in which a void is null."`
}

type mapInfo struct {
	Format  string     `json:"format"`
	Unit    string     `json:"unit"`
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Min     float64    `json:"min"`
	Max     float64    `json:"max"`
	Voids   int        `json:"voids"`
	CellX   float64    `json:"cell_x,omitempty"`
	CellZ   float64    `json:"cell_z,omitempty"`
	Samples []*float64 `json:"samples"`
}

func (c worldInfo) Run(ctx context.Context) error {
	var m *heightmap.Stored
	const stage = "reading the heightmap"
	err := patiently(ctx, stage, func(progress worldtool.Progress) (err error) {
		m, err = heightmap.ReadStored(c.File, heightmap.Options(c.Format), func(share float64) { progress(stage, share) })
		return err
	})
	if err != nil {
		return err
	}

	notes := storageNotes(m)
	m.TurnNorthUp()
	m.ToMetres()
	least, greatest, voids := m.Range()
	info := mapInfo{
		Format:  m.Format,
		Unit:    "metres",
		Width:   m.Cols,
		Height:  m.Rows,
		Min:     float64(least),
		Max:     float64(greatest),
		Voids:   voids,
		CellX:   m.CellX,
		CellZ:   m.CellZ,
		Samples: make([]*float64, len(c.At)),
	}
	if m.White > 0 {
		info.Unit = fmt.Sprint("grey levels of ", m.White)
	}
	for i, at := range c.At {
		var col, row int
		_, err := fmt.Sscanf(at+"\n", "%d,%d\n", &col, &row)
		onMap := col >= 0 && row >= 0 && col < m.Cols && row < m.Rows
		if err != nil || !onMap {
			return fmt.Errorf("--at must be from 0,0 to %d,%d, not %.30q", m.Cols-1, m.Rows-1, at)
		}
		if v := float64(m.Values[row*m.Cols+col]); !math.IsNaN(v) {
			info.Samples[i] = &v
		}
	}

	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(info)
	}
	info.print(c.At)
	for _, note := range notes {
		fmt.Println(note)
	}
	return nil
}

// storageNotes tell what someone who writes a world file by hand must allow for.
func storageNotes(m *heightmap.Stored) (notes []string) {
	if m.Unit != 1 {
		least, greatest, _ := m.Range()
		notes = append(notes, unitNote(m.Unit))
		notes = append(notes, fmt.Sprintf("In a world file, black and white go by its own numbers, %g to %g.", least, greatest))
	}
	if !m.NorthUp() {
		notes = append(notes, "The file is not stored with north at the top, and was turned. In a world file, set north_up = true.")
	}
	return notes
}

func (m mapInfo) print(positions []string) {
	short := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 32) }
	fmt.Printf("Format   %s\n", m.Format)
	fmt.Printf("Size     %dx%d\n", m.Width, m.Height)
	fmt.Printf("Values   %s to %s %s\n", short(m.Min), short(m.Max), m.Unit)
	fmt.Printf("Voids    %d\n", m.Voids)
	if m.CellX > 0 {
		fmt.Printf("Cells    %.4g by %.4g m\n", m.CellX, m.CellZ)
	}
	for i, v := range m.Samples {
		if v == nil {
			fmt.Printf("At %s: a void\n", positions[i])
		} else {
			fmt.Printf("At %s: %s\n", positions[i], short(*v))
		}
	}
}
