package render

import (
	"embed"
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shaders
var shaderFiles embed.FS

type shaders struct {
	groundDepth, coarseDepth, fineDepth *ebiten.Shader
	richLandscape, plainLandscape       *ebiten.Shader
	shadows, wireframe, objects         *ebiten.Shader
}

func compileShaders() (s shaders, err error) {
	load := func(name string, rich bool) *ebiten.Shader {
		source, readErr := shaderFiles.ReadFile("shaders/" + name + ".kage")
		shader, compileErr := compile(source, rich)
		if problem := errors.Join(readErr, compileErr); problem != nil {
			err = fmt.Errorf("shader %s: %w", name, problem)
		}
		return shader
	}
	s = shaders{
		groundDepth: load("ground_depth", false), coarseDepth: load("coarse_depth", false), fineDepth: load("fine_depth", false),
		richLandscape: load("landscape", true), plainLandscape: load("landscape", false),
		shadows: load("shadows", false), wireframe: load("wireframe", false), objects: load("objects", false),
	}
	return s, err
}

func compile(source []byte, rich bool) (*ebiten.Shader, error) {
	common, err := shaderFiles.ReadFile("shaders/common.kage")
	if err != nil {
		return nil, err
	}
	return ebiten.NewShader(fmt.Appendf(nil, "%s\nconst rich = %t\n%s", common, rich, source))
}
