package gameserver

import (
	"cmp"
	"errors"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/leases"
	"ridgeline/gameserver/internal/sim"
	"ridgeline/shared/protocol"
)

// stallTime is how long without a tick means that none is coming.
const stallTime = 10 * time.Second

// meters are a server's metrics, which docs/monitoring.md lists. Only joined, stalled and ticked may be
// used from outside the tick.
type meters struct {
	registerer                    prometheus.Registerer
	handovers                     *prometheus.CounterVec
	ghosts, tiles                 prometheus.Gauge
	ticks                         prometheus.Histogram
	phases, joins                 *prometheus.CounterVec
	bytes, sent, deferred, hidden prometheus.Counter
	load, shedding                prometheus.Gauge
	began                         atomic.Pointer[time.Time]
	ticked                        atomic.Bool
	lapped                        time.Time
}

func newMeters(c Config, keeper *leases.Keeper) *meters {
	registerer := registererFor(c)
	add := promauto.With(registerer)
	gauge := func(name, help string, value func() float64) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, value)
	}
	level := func(name, help string) prometheus.Gauge {
		return add.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counters := func(name, help, label string) *prometheus.CounterVec {
		return add.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	gauge("ridgeline_players", "People playing or joining.", func() float64 { return float64(keeper.Players()) })
	gauge("ridgeline_capacity", "The most people allowed.", func() float64 { return float64(c.Capacity) })
	gauge("ridgeline_save_lag_seconds", "Time since all that was queued for saving was last stored.", func() float64 {
		return keeper.SaveLag().Seconds()
	})
	characters := counters("ridgeline_characters_total",
		"For each snapshot, the characters sent, deferred for lack of budget, or in range but hidden.", "fate")
	m := &meters{
		registerer: registerer,
		handovers:  counters("ridgeline_handovers_total", "Characters handed out, taken in, or taken back unclaimed.", "outcome"),
		ghosts:     level("ridgeline_ghosts", "Characters of the realm's other servers that this one follows."),
		tiles:      level("ridgeline_tiles", "Tiles of the realm that this server owns."),
		ticks: add.NewHistogram(prometheus.HistogramOpts{
			Name:    "ridgeline_tick_seconds",
			Help:    "The work of a tick, which has 50 ms.",
			Buckets: []float64{0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.25, 1},
		}),
		phases:   counters("ridgeline_tick_phase_seconds_total", "The work of ticks, by phase.", "phase"),
		joins:    counters("ridgeline_joins_total", "Handshakes: ok, lost, or the code of the refusal.", "outcome"),
		bytes:    add.NewCounter(prometheus.CounterOpts{Name: "ridgeline_sent_bytes_total", Help: "Snapshots sent, without framing."}),
		load:     level("ridgeline_load", "The share of a tick that its work has lately taken."),
		shedding: level("ridgeline_shedding", "0 for full service; 1 and 2 for fewer updates; 3 and 4 when newcomers are turned away."),
		sent:     characters.WithLabelValues("sent"),
		deferred: characters.WithLabelValues("deferred"),
		hidden:   characters.WithLabelValues("hidden"),
	}
	m.countRealm(sim.RealmTally{}) // so that its counters are there from the start
	m.beginTick()
	return m
}

func (m *meters) beginTick() {
	m.lapped = time.Now()
	m.began.Store(new(m.lapped))
}

func (m *meters) lap(phase string) {
	now := time.Now()
	m.phases.WithLabelValues(phase).Add(now.Sub(m.lapped).Seconds())
	m.lapped = now
}

func (m *meters) endTick(told interest.Tally) {
	m.ticks.Observe(time.Since(*m.began.Load()).Seconds())
	m.ticked.Store(true)
	m.bytes.Add(float64(told.Bytes))
	m.sent.Add(float64(told.Sent))
	m.deferred.Add(float64(told.Deferred))
	m.hidden.Add(float64(told.Hidden))
}

func (m *meters) countRealm(tally sim.RealmTally) {
	m.ghosts.Set(float64(tally.Ghosts))
	m.tiles.Set(float64(tally.Tiles))
	m.handovers.WithLabelValues("out").Add(float64(tally.Out))
	m.handovers.WithLabelValues("in").Add(float64(tally.In))
	m.handovers.WithLabelValues("taken_back").Add(float64(tally.TakenBack))
}

func (m *meters) stalled() bool { return time.Since(*m.began.Load()) > stallTime }

func (m *meters) joined(err error) {
	outcome := "ok"
	if err != nil {
		why, _ := errors.AsType[protocol.Goodbye](err)
		outcome = cmp.Or(why.Code, "lost")
	}
	m.joins.WithLabelValues(outcome).Inc()
}
