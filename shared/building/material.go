package building

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/png" // builders' textures
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"ridgeline/internal/spelling"
	"ridgeline/internal/tomlfile"
	_ "ridgeline/terrain/heightmap" // likewise, PPM
)

// Material is what a surface looks like.
type Material uint8

// The materials.
const (
	Brick Material = iota
	Plaster
	Wood
	Carpet
	Tile
	Ceiling
	Concrete
	Metal
	DoorLeaf
	Fabric
	Roof
	Materials // how many there are
)

var materialNames = [Materials]string{
	Brick:    "brick",
	Plaster:  "plaster",
	Wood:     "wood",
	Carpet:   "carpet",
	Tile:     "tile",
	Ceiling:  "ceiling",
	Concrete: "concrete",
	Metal:    "metal",
	DoorLeaf: "door",
	Fabric:   "fabric",
	Roof:     "roof",
}

func materialNamed(name string) (Material, error) {
	i := slices.Index(materialNames[:], strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, errors.New(spelling.Unknown("material", name, materialNames[:]))
	}
	return Material(i), nil
}

const (
	// TextureSide is the pixels across a texture, which covers one cell.
	TextureSide     = 256
	maxTextureSide  = 4096
	maxTextureBytes = 256 << 20
)

// Texture is red, green and blue bytes, row by row.
type Texture []byte

func loadTextures(paths map[string]string, dir string) (map[Material]Texture, error) {
	textures := map[Material]Texture{}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		material, err := materialNamed(name)
		if err == nil {
			textures[material], err = loadTexture(dir, paths[name])
		}
		if err != nil {
			return nil, fmt.Errorf("textures.%s: %w", name, err)
		}
	}
	return textures, nil
}

func loadTexture(dir, written string) (Texture, error) {
	path, err := tomlfile.Path(dir, written)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; it is relative to the floor plan", err)
	}
	defer file.Close()
	var header bytes.Buffer
	content := io.LimitReader(file, maxTextureBytes)
	config, _, err := image.DecodeConfig(io.TeeReader(content, &header))
	if err == nil && max(config.Width, config.Height) > maxTextureSide {
		return nil, fmt.Errorf("%s is %dx%d; the limit is %d pixels a side", path, config.Width, config.Height, maxTextureSide)
	}
	picture, _, err := image.Decode(io.MultiReader(&header, content))
	if err != nil {
		return nil, fmt.Errorf("%s is not a readable PNG or PPM: %w", path, err)
	}
	scaled := image.NewRGBA(image.Rect(0, 0, TextureSide, TextureSide))
	draw.BiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Src, nil)
	var texture Texture
	for pixel := range slices.Chunk(scaled.Pix, 4) {
		texture = append(texture, pixel[:3]...)
	}
	return texture, nil
}
