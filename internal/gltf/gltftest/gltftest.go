// Package gltftest builds small glTF files, for tests.
package gltftest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"ridgeline/internal/gltf"
)

// Builder gathers a file's one buffer. The rest of its JSON is given as text, without the outer braces.
type Builder struct {
	Buffer           []byte
	views, accessors []string
}

// Number is what an accessor can hold.
type Number interface {
	int8 | uint8 | int16 | uint16 | uint32 | float32
}

// Bytes returns some numbers as a buffer holds them.
func Bytes[T Number](numbers ...T) []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, numbers) // they have a fixed size
	return encoded
}

// View adds a buffer view, whose stride may be 0, and returns its index.
func (b *Builder) View(data []byte, stride int) int {
	b.views = append(b.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d,"byteStride":%d}`, len(b.Buffer), len(data), stride))
	b.Buffer = append(b.Buffer, data...)
	b.Buffer = append(b.Buffer, make([]byte, -len(b.Buffer)&3)...)
	return len(b.views) - 1
}

// Accessor adds one that is given as JSON, and returns its index.
func (b *Builder) Accessor(json string) int {
	b.accessors = append(b.accessors, "{"+json+"}")
	return len(b.accessors) - 1
}

// Add adds an accessor of some type, such as VEC3, with a view of its own. After the type may come " normalized".
func Add[T Number](b *Builder, kind string, numbers ...T) int {
	kind, normalized := strings.CutSuffix(kind, " normalized")
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	codes := map[string]int{"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
	code := codes[fmt.Sprintf("%T", T(0))]
	const json = `"bufferView":%d,"componentType":%d,"count":%d,"type":%q,"normalized":%t`
	return b.Accessor(fmt.Sprintf(json, b.View(Bytes(numbers...), 0), code, len(numbers)/width, kind, normalized))
}

// Floats is Add for the usual numbers.
func (b *Builder) Floats(kind string, numbers ...float32) int { return Add(b, kind, numbers...) }

// GLTF returns a .gltf file, whose buffer is at a URI. With "" that is left out.
func (b *Builder) GLTF(uri, rest string) []byte {
	if uri != "" {
		uri = fmt.Sprintf(`"uri":%q,`, uri)
	}
	const json = `{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":%d}],"bufferViews":[%s],"accessors":[%s],%s}`
	return fmt.Appendf(nil, json, uri, len(b.Buffer), strings.Join(b.views, ","), strings.Join(b.accessors, ","), rest)
}

// GLB returns a .glb file.
func (b *Builder) GLB(rest string) []byte {
	text := b.GLTF("", rest)
	text = append(text, "   "[:-len(text)&3]...)
	const headerBytes = 12 + 2*8
	return bytes.Join([][]byte{
		[]byte("glTF"), Bytes(2, uint32(headerBytes+len(text)+len(b.Buffer))),
		Bytes(uint32(len(text))), []byte("JSON"), text,
		Bytes(uint32(len(b.Buffer))), []byte("BIN\x00"), b.Buffer,
	}, nil)
}

// DataURI returns one that holds some data.
func DataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// Read reads a file that names no others.
func Read(file []byte) (*gltf.File, error) { return gltf.Read(fstest.MapFS{"m": {Data: file}}, "m") }

// MustRead is Read for a file that is sound.
func MustRead(t testing.TB, file []byte) *gltf.File {
	t.Helper()
	read, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

// PNG returns a picture, given row by row.
func PNG(width int, pixels ...color.NRGBA) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, c := range pixels {
		picture.SetNRGBA(i%width, i/width, c)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes anything
	return file.Bytes()
}

// Cube adds one that is 1 m a side and stands on the origin, and returns a primitive's JSON for it. Each face has all of a texture.
func (b *Builder) Cube() string {
	positions := b.Floats("VEC3", -.5, 0, -.5, .5, 0, -.5, -.5, 1, -.5, .5, 1, -.5, -.5, 0, .5, .5, 0, .5, -.5, 1, .5, .5, 1, .5)
	uvs := b.Floats("VEC2", 1, 1, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 0)
	indices := Add[uint8](b, "SCALAR",
		0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
		2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6)
	return fmt.Sprintf(`"attributes":{"POSITION":%d,"TEXCOORD_0":%d},"indices":%d`, positions, uvs, indices)
}

// WalkerStride is the metres that a Walker covers in one second of its animation Walk.
const WalkerStride = 1

// Walker returns a .glb of a figure that is 2 m tall. Its parts are Body, with the red texture of the material Cloth, Hat, FootL
// and FootR, and it has the bone Hand. Its animations are Idle, Walk, March (which is Walk, but moves along), Wave and Drop.
func Walker() []byte {
	var b Builder
	cube := b.Cube()
	quarters := b.Floats("SCALAR", 0, 0.25, 0.5, 0.75, 1)
	ends := b.Floats("SCALAR", 0, 1)
	channel := func(sampler, node int, path string) string {
		return fmt.Sprintf(`{"sampler":%d,"target":{"node":%d,"path":%q}}`, sampler, node, path)
	}
	sampler := func(times, values int) string { return fmt.Sprintf(`{"input":%d,"output":%d}`, times, values) }
	one := func(name string, node int, path string, values int) string {
		return fmt.Sprintf(`{"name":%q,"channels":[%s],"samplers":[%s]}`, name, channel(0, node, path), sampler(ends, values))
	}
	left := sampler(quarters, b.Floats("VEC3", .2, 0, .25, .2, 0, 0, .2, 0, -.25, .2, .2, 0, .2, 0, .25))
	right := sampler(quarters, b.Floats("VEC3", -.2, 0, -.25, -.2, .2, 0, -.2, 0, .25, -.2, 0, 0, -.2, 0, -.25))
	feet := channel(0, 3, "translation") + "," + channel(1, 4, "translation")
	along := sampler(ends, b.Floats("VEC3", 0, 0, 0, 0, 0, WalkerStride))
	animations := []string{
		one("Idle", 5, "translation", b.Floats("VEC3", -.6, 1, 0, -.6, 1, 0)),
		fmt.Sprintf(`{"name":"Walk","channels":[%s],"samplers":[%s,%s]}`, feet, left, right),
		fmt.Sprintf(`{"name":"March","channels":[%s,%s],"samplers":[%s,%s,%s]}`, feet, channel(2, 0, "translation"), left, right, along),
		one("Wave", 5, "translation", b.Floats("VEC3", -.6, 2, 0, -.6, 2, 0)),
		one("Drop", 0, "rotation", b.Floats("VEC4", 0, 0, 0, 1, -.7071, 0, 0, .7071)),
	}
	texture := b.View(PNG(1, color.NRGBA{R: 200, A: 255}), 0)
	return b.GLB(fmt.Sprintf(`
		"scenes":[{"nodes":[0]}],
		"nodes":[
			{"name":"Root","children":[1,2,3,4,5]},
			{"name":"Body","mesh":0,"translation":[0,0.6,0],"scale":[0.8,1,0.4]},
			{"name":"Hat","mesh":1,"translation":[0,1.6,0],"scale":[0.4,0.4,0.4]},
			{"name":"FootL","mesh":1,"translation":[0.2,0,0],"scale":[0.2,0.2,0.3]},
			{"name":"FootR","mesh":1,"translation":[-0.2,0,0],"scale":[0.2,0.2,0.3]},
			{"name":"Hand","translation":[-0.6,1,0]}],
		"meshes":[{"primitives":[{%s,"material":0}]},{"primitives":[{%[1]s}]}],
		"materials":[{"name":"Cloth","doubleSided":true,"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
		"textures":[{"source":0}],"images":[{"bufferView":%d}],"animations":[%s]`, cube, texture, strings.Join(animations, ",")))
}

// WAV returns a mono file of 16-bit samples.
func WAV(rate uint32, samples ...int16) []byte {
	data := Bytes(samples...)
	return bytes.Join([][]byte{
		[]byte("RIFF"), Bytes(uint32(36 + len(data))), []byte("WAVEfmt "), Bytes[uint32](16),
		Bytes[uint16](1, 1), Bytes(rate, 2*rate), Bytes[uint16](2, 16),
		[]byte("data"), Bytes(uint32(len(data))), data,
	}, nil)
}
