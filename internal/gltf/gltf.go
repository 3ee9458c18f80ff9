// Package gltf reads glTF 2.0 models: their triangles, base colours, skins and animations. A file may be a stranger's, so
// every index in what Read returns leads somewhere, and every number is finite.
package gltf

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Limits. docs/art.md lists them.
const (
	maxBytes = 128 << 20 // of a file, with those that it names
	// maxEntries bounds the members of all the JSON's lists and objects, each of which takes memory however short it is.
	maxEntries    = 1_000_000
	maxNodes      = 10_000
	maxTriangles  = 200_000
	maxVertices   = 3 * maxTriangles
	maxPrimitives = 20_000
	maxNumbers    = 30_000_000 // in all the accessors that are read
	maxImageSide  = 4096
	maxPixels     = 4 * maxImageSide * maxImageSide // of all base colour images
)

// File is a model. It has y up, and faces +z.
type File struct {
	Nodes      []*Node // each after its parent
	Animations []Animation
	// Triangles counts those of the scene, and Joints the nodes that skins name.
	Triangles, Joints int
	// Ignored has a phrase for each sort of thing in the file that would show, and is not read.
	Ignored []string
}

// reader holds what has been read of a file so far, so that nothing is read twice.
type reader struct {
	document
	file   File
	folder fs.FS
	binary []byte // a .glb's own buffer

	// These are by their indices in the file.
	buffers   map[int][]byte
	accessors map[int][]float32
	materials map[int]*Material
	images    map[int]*Image
	meshes    map[int][]*Primitive
	skins     map[int]*Skin
	nodes     []*Node

	// These count towards the limits.
	bytes, numbers, pixels, vertices, primitives int
}

// Read reads a .glb or a .gltf file from a folder, which also has any files that it names.
func Read(folder fs.FS, name string) (*File, error) {
	r := &reader{
		folder:    folder,
		buffers:   map[int][]byte{},
		accessors: map[int][]float32{},
		materials: map[int]*Material{},
		images:    map[int]*Image{},
		meshes:    map[int][]*Primitive{},
		skins:     map[int]*Skin{},
	}
	whole, err := r.readFile(name)
	if err != nil {
		return nil, err
	}
	if err := r.parse(whole); err != nil {
		return nil, err
	}
	for _, step := range []func() error{r.checkRequirements, r.readNodes, r.readScene, r.readAnimations} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &r.file, nil
}

// isHarmless reports whether a file that requires an extension is still drawn as the manual says. Blender requires the first of
// these for a material with a Mapping node, and the second for a scene with lamps, which are passed over.
func isHarmless(extension string) bool {
	return extension == "KHR_texture_transform" || extension == "KHR_lights_punctual"
}

func (r *reader) checkRequirements() error {
	r.ExtensionsRequired = slices.DeleteFunc(r.ExtensionsRequired, isHarmless)
	version := r.Asset.Version
	switch {
	case version == "":
		return errors.New("it is not a glTF file, since it gives no version")
	case !strings.HasPrefix(version, "2."):
		return fmt.Errorf("it is glTF %.10q; export it as glTF 2.0", version)
	case r.Asset.MinVersion != "" && r.Asset.MinVersion != "2.0":
		return fmt.Errorf("it needs a reader of glTF %.10q; export it as glTF 2.0", r.Asset.MinVersion)
	case len(r.ExtensionsRequired) == 0:
		return nil
	}
	const mostNamed = 8
	var names []string
	for _, name := range r.ExtensionsRequired[:min(len(r.ExtensionsRequired), mostNamed)] {
		names = append(names, fmt.Sprintf("%.60q", name))
	}
	remedy := "export it without"
	if slices.Contains(r.ExtensionsRequired, "KHR_draco_mesh_compression") {
		remedy = "export it with Draco compression off"
	}
	return fmt.Errorf("it requires the extension %s, which is not supported; %s", strings.Join(names, " and "), remedy)
}

func (r *reader) ignore(what string) {
	if !slices.Contains(r.file.Ignored, what) {
		r.file.Ignored = append(r.file.Ignored, what)
	}
}

// entry returns a member of one of the file's lists.
func entry[T any](list []T, what string, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d", what, index)
	}
	return &list[index], nil
}

// once returns what read makes of a member of one of the file's lists, which it keeps. An error says which member it is about.
func once[T, R any](kept map[int]R, list []T, what string, index int, read func(*T) (R, error)) (R, error) {
	result, ok := kept[index]
	if ok {
		return result, nil
	}
	given, err := entry(list, what, index)
	if err != nil {
		return result, err
	}
	result, err = read(given)
	if err != nil {
		return result, fmt.Errorf("%s %d: %w", what, index, err)
	}
	kept[index] = result
	return result, nil
}

// spend counts towards a limit.
func spend(used *int, more, most int, what string) error {
	if more > most-*used {
		return fmt.Errorf("the model is over the limit of %d %s", most, what)
	}
	*used += more
	return nil
}
