package e2e

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestViewSavesAPictureOfSkyAndGround(t *testing.T) {
	display := testenv.Display(t)
	path := filepath.Join(t.TempDir(), "view.png")
	view := func(env []string, args ...string) *testenv.Process {
		return testenv.Start(t, env, testenv.Program(t, "ridgeline"), append([]string{"view", "--world", testenv.RidgeFile(t)}, args...)...)
	}
	expectSuccess(t, view([]string{display}, "--camera", "-5, 2, 64, 0, -1", "--size", "320X200", "--screenshot", path))
	picture := readPNG(t, path)
	_, skyGreen, skyBlue, _ := picture.At(160, 60).RGBA()
	_, grassGreen, grassBlue, _ := picture.At(160, 190).RGBA()
	blueAbove := skyBlue >= skyGreen
	greenBelow := grassGreen >= 2*grassBlue
	size := picture.Bounds().Size()
	if size.X != 320 || size.Y != 200 || !blueAbove || !greenBelow {
		t.Errorf("the picture is %v, with %v above and %v below", size, picture.At(160, 60), picture.At(160, 190))
	}

	expectFailure(t, view(nil, "--camera", "1,2,3"), "five numbers")
	expectFailure(t, view(nil, "--size", "big"), "like 1280x720")
	expectFailure(t, view(nil), "no display")
	expectFailure(t, view([]string{display}, "--size", "64x64", "--screenshot", filepath.Join(path, "x.png")), "cannot save the screenshot")
}

func TestTheBenchmarkCountsDrawCallsAsTheEngineDoes(t *testing.T) {
	testenv.Long(t)
	display := testenv.Display(t)
	program := filepath.Join(t.TempDir(), "ridgeline")
	testenv.Must(t, testenv.Build("build", "-tags", "ebitenginedebug", "-o", program, "./cmd/ridgeline"))
	output := expectSuccess(t, testenv.Start(t, []string{display}, program, "view", "--bench", "--characters", "100", "--size", "480x270"))

	var figures struct {
		DrawCalls  int `json:"draw_calls"`
		Triangles  int `json:"triangles"`
		FullDetail int `json:"triangles_full_detail"`
	}
	testenv.Must(t, json.NewDecoder(strings.NewReader(regexp.MustCompile(`\{"fps".*`).FindString(output))).Decode(&figures))
	var logged []int
	for frame := range strings.SplitSeq(output, "----\n") {
		logged = append(logged, strings.Count(frame, "draw-triangles:"))
	}
	slices.Sort(logged)
	if median := logged[len(logged)/2]; median != figures.DrawCalls || median > 20 || 5*figures.Triangles > figures.FullDetail {
		t.Errorf("got %+v; the engine logged %d draw calls a frame", figures, median)
	}
}
