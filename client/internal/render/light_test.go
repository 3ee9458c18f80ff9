package render

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ridgeline/client/internal/geometry"
	"ridgeline/client/internal/model"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// lightVariable makes the test program open a window, and print readings of the preset that it names.
const lightVariable = "RIDGELINE_READ_LIGHT"

// readings are the colours of named spots, each from 0 to 1.
type readings map[string]geometry.Colour

func (r readings) brightness(name string) float32 { return (r[name].X + r[name].Y + r[name].Z) / 3 }

func TestThePictureFollowsTheHour(t *testing.T) {
	program := comparingProgram(t)
	for _, quality := range []string{"low", "medium"} {
		p := testenv.Start(t, []string{testenv.Display(t), lightVariable + "=" + quality}, program)
		status := p.Status(t)
		var r readings
		if err := json.NewDecoder(strings.NewReader(p.Stdout.String())).Decode(&r); err != nil || status != 0 {
			t.Fatalf("the light meter exited with %d: %v", status, err)
		}
		for _, c := range []struct {
			dark, light string
			ratio       float32
		}{
			{"west of a tree at 8", "east of a tree at 8", 0.75},
			{"east of a tree at 16", "west of a tree at 16", 0.75},
			{"west of a tree at 22", "east of a tree at 22", 0.75}, // by the moon
			{"east of a tree at 16", "east of a felled tree at 16", 0.75},
			{"behind a character", "behind nothing", 0.8},
			{"behind the eye's character", "behind nothing", 0.8},
			{"behind a wall", "behind nothing", 0.75},
			{"far from a campfire at 0", "near a campfire at 0", 0.6},
			{"far from a campfire at 0", "far from a campfire at 12", 0.6},
			{"far from a campfire at 12", "far from a campfire at 0", 2.6}, // night is not black
			{"near a campfire at 12", "far from a campfire at 12", 1.15},
			{"a window at 12", "a window at 0", 0.9},
			{"the sea at 0", "the sea at 12", 0.5},
		} {
			if dark, light := r.brightness(c.dark), r.brightness(c.light); dark <= 0 || dark > c.ratio*light {
				t.Errorf("%s: %s is %.2f, which is over %g of %s, %.2f", quality, c.dark, dark, c.ratio, c.light, light)
			}
		}
		if noon, dusk := r["the sea at 12"], r["the sea at 18.8"]; noon.X > noon.Z || dusk.X < dusk.Z {
			t.Errorf("%s: the sea is %v at noon, and %v towards the sunset", quality, noon, dusk)
		}
	}
}

// lightMeter is a game of one frame.
type lightMeter struct{}

func (lightMeter) Draw(*ebiten.Image)         {}
func (lightMeter) Layout(int, int) (int, int) { return 64, 64 }

// studio is level ground, with a sea to the west.
type studio struct {
	*Renderer
	Frame
	picture  *ebiten.Image
	readings readings
}

const studioPixels = 160

var studioMiddle = terrain.Vec3{X: 96, Y: 3, Z: 64}

func (lightMeter) Update() error {
	heights := make([]float32, 129*129)
	for i := range heights {
		heights[i] = min(float32(i%129)/16, studioMiddle.Y)
	}
	ground, err := terrain.NewHeightfield(129, 129, 1, heights)
	if err != nil {
		return err
	}
	clips, err := model.LoadClips()
	if err != nil {
		return err
	}
	s := &studio{picture: Resized(nil, image.Rect(0, 0, studioPixels, studioPixels)), readings: readings{}}
	s.Renderer, err = New()
	if err != nil {
		return err
	}
	tree := world.Prop{X: studioMiddle.X, Z: studioMiddle.Z, Kind: world.Broadleaf, Size: 1}
	s.Land = NewLand(&world.World{Ground: ground, SeaLevel: 1.5, Props: []world.Prop{tree}})
	for _, q := range Qualities {
		if q.Name == os.Getenv(lightVariable) {
			s.Quality = q
		}
	}
	s.readTheTree()
	s.readCasters(clips)
	s.readTheNight()
	if err := json.NewEncoder(os.Stdout).Encode(s.readings); err != nil {
		return err
	}
	return ebiten.Termination
}

