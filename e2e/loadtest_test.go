package e2e

// loadResult is what `ridgelined loadtest --json` prints, as a script would read it.
type loadResult struct {
	Bots           int     `json:"bots"`
	Disconnects    int     `json:"disconnects"`
	TickHz         float64 `json:"tick_hz"`
	BytesPerUpdate float64 `json:"bytes_per_update"`
	KnownMean      float64 `json:"known_mean"`
	InputAckP99Ms  float64 `json:"input_ack_p99_ms"`
	Shots          int     `json:"shots"`
	Hits           int     `json:"hits"`
	Tags           int     `json:"tags"`
}

// traceLine is a line of `ridgelined loadtest --trace`.
type traceLine struct {
	Tick    uint32     `json:"tick"`
	ID      int64      `json:"id"`
	Pos     [3]float32 `json:"pos"`
	Knows   []int64    `json:"knows"`
	Updated []int64    `json:"updated"`
}
