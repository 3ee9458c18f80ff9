package render

import (
	"embed"
	"errors"
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shaders
var shaderFiles embed.FS

type shaders struct {
	groundDepth, coarseDepth, fineDepth, landscape, objects *ebiten.Shader
}

func compileShaders() (s shaders, err error) {
	for name, shader := range map[string]**ebiten.Shader{
		"ground_depth": &s.groundDepth, "coarse_depth": &s.coarseDepth, "fine_depth": &s.fineDepth,
		"landscape": &s.landscape, "objects": &s.objects,
	} {
		common, commonErr := shaderFiles.ReadFile("shaders/common.kage")
		own, ownErr := shaderFiles.ReadFile("shaders/" + name + ".kage")
		*shader, err = ebiten.NewShader(slices.Concat(common, own))
		if err := errors.Join(commonErr, ownErr, err); err != nil {
			return s, fmt.Errorf("shader %s: %w", name, err)
		}
	}
	return s, nil
}
