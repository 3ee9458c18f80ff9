package loadtest

import (
	"fmt"
	"math"
	"slices"
	"time"

	"ridgeline/client/session"
)

// Result is what the bots saw while they were measured.
type Result struct {
	Bots        int     `json:"bots"`        // connected at the end
	Disconnects int     `json:"disconnects"` // from the first join on
	Seconds     float64 `json:"seconds"`
	// TickHz is the server's ticks a second; SnapshotHz is how many of them reached
	// the average bot.
	TickHz     float64 `json:"tick_hz"`
	SnapshotHz float64 `json:"snapshot_hz"`
	// WebSocket framing is included.
	BytesPerClientS    float64 `json:"bytes_per_client_s"`
	MaxBytesPerClientS float64 `json:"max_bytes_per_client_s"`
	// BytesPerUpdate is the size of all records, leaving included, over the number
	// that enter or move a character.
	BytesPerUpdate     float64 `json:"bytes_per_update"`
	UpdatesPerClientS  float64 `json:"updates_per_client_s"`
	KnownMean          float64 `json:"known_mean"`
	InputAckP99Ms      float64 `json:"input_ack_p99_ms"`
	LargestCorrectionM float64 `json:"largest_correction_m"`
	*Fighting                  // nil unless they fought
}

func (r Result) String() string {
	var fighting string
	if f := r.Fighting; f != nil {
		fighting = fmt.Sprintf("Fighting      %d shots, %d hits, %d tags, %d packs taken\n", f.Shots, f.Hits, f.Tags, f.PacksTaken)
	}
	return fmt.Sprintf(`Bots          %d connected after %.1f s, %d disconnects
Ticks         %.1f a second, of which %.1f reached each bot
Traffic       %.0f bytes a second to each bot, %.0f to the busiest
Updates       %.0f a second to each bot, %.2f bytes each
Known         %.1f others on average
Input delay   %.0f ms from sending to acknowledgement (99th percentile)
Prediction    at most %.3f m off
`, r.Bots, r.Seconds, r.Disconnects, r.TickHz, r.SnapshotHz, r.BytesPerClientS, r.MaxBytesPerClientS,
		r.UpdatesPerClientS, r.BytesPerUpdate, r.KnownMean, r.InputAckP99Ms, r.LargestCorrectionM) + fighting
}

// tally is one bot's sums.
type tally struct {
	snapshots, ticks, bytes    int
	recordBits, updates, known int
	disconnects                int
	largestCorrection          float32
	fighting                   Fighting
	acksByMs                   []int32
}

func (t *tally) add(r *session.Report, lastTick uint32) {
	t.snapshots++
	if lastTick != 0 && r.Tick > lastTick {
		t.ticks += int(r.Tick - lastTick)
	}
	t.bytes += r.Bytes
	t.recordBits += r.RecordBits
	t.updates += len(r.Updated)
	t.known += len(r.Known)
	if r.AckDelay > 0 {
		ms := int(math.Ceil(min(r.AckDelay, time.Minute).Seconds() * 1000))
		t.acksByMs = atLeast(t.acksByMs, ms+1)
		t.acksByMs[ms]++
	}
}

func atLeast(counts []int32, n int) []int32 {
	return append(counts, make([]int32, max(n-len(counts), 0))...)
}

func summarise(bots []*bot, elapsed time.Duration) Result {
	r := Result{Seconds: round(elapsed.Seconds())}
	var sum tally
	var ticks []int
	var mostBytes int
	for _, b := range bots {
		b.mu.Lock()
		t := b.tally
		if b.session != nil && b.session.Reconnecting() == nil {
			r.Bots++
		}
		b.mu.Unlock()
		r.Disconnects += t.disconnects
		r.LargestCorrectionM = max(r.LargestCorrectionM, round(float64(t.largestCorrection)))
		ticks, mostBytes = append(ticks, t.ticks), max(mostBytes, t.bytes)
		if sum.fighting.add(t.fighting); b.fighter != nil {
			r.Fighting = &sum.fighting
		}
		sum.snapshots += t.snapshots
		sum.bytes += t.bytes
		sum.recordBits += t.recordBits
		sum.updates += t.updates
		sum.known += t.known
		sum.acksByMs = atLeast(sum.acksByMs, len(t.acksByMs))
		for ms, n := range t.acksByMs {
			sum.acksByMs[ms] += n
		}
	}
	slices.Sort(ticks)
	seconds := elapsed.Seconds()
	botSeconds := seconds * float64(len(bots))
	r.TickHz = ratio(ticks[len(ticks)/2], seconds)
	r.SnapshotHz = ratio(sum.snapshots, botSeconds)
	r.BytesPerClientS, r.MaxBytesPerClientS = ratio(sum.bytes, botSeconds), ratio(mostBytes, seconds)
	r.BytesPerUpdate = ratio(sum.recordBits, 8*float64(sum.updates))
	r.UpdatesPerClientS = ratio(sum.updates, botSeconds)
	r.KnownMean = ratio(sum.known, float64(sum.snapshots))
	r.InputAckP99Ms = float64(percentile99(sum.acksByMs))
	return r
}

func percentile99(counts []int32) int {
	total := 0
	for _, n := range counts {
		total += int(n)
	}
	slower := 0
	for value, n := range slices.Backward(counts) {
		if slower += int(n); 100*slower > total {
			return value
		}
	}
	return 0
}

func ratio(n int, per float64) float64 {
	if per == 0 {
		return 0
	}
	return round(float64(n) / per)
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }
