package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"ridgeline/e2e/internal/released"
	"ridgeline/shared/world"
)

//go:embed world
var handWritten embed.FS

// outpost is the world that is played in.
const outpost = "world/outpost.toml"

// writeWorlds writes worlds.json, which has a survey of each world file by its path. The default
// world's path is "".
func (r *recorder) writeWorlds() {
	heightmap := filepath.Join(r.dataDir, "hills.png")
	check(os.WriteFile(heightmap, hills(), 0o644))
	run(r.command("ridgelined", "world", "new", filepath.Join(r.out, "world"), "--heightmap", heightmap, "--name", "Hills"))
	run(r.command("ridgelined", "world", "new", filepath.Join(r.out, "seeded"), "--seed", "5", "--size", "257"))
	for _, folder := range []string{"world", "seeded"} {
		check(os.Remove(filepath.Join(r.out, folder, "preview.png"))) // large, and never read
	}
	check(os.CopyFS(r.out, handWritten))
	r.write("world/boards.png", boards())

	surveys := map[string]released.Survey{"": released.SurveyOf(must(world.Load("")))}
	for _, path := range []string{"world/world.toml", "seeded/world.toml", outpost} {
		surveys[path] = released.SurveyOf(must(world.Load(filepath.Join(r.out, path))))
	}
	r.write("worlds.json", must(json.MarshalIndent(surveys, "", "\t")))
}

// hills is lopsided, so that mirroring or turning it would show.
func hills() []byte {
	const side = 65
	picture := image.NewGray16(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, z := float64(i%side), float64(i/side)
		picture.SetGray16(i%side, i/side, color.Gray16{Y: uint16(24000 + 150*x + 22000*math.Sin(x/9)*math.Cos(z/13))})
	}
	return encodePNG(picture)
}

func boards() []byte {
	const side = 8
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetRGBA(i%side, i/side, color.RGBA{R: uint8(120 + i/side*12), G: 90, B: 40, A: 255})
	}
	return encodePNG(picture)
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	check(png.Encode(&file, picture))
	return file.Bytes()
}
