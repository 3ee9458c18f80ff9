package realm

import (
	"encoding/binary"

	"ridgeline/shared/loginapi"
)

type writer []byte

func (w *writer) numbers(values ...int64) {
	for _, value := range values {
		*w = binary.AppendUvarint(*w, uint64(value))
	}
}

func (w *writer) bytes(b []byte) {
	w.numbers(int64(len(b)))
	*w = append(*w, b...)
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// reader gives zeros once it has run out, and notes that.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) number() int64 {
	value, used := binary.Uvarint(r.rest)
	if used <= 0 {
		r.bad = true
		return 0
	}
	r.rest = r.rest[used:]
	return int64(value)
}

func (r *reader) tile() loginapi.Tile {
	x := r.number()
	return loginapi.Tile{X: int(x), Z: int(r.number())}
}

func (r *reader) fixed(size int) []byte {
	if size > len(r.rest) {
		r.bad = true
		return make([]byte, size)
	}
	taken := r.rest[:size:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) bytes() []byte {
	size := r.number()
	if size < 0 || size > int64(len(r.rest)) {
		r.bad = true
		return nil
	}
	return r.fixed(int(size))
}
