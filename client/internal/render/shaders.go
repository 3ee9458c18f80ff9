package render

import (
	"embed"
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shaders
var shaderFiles embed.FS

// variant is the constants that a shader is compiled with. Without a GPU both sides
// of every branch are run, so what is not needed has to be left out.
type variant struct{ rich, sea bool }

type shaders struct {
	groundDepth, coarseDepth, fineDepth *ebiten.Shader
	sky, stretch, building              map[bool]*ebiten.Shader // by whether it is rich
	landscape                           map[variant]*ebiten.Shader
	shadows, wireframe, objects, glows  *ebiten.Shader
	floors, patches, ghost              *ebiten.Shader
}

func compileShaders() (s shaders, err error) {
	load := func(name string, v variant) *ebiten.Shader {
		source, readErr := shaderFiles.ReadFile("shaders/" + name + ".kage")
		shader, compileErr := compile(source, v)
		if problem := errors.Join(readErr, compileErr); problem != nil {
			err = fmt.Errorf("shader %s: %w", name, problem)
		}
		return shader
	}
	s = shaders{
		groundDepth: load("ground_depth", variant{}),
		coarseDepth: load("coarse_depth", variant{}),
		fineDepth:   load("fine_depth", variant{}),
		shadows:     load("shadows", variant{}),
		wireframe:   load("wireframe", variant{}),
		objects:     load("objects", variant{}),
		glows:       load("glows", variant{}),
		floors:      load("floors", variant{}),
		patches:     load("patches", variant{}),
		ghost:       load("ghost", variant{}),
		sky:         map[bool]*ebiten.Shader{},
		stretch:     map[bool]*ebiten.Shader{},
		building:    map[bool]*ebiten.Shader{},
		landscape:   map[variant]*ebiten.Shader{},
	}
	for _, rich := range [...]bool{false, true} {
		dry := variant{rich: rich}
		wet := variant{rich: rich, sea: true}
		s.sky[rich] = load("sky", dry)
		s.stretch[rich] = load("stretch", dry)
		s.building[rich] = load("building", dry)
		s.landscape[dry] = load("landscape", dry)
		s.landscape[wet] = load("landscape", wet)
	}
	return s, err
}

func compile(source []byte, v variant) (*ebiten.Shader, error) {
	common, err := shaderFiles.ReadFile("shaders/common.kage")
	if err != nil {
		return nil, err
	}
	return ebiten.NewShader(fmt.Appendf(nil, "%s\nconst rich, sea = %t, %t\n%s", common, v.rich, v.sea, source))
}