// read notes the colour of a point, as it is seen from an eye.
func (s *studio) read(name string, hour float64, eye, at terrain.Vec3) {
	way := at.Sub(eye).Unit()
	yaw, pitch := math.Atan2(float64(way.X), float64(-way.Z)), math.Asin(float64(way.Y))
	s.Camera = geometry.NewCamera(eye, yaw, pitch, 1.13, studioPixels, studioPixels)
	s.Daylight = DaylightAt(hour)
	s.Draw(s.picture, &s.Frame)
	c, _ := s.picture.At(studioPixels/2, studioPixels/2).(color.RGBA)
	s.readings[name] = rgb(float32(c.R), float32(c.G), float32(c.B)).Scale(1.0 / 255)
}

func (s *studio) readGround(name string, hour float64, at terrain.Vec3) {
	s.read(name, hour, at.Add(terrain.Vec3{Y: 2, Z: 0.5}), at)
}

// shadowOf returns the way from something's foot to the shadow of its point at a height.
func shadowOf(height float32, hour float64) terrain.Vec3 {
	light := DaylightAt(hour).light
	return terrain.Vec3{X: light.X, Z: light.Z}.Scale(-height / light.Y)
}

// readTheTree leaves it felled.
func (s *studio) readTheTree() {
	const crown = 4.6
	for _, hour := range []float64{8, 16, 22} {
		east := shadowOf(crown, hour)
		if east.X < 0 {
			east = east.Scale(-1)
		}
		s.readGround(fmt.Sprint("east of a tree at ", hour), hour, studioMiddle.Add(east))
		s.readGround(fmt.Sprint("west of a tree at ", hour), hour, studioMiddle.Sub(east))
	}
	s.Land.Fell(s.Land.Prop(protocol.WildID(studioMiddle.X, studioMiddle.Z)), true)
	s.readGround("east of a felled tree at 16", 16, studioMiddle.Add(shadowOf(crown, 16)))
}

func thingAt(name string, at terrain.Vec3) []Thing {
	return []Thing{{Shape: model.NewShape(name, ""), Place: model.Placed(at, 0, 1), Size: 1}}
}

// readCasters looks at the shadows of what is itself out of view.
func (s *studio) readCasters(clips *model.Clips) {
	const hour, chest = 17, 1.2
	behind := studioMiddle.Add(shadowOf(chest, hour))
	s.readGround("behind nothing", hour, behind)
	animator := model.NewAnimator(clips, model.Motion{Feet: studioMiddle, Yaw: 1}, 0)
	s.Hand = &Figure{Animator: &animator}
	s.readGround("behind the eye's character", hour, behind)
	s.Figures, s.Hand = []Figure{*s.Hand}, nil
	s.readGround("behind a character", hour, behind)
	s.Figures, s.Things = nil, thingAt("wall", studioMiddle)
	s.readGround("behind a wall", hour, behind)
}

func (s *studio) readTheNight() {
	for _, hour := range []float64{0, 12} {
		s.Things = thingAt("campfire", studioMiddle)
		s.readGround(fmt.Sprint("near a campfire at ", hour), hour, studioMiddle.Add(terrain.Vec3{X: 2}))
		s.readGround(fmt.Sprint("far from a campfire at ", hour), hour, studioMiddle.Add(terrain.Vec3{X: 14}))
		s.Things = thingAt("hut", studioMiddle)
		pane := studioMiddle.Add(terrain.Vec3{X: 2.4, Y: 1.8, Z: 0.25})
		s.read(fmt.Sprint("a window at ", hour), hour, pane.Add(terrain.Vec3{X: 3}), pane)
	}
	for _, hour := range []float64{0, 12, 18.8} {
		s.read(fmt.Sprint("the sea at ", hour), hour, terrain.Vec3{X: 24, Y: 4, Z: 64}, terrain.Vec3{X: -10, Y: 1.5, Z: 64})
	}
}
