package released

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"

	"ridgeline/shared/building"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// Survey is every value of a loaded world. Long lists are given as a digest.
type Survey struct {
	Shared SharedSurvey
	// The rest is known only to a server.
	LaserTag  world.LaserTag
	Computers world.ComputerPlayers
	Spawn     terrain.Vec3 // from a fixed seed, which shows the spawn area
}

// SharedSurvey is the part of a world that reaches clients.
type SharedSurvey struct {
	Name                           string
	Cols, Rows, Props              int
	CellSize, ViewRadius, SeaLevel float32
	HeightsDigest, PropsDigest     string
	Teams                          []world.Team
	Buildings                      []BuildingSurvey
	DoorsDigest                    string
	Lifts                          []building.Lift
}

// BuildingSurvey is one building of a SharedSurvey.
type BuildingSurvey struct {
	Bounds                                    terrain.Box
	CellsDigest, SolidsDigest, TexturesDigest string
}

// SurveyOf measures a world that was loaded from its file.
func SurveyOf(w *world.World) Survey {
	return Survey{
		Shared:    SharedSurveyOf(w),
		LaserTag:  w.LaserTag,
		Computers: w.Computers,
		Spawn:     w.Spawn(rand.New(rand.NewPCG(1, 1))),
	}
}

// SharedSurveyOf measures any world.
func SharedSurveyOf(w *world.World) SharedSurvey {
	s := SharedSurvey{
		Name:       w.Name,
		Props:      len(w.Props),
		CellSize:   w.Ground.CellSize(),
		ViewRadius: w.ViewRadius,
		SeaLevel:   w.SeaLevel,
		Teams:      w.Teams,
		Lifts:      w.Site.Lifts,
	}
	s.Cols, s.Rows = w.Ground.Size()
	s.HeightsDigest = digest(func(out io.Writer) {
		for i := range s.Cols * s.Rows {
			fmt.Fprintln(out, w.Ground.Sample(i%s.Cols, i/s.Cols))
		}
	})
	s.PropsDigest = digest(func(out io.Writer) {
		for _, p := range w.Props {
			fmt.Fprintln(out, p.X, p.Z, int(p.Kind), p.Size)
		}
	})
	s.DoorsDigest = digest(func(out io.Writer) {
		for _, d := range w.Site.Doors {
			fmt.Fprintln(out, d.Low, d.High, d.Lift)
		}
	})
	for _, b := range w.Site.Buildings {
		s.Buildings = append(s.Buildings, surveyBuilding(b))
	}
	return s
}

func surveyBuilding(b *building.Building) BuildingSurvey {
	s := BuildingSurvey{Bounds: b.Bounds}
	s.CellsDigest = digest(func(out io.Writer) {
		for _, c := range b.Cells {
			fmt.Fprintln(out, int(c.Use), int(c.West), int(c.North), int(c.Walls), int(c.Floor))
		}
	})
	s.SolidsDigest = digest(func(out io.Writer) {
		for _, solid := range b.Solids {
			fmt.Fprintln(out, solid.Low, solid.High, int(solid.Role))
		}
	})
	s.TexturesDigest = digest(func(out io.Writer) {
		for material := range building.Materials {
			if texture, ok := b.Textures[material]; ok {
				fmt.Fprintf(out, "%d %x\n", int(material), []byte(texture))
			}
		}
	})
	return s
}

func digest(write func(io.Writer)) string {
	hash := sha256.New()
	write(hash)
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}
