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
type variant struct {
	rich bool // false on the lowest preset
	dark bool // lamps and stars can be seen
}

// lamps returns how many light the scene.
func (v variant) lamps() int {
	switch {
	case !v.dark:
		return 0
	case v.rich:
		return mostLamps
	}
	return mostLamps / 2
}

// varied is one shader, compiled for each variant.
type varied map[variant]*ebiten.Shader

type shaders struct {
	groundDepth, coarseDepth, fineDepth, shadowMap *ebiten.Shader
	sky, landscape, water, building, objects       varied
	art                                            map[variant]*artShaders // filled as they are needed
	gloom, wireframe, glows                        *ebiten.Shader
	floors, patches, ghost, copy, smooth           *ebiten.Shader
	stretch                                        map[bool]*ebiten.Shader // by whether it is rich
}

// compiler keeps the errors of all that it compiles.
type compiler struct{ err error }

func compileShaders() (shaders, error) {
	var c compiler
	s := shaders{
		groundDepth: c.bare("ground_depth", variant{}),
		coarseDepth: c.bare("coarse_depth", variant{}),
		fineDepth:   c.bare("fine_depth", variant{}),
		shadowMap:   c.bare("shadow_map", variant{}),
		sky:         c.varied("sky"),
		landscape:   c.varied("landscape"),
		water:       c.varied("water"),
		building:    c.varied("building"),
		objects:     c.varied("objects"),
		art:         map[variant]*artShaders{},
		gloom:       c.plain("gloom"),
		wireframe:   c.bare("wireframe", variant{}),
		glows:       c.bare("glows", variant{}),
		floors:      c.plain("floors"),
		patches:     c.plain("patches"),
		ghost:       c.plain("ghost"),
		smooth:      c.bare("smooth", variant{}),
		copy:        c.bare("copy", variant{}),
		stretch:     map[bool]*ebiten.Shader{false: c.bare("stretch", variant{}), true: c.bare("stretch", variant{rich: true})},
	}
	return s, c.err
}

// bare compiles a shader that has none of the variables, which the engine would otherwise copy for each piece of a batch.
func (c *compiler) bare(name string, v variant) *ebiten.Shader { return c.join(v, "depth", name) }

func (c *compiler) plain(name string) *ebiten.Shader {
	return c.join(variant{}, "depth", "common", name)
}

func (c *compiler) varied(name string) varied {
	all := varied{}
	for _, v := range [...]variant{{}, {rich: true}, {dark: true}, {rich: true, dark: true}} {
		all[v] = c.join(v, "depth", "common", name)
	}
	return all
}

// join compiles some files as one.
func (c *compiler) join(v variant, names ...string) *ebiten.Shader {
	var source []byte
	for _, name := range names {
		part, err := shaderFiles.ReadFile("shaders/" + name + ".kage")
		c.err = errors.Join(c.err, err)
		source = append(source, part...)
	}
	shader, err := ebiten.NewShader(fmt.Appendf(source, "\nconst rich, dark, lamps = %t, %t, %d\n", v.rich, v.dark, v.lamps()))
	if err != nil {
		c.err = errors.Join(c.err, fmt.Errorf("shader %s: %w", names[len(names)-1], err))
	}
	return shader
}
