package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// component is how one number is stored.
type component struct {
	bytes int
	one   float32 // what stands for 1 if it is normalized
	read  func([]byte) float32
}

// components are by their codes. An index as large as any limit here is exact in a float32.
var components = map[int]component{
	5120: {1, math.MaxInt8, func(b []byte) float32 { return float32(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float32 { return float32(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float32 { return float32(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float32 { return float32(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 1, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
}

// widths are how many numbers an element of each type has. Nothing that is read may be a MAT2 or a MAT3, which have padding.
var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// maxStride is the specification's.
const maxStride = 252

// accessor returns all of one's numbers, and how many each element has. It must be of one of some types.
func (r *reader) accessor(index int, types ...string) (numbers []float32, width int, err error) {
	a, err := entry(r.Accessors, "accessor", index)
	if err != nil {
		return nil, 0, err
	}
	if !slices.Contains(types, a.Type) {
		return nil, 0, fmt.Errorf("accessor %d is %.10q, where %s is needed", index, a.Type, types[0])
	}
	numbers, err = once(r.accessors, r.Accessors, "accessor", index, r.readAccessor)
	return numbers, widths[a.Type], err
}

func (r *reader) readAccessor(a *accessorJSON) (numbers []float32, err error) {
	width := widths[a.Type]
	if a.Count < 1 {
		return nil, errors.New("it is empty")
	}
	if err := spend(&r.numbers, min(a.Count, maxNumbers+1)*width, maxNumbers, "numbers"); err != nil {
		return nil, err
	}
	if a.BufferView == nil {
		numbers = make([]float32, a.Count*width)
	} else {
		numbers, err = r.elements(*a.BufferView, a.ByteOffset, a.ComponentType, a.Count, width)
	}
	if err == nil && a.Sparse != nil {
		err = r.applySparse(a, numbers)
	}
	if err != nil {
		return nil, err
	}

	one := max(components[a.ComponentType].one, 1)
	for i, n := range numbers {
		if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
			return nil, errors.New("it holds a number that is not finite")
		}
		if a.Normalized {
			numbers[i] = max(n/one, -1)
		}
	}
	return numbers, nil
}

func (r *reader) elements(view, offset, componentType, count, width int) ([]float32, error) {
	c, known := components[componentType]
	if !known {
		return nil, fmt.Errorf("there is no component type %d", componentType)
	}
	data, stride, err := r.view(view, offset)
	if err != nil {
		return nil, err
	}
	size := width * c.bytes
	if stride == 0 {
		stride = size
	}
	if stride < size || stride > maxStride {
		return nil, fmt.Errorf("its elements of %d bytes cannot be %d apart", size, stride)
	}
	if size > len(data) || count-1 > (len(data)-size)/stride {
		return nil, fmt.Errorf("its %d elements do not fit in buffer view %d", count, view)
	}
	numbers := make([]float32, 0, count*width)
	for element := range count {
		for n := range width {
			numbers = append(numbers, c.read(data[element*stride+n*c.bytes:]))
		}
	}
	return numbers, nil
}

// applySparse replaces the elements that a sparse accessor lists.
func (r *reader) applySparse(a *accessorJSON, numbers []float32) error {
	s := a.Sparse
	width := widths[a.Type]
	if s.Count < 1 || s.Count > a.Count {
		return fmt.Errorf("it replaces %d of its %d elements", s.Count, a.Count)
	}
	places, err := r.elements(s.Indices.BufferView, s.Indices.ByteOffset, s.Indices.ComponentType, s.Count, 1)
	if err != nil {
		return err
	}
	values, err := r.elements(s.Values.BufferView, s.Values.ByteOffset, a.ComponentType, s.Count, width)
	if err != nil {
		return err
	}
	for i, place := range places {
		if !isIndex(place, a.Count) {
			return fmt.Errorf("it replaces element %g of %d", place, a.Count)
		}
		copy(numbers[int(place)*width:], values[i*width:][:width])
	}
	return nil
}

func isIndex(n float32, count int) bool { return n >= 0 && float64(n) < float64(count) }
