package loadtest

import (
	"bufio"
	"encoding/json"
	"io"
	"sync"

	"ridgeline/client/session"
)

// TraceLine is what one bot decoded from one snapshot.
type TraceLine struct {
	Tick    uint32     `json:"tick"`
	ID      int64      `json:"id"`
	Pos     [3]float32 `json:"pos"`
	Knows   []int64    `json:"knows"`
	Updated []int64    `json:"updated"`
}

// trace is safe for concurrent use.
type trace struct {
	mu      sync.Mutex
	out     *bufio.Writer
	encoder *json.Encoder
}

func newTrace(w io.Writer) *trace {
	out := bufio.NewWriterSize(w, 1<<20)
	return &trace{out: out, encoder: json.NewEncoder(out)}
}

func (t *trace) write(id int64, r *session.Report) {
	line := TraceLine{
		Tick:    r.Tick,
		ID:      id,
		Pos:     [3]float32{r.Feet.X, r.Feet.Y, r.Feet.Z},
		Knows:   orEmpty(r.Known),
		Updated: orEmpty(r.Updated),
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.encoder.Encode(line) // the buffer keeps the first error for flush
}

func (t *trace) flush() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.out.Flush()
}

// orEmpty keeps "null" out of the JSON.
func orEmpty(ids []int64) []int64 {
	if ids == nil {
		return []int64{}
	}
	return ids
}
