package art

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"ridgeline/internal/affine"
)

// format starts a packed model, once that is inflated. docs/protocol.md specifies the rest.
const format = "RLM1"

// maxInflatedBytes is more than any model within the other limits takes.
const maxInflatedBytes = 48 << 20

// header is the part of a model that has a fixed size.
type header struct {
	Levels, Textures uint8
	Hand             Joint
	HasHand          bool
	Shades           [MaxTints]float32
}

type textureHeader struct {
	Sampling
	Width, Height uint16
}

type clipHeader struct{ Seconds, Metres float32 }

// Pack returns the model as the asset that clients fetch.
func (m *Model) Pack() []byte {
	out := []byte(format)
	put(&out, header{uint8(len(m.Levels)), uint8(len(m.Textures)), m.Hand, m.HasHand, m.Shades})
	putList(&out, m.Bones)
	putList(&out, m.Joints)
	for _, c := range m.Clips {
		put(&out, clipHeader{c.Seconds, c.Metres})
		putList(&out, c.Steps)
		putList(&out, c.Keys)
	}
	for _, l := range m.Levels {
		putList(&out, l.Points)
		put(&out, uint8(len(l.Parts)))
		for _, p := range l.Parts {
			put(&out, p.Surface)
			putList(&out, p.Vertices)
			putList(&out, p.Indices)
		}
	}
	for _, t := range m.Textures {
		put(&out, textureHeader{t.Sampling, uint16(t.Pixels.Rect.Dx()), uint16(t.Pixels.Rect.Dy())})
		out = append(out, t.Pixels.Pix[:4]...)
		for i, value := range t.Pixels.Pix[4:] { // the change from the last pixel packs smaller
			out = append(out, value-t.Pixels.Pix[i])
		}
	}

	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(out) // a buffer takes anything
	_ = w.Close()
	return packed.Bytes()
}

func put[T any](out *[]byte, value T) {
	*out, _ = binary.Append(*out, binary.BigEndian, value) // fails only for a type with no fixed size
}

func putList[T any](out *[]byte, list []T) {
	put(out, uint32(len(list)))
	put(out, list)
}

// Unpack is the reverse of [Model.Pack]. It takes any bytes, and what it returns has been checked.
func Unpack(packed []byte) (*Model, error) {
	inflater, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("the model is not compressed: %w", err)
	}
	inflated, err := io.ReadAll(io.LimitReader(inflater, maxInflatedBytes))
	if err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	return decode(inflated)
}

func decode(inflated []byte) (*Model, error) {
	rest, ours := bytes.CutPrefix(inflated, []byte(format))
	if !ours {
		return nil, errors.New("the model is in a format that this client does not know")
	}
	in := &input{rest: rest}
	h := take[header](in)
	m := &Model{Hand: h.Hand, HasHand: h.HasHand, Shades: h.Shades}
	m.Bones = takeList[Bone](in, MaxBones)
	m.Joints = takeList[Joint](in, MaxJoints)
	for state := range m.Clips {
		c := take[clipHeader](in)
		m.Clips[state] = Clip{Seconds: c.Seconds, Metres: c.Metres}
		m.Clips[state].Steps = takeList[Steps](in, MaxBones)
		m.Clips[state].Keys = takeList[affine.TRS](in, MaxKeys)
	}
	for range h.Levels {
		m.Levels = append(m.Levels, in.level())
	}
	for range h.Textures {
		m.Textures = append(m.Textures, in.texture())
	}
	if in.failed {
		return nil, errors.New("the model is cut short, or over a limit")
	}
	if err := m.Check(); err != nil {
		return nil, err
	}
	return m, nil
}

// input gives only zeros once something is cut short or too long. It never makes a list longer than the bytes that are left.
type input struct {
	rest   []byte
	failed bool
}

func (in *input) bytes(n int) []byte {
	if in.failed || n > len(in.rest) {
		in.failed = true
		return nil
	}
	taken := in.rest[:n]
	in.rest = in.rest[n:]
	return taken
}

func take[T any](in *input) (value T) {
	_, _ = binary.Decode(in.bytes(binary.Size(value)), binary.BigEndian, &value) // bytes has noted a failure
	return value
}

func takeList[T any](in *input, most uint32) []T {
	count := take[uint32](in)
	in.failed = in.failed || count > most
	encoded := in.bytes(int(min(count, most)) * binary.Size(new(T)))
	if len(encoded) == 0 {
		return nil
	}
	list := make([]T, count)
	_, _ = binary.Decode(encoded, binary.BigEndian, list) // there are enough bytes
	return list
}

func (in *input) level() (l Level) {
	l.Points = takeList[Point](in, 3*MaxTriangles)
	for range take[uint8](in) {
		p := Part{Surface: take[Surface](in)}
		p.Vertices = takeList[Vertex](in, 3*MaxTriangles)
		p.Indices = takeList[uint16](in, 3*MaxTriangles)
		l.Parts = append(l.Parts, p)
	}
	return l
}

func (in *input) texture() Texture {
	h := take[textureHeader](in)
	in.failed = in.failed || max(h.Width, h.Height) > MaxTextureSide
	width := int(min(h.Width, MaxTextureSide))
	height := int(min(h.Height, MaxTextureSide))
	pixels := bytes.Clone(in.bytes(4 * width * height))
	for i := 4; i < len(pixels); i++ {
		pixels[i] += pixels[i-4]
	}
	return Texture{h.Sampling, &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}}
}
