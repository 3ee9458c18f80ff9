package testenv

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// Heights gives the height in metres, from 0 to 255, at each whole metre.
type Heights func(x, z int) float64

// Flat is level ground.
func Flat(int, int) float64 { return 0 }

// Ridge is level ground but for a walkable ridge, 12 m high, from north to
// south along x = 64.
func Ridge(x, _ int) float64 { return max(12-0.6*math.Abs(float64(x-64)), 0) }

// Write writes a file and returns its path.
func Write(t testing.TB, dir, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	Must(t, os.WriteFile(path, content, 0o600))
	return path
}

// WorldFile writes a square world named "Test", with more TOML appended, and
// returns the path of its file.
func WorldFile(t testing.TB, size int, heights Heights, more string) string {
	t.Helper()
	picture := image.NewGray16(image.Rect(0, 0, size, size))
	for i := range size * size {
		picture.SetGray16(i%size, i/size, color.Gray16{Y: uint16(math.Round(heights(i%size, i/size) * 257))})
	}
	var file bytes.Buffer
	Must(t, png.Encode(&file, picture))
	dir := t.TempDir()
	Write(t, dir, "ground.png", file.Bytes())
	const start = "name = 'Test'\n[terrain]\nheightmap = 'ground.png'\nheight_range = 255\n"
	return Write(t, dir, "world.toml", []byte(start+more+"\n"))
}

// RidgeFile writes a world in which everyone starts at the western foot of the ridge.
func RidgeFile(t testing.TB) string {
	t.Helper()
	return WorldFile(t, 129, Ridge, SpawnAt(42, 64, 1))
}

// SpawnAt returns the TOML that makes everyone start within radius of x, z.
func SpawnAt(x, z, radius float32) string {
	return fmt.Sprintf("[spawn]\nx = %g\nz = %g\nradius = %g\n", x, z, radius)
}

// GeneratedFile writes a world of generated mountains and returns its path.
func GeneratedFile(t testing.TB, seed, size int, heightRange float32) string {
	t.Helper()
	return Write(t, t.TempDir(), "world.toml",
		fmt.Appendf(nil, "name = 'Generated'\n[terrain]\nseed = %d\nsize = %d\nheight_range = %g\n", seed, size, heightRange))
}

// Shared returns the path of some reference data, which lies beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name+" beside the checkout")
	}
	return path
}

// WashingtonFile returns the path of the benchmark world.
func WashingtonFile(t testing.TB) string {
	t.Helper()
	return Shared(t, "worlds/washington/world.toml")
}

// Load returns what a function such as world.Load makes of a file.
func Load[T any](t testing.TB, load func(path string) (T, error), path string) T {
	t.Helper()
	loaded, err := load(path)
	Must(t, err)
	return loaded
}
