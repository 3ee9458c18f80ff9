package loadtest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"ridgeline/client/session"
)

// Result is what the bots saw while they were measured.
type Result struct {
	Bots        int     `json:"bots"`        // connected at the end
	Disconnects int     `json:"disconnects"` // from the first join on
	TurnedAway  int     `json:"turned_away"` // never got in, since the server was busy
	Seconds     float64 `json:"seconds"`
	// TickHz is the server's ticks a second; SnapshotHz is how many of them reached
	// the average bot.
	TickHz     float64 `json:"tick_hz"`
	SnapshotHz float64 `json:"snapshot_hz"`
	// WebSocket framing is included.
	BytesPerClientS    float64 `json:"bytes_per_client_s"`
	MaxBytesPerClientS float64 `json:"max_bytes_per_client_s"`
	// BytesPerUpdate is the size of all records, leaving included, over the number
	// that enter or move a character or a creature.
	BytesPerUpdate     float64 `json:"bytes_per_update"`
	UpdatesPerClientS  float64 `json:"updates_per_client_s"`
	KnownMean          float64 `json:"known_mean"`
	InputAckP99Ms      float64 `json:"input_ack_p99_ms"`
	LargestCorrectionM float64 `json:"largest_correction_m"`
	// Handovers counts the times that a bot passed from one server of a realm to another. HandoverCorrectionMaxM is the
	// largest correction within a second of one, from the first join on.
	Handovers              int     `json:"handovers"`
	HandoverCorrectionMaxM float64 `json:"handover_correction_max_m"`
	// Kept is how the names of the bots' accounts and characters start, if they were left in the database.
	Kept       string `json:"kept,omitempty"`
	*Fighting         // nil unless they fought
	*Gathering        // likewise
	*Trading          // likewise
}

func (r Result) String() string {
	var text strings.Builder
	line := func(label, figures string) { fmt.Fprintf(&text, "%-14s%s\n", label, figures) }
	line("Bots", fmt.Sprintf("%d connected after %.1f s, %d disconnects", r.Bots, r.Seconds, r.Disconnects))
	if r.TurnedAway > 0 {
		line("Turned away", fmt.Sprintf("%d, since the server was busy", r.TurnedAway))
	}
	line("Ticks", fmt.Sprintf("%.1f a second, of which %.1f reached each bot", r.TickHz, r.SnapshotHz))
	line("Traffic", fmt.Sprintf("%.0f bytes a second to each bot, %.0f to the busiest", r.BytesPerClientS, r.MaxBytesPerClientS))
	line("Updates", fmt.Sprintf("%.0f a second to each bot, %.2f bytes each", r.UpdatesPerClientS, r.BytesPerUpdate))
	line("Known", fmt.Sprintf("%.1f others on average", r.KnownMean))
	line("Input delay", fmt.Sprintf("%.0f ms from sending to acknowledgement (99th percentile)", r.InputAckP99Ms))
	line("Prediction", fmt.Sprintf("at most %.3f m off", r.LargestCorrectionM))
	if r.Handovers > 0 {
		line("Hand-overs", fmt.Sprintf("%d, with the prediction at most %.3f m off", r.Handovers, r.HandoverCorrectionMaxM))
	}
	if f := r.Fighting; f != nil {
		line("Fighting", fmt.Sprintf("%d shots, %d hits, %d tags, %d packs taken", f.Shots, f.Hits, f.Tags, f.PacksTaken))
	}
	if g := r.Gathering; g != nil {
		line("Gathering", fmt.Sprintf("%d gathered, %d crafted, %d built, %d blows", g.Gathered, g.Crafted, g.Built, g.Blows))
	}
	if t := r.Trading; t != nil {
		const figures = "%d trades, %d drops, %d piles picked up, %d moves to or from a chest"
		line("Trading", fmt.Sprintf(figures, t.Trades, t.Drops, t.PickUps, t.ChestMoves))
	}
	if r.Kept != "" {
		line("Kept", "the accounts whose names start with "+r.Kept)
	}
	return text.String()
}

// tally is one bot's sums.
type tally struct {
	snapshots          int
	ticks              int
	bytes              int
	recordBits         int
	updates            int
	known              int
	disconnects        int
	largestCorrection  float32
	handovers          int
	handoverCorrection float32
	fighting           Fighting
	work               work
	acksByMs           []int32 // how many inputs were acknowledged after each number of milliseconds
}

// merge adds another bot's tally.
func (t *tally) merge(other tally) {
	t.snapshots += other.snapshots
	t.bytes += other.bytes
	t.recordBits += other.recordBits
	t.updates += other.updates
	t.known += other.known
	t.disconnects += other.disconnects
	t.largestCorrection = max(t.largestCorrection, other.largestCorrection)
	t.handovers += other.handovers
	t.handoverCorrection = max(t.handoverCorrection, other.handoverCorrection)
	t.fighting.add(other.fighting)
	t.work.add(other.work, 1)
	t.acksByMs = atLeast(t.acksByMs, len(other.acksByMs))
	for ms, n := range other.acksByMs {
		t.acksByMs[ms] += n
	}
}

func (t *tally) add(r *session.Report, lastTick uint32) {
	t.snapshots++
	if lastTick != 0 && r.Tick > lastTick {
		t.ticks += int(r.Tick - lastTick)
	}
	t.bytes += r.Bytes
	t.recordBits += r.RecordBits
	t.updates += len(r.Updated) + r.CreatureUpdates
	t.known += len(r.Known)
	if r.AckDelay > 0 {
		ms := int(math.Ceil(min(r.AckDelay, time.Minute).Seconds() * 1000))
		t.acksByMs = atLeast(t.acksByMs, ms+1)
		t.acksByMs[ms]++
	}
}

// atLeast pads counts with zeros to a length of n.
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

		sum.merge(t)
		ticks = append(ticks, t.ticks)
		mostBytes = max(mostBytes, t.bytes)
		if b.fighter != nil {
			r.Fighting = &sum.fighting
		}
		switch b.worker.(type) {
		case *gatherer:
			r.Gathering = &sum.work.Gathering
		case *trader:
			r.Trading = &sum.work.Trading
		}
	}

	r.Disconnects = sum.disconnects
	r.LargestCorrectionM = round(float64(sum.largestCorrection))
	r.Handovers = sum.handovers
	r.HandoverCorrectionMaxM = round(float64(sum.handoverCorrection))
	slices.Sort(ticks)
	seconds := elapsed.Seconds()
	botSeconds := seconds * float64(len(bots))
	r.TickHz = ratio(ticks[len(ticks)/2], seconds)
	r.SnapshotHz = ratio(sum.snapshots, botSeconds)
	r.BytesPerClientS = ratio(sum.bytes, botSeconds)
	r.MaxBytesPerClientS = ratio(mostBytes, seconds)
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
		slower += int(n)
		if 100*slower > total {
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
