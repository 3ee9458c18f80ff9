package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	testenv.Must(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	testenv.Must(t, err)
	return picture
}

func TestExportedLayoutsCanBePreviewedAndMistakesAreNamed(t *testing.T) {
	display := testenv.Display(t)
	dir := filepath.Join(t.TempDir(), "gui")
	gui := func(args ...string) *testenv.Process {
		return testenv.Start(t, []string{display}, testenv.Program(t, "ridgeline"), append([]string{"gui"}, args...)...)
	}
	expectSuccess(t, gui("export", dir))
	expectFailure(t, gui("export", dir), "already there")
	shot := filepath.Join(dir, "shot.png")
	expectSuccess(t, gui("preview", filepath.Join(dir, "servers.xml"), "--size", "800x600", "--screenshot", shot))
	if _, _, blue, _ := readPNG(t, shot).At(400, 100).RGBA(); blue > 0x4000 {
		t.Error("the window is not over the sky")
	}
	mistaken := testenv.Write(t, dir, "login.xml", []byte("<layout>\n<button on-click='login'/></layout>"))
	expectFailure(t, gui("preview", mistaken),
		`login.xml:2: on-click: unknown handler "login"; the nearest valid one is "log-in"`)
	panel := filepath.Join(testenv.Root(), "gameserver", "games", "homestead", "content", "panels", "quest.xml")
	expectSuccess(t, gui("preview", panel, "--size", "800x600", "--screenshot", shot))
	if _, _, blue, _ := readPNG(t, shot).At(190, 300).RGBA(); blue > 0x4000 {
		t.Error("the panel is not over the lake")
	}
	expectFailure(t, gui("preview", filepath.Join(t.TempDir(), "login.xml")), "cannot read the layout")
}

func TestAPasswordTypedInABurstStaysOutOfTheNameBox(t *testing.T) {
	testenv.Long(t)
	d := desktop{t, testenv.Display(t)}
	layout := testenv.Write(t, t.TempDir(), "one.xml", []byte(`<layout><window on-cancel="resume">
		<edit value="account.name"/>
		<edit value="account.password" secret="true"/>
		<button visible="account.name" on-click="quit"/>
		<button visible="!account.name" on-click="join"/>
	</window></layout>`))
	p := testenv.Start(t, []string{d.display}, testenv.Program(t, "ridgeline"), "gui", "preview", layout, "--size", "400x280")
	d.focusWindow()
	// Escape calls a handler, which shows that all the keys before it have been taken.
	settle := func() {
		before := strings.Count(p.Stdout.String(), "resume")
		testenv.Eventually(t, "the window takes keys", func() bool {
			d.press("Escape")
			return strings.Count(p.Stdout.String(), "resume") > before
		})
	}
	for _, step := range [][]string{
		{"key", "BackSpace"}, // the sample name
		{"type", "--delay", "0", "\tSecret!23"},
		{"key", "Tab"},
		{"key", "Return"},
	} {
		settle()
		d.xdotool(step...)
	}
	settle()
	if called := p.Stdout.String(); !strings.Contains(called, "join") {
		t.Errorf("the name box is not empty; the handlers called were %q", called)
	}
}

func TestTextIsSharpAndClicksLandOnWhatIsDrawnAtEachDisplayScale(t *testing.T) {
	testenv.Long(t)
	d := desktop{t, testenv.Display(t, "xprop")}
	dir := t.TempDir()
	const skin = `<skin><part name="button"><layer colour="#ff00ff"/></part><font name="button" size="32"/></skin>`
	testenv.Write(t, dir, "skin.xml", []byte(skin))
	layout := testenv.Write(t, dir, "one.xml", []byte(`<layout>
		<button text="I" x="-200" y="-180" width="120" height="60" on-click="join"/>
		<button x="-200" y="-100" background="none" opacity="0" on-click="quit"/></layout>`))
	shot := filepath.Join(dir, "shot.png")
	for _, scale := range []float64{1, 1.25, 2} {
		d.run("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", 96*scale))
		d.xdotool("mousemove", "0", "0")
		preview := func(args ...string) *testenv.Process {
			args = append([]string{"gui", "preview", layout, "--size", "800x560"}, args...)
			return testenv.Start(t, []string{d.display}, testenv.Program(t, "ridgeline"), args...)
		}
		expectSuccess(t, preview("--screenshot", shot))
		picture := readPNG(t, shot)
		drawn := image.Rectangle{}
		blurred := 0
		for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
			x, y := i%picture.Bounds().Dx(), i/picture.Bounds().Dx()
			if picture.At(x, y) == (color.RGBA{R: 255, B: 255, A: 255}) {
				drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		for x := drawn.Min.X; x < drawn.Max.X; x++ { // across the stem of the I
			if _, green, _, _ := picture.At(x, (drawn.Min.Y+drawn.Max.Y)/2).RGBA(); green != 0 && green != 0xffff {
				blurred++
			}
		}
		if drawn.Dx() != int(120*scale) || blurred > 2 {
			t.Errorf("at %g the button is %v, and %d pixels across a letter are blurred", scale, drawn, blurred)
		}

		p := preview()
		d.focusWindow()
		click := func(at image.Point) {
			d.xdotool("mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y), "sleep", "0.2", "click", "1", "sleep", "0.3")
		}
		testenv.Eventually(t, "the window takes clicks", func() bool {
			click(image.Pt(int(200*scale), int(180*scale)))
			return strings.Contains(p.Stdout.String(), "quit")
		})
		for _, at := range []image.Point{drawn.Min.Sub(image.Pt(1, 0)), drawn.Max, drawn.Min, drawn.Max.Sub(image.Pt(1, 1))} {
			click(at)
		}
		interrupt(t, p)
		if strings.Count(p.Stdout.String(), "join") != 2 {
			t.Errorf("at %g, two clicks just outside and two just inside called %q", scale, p.Stdout.String())
		}
	}
}
