package loginserver

import (
	"cmp"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"ridgeline/shared/loginapi"
)

// meters are a server's metrics, which docs/monitoring.md lists.
type meters struct {
	logins    *prometheus.CounterVec
	requests  *prometheus.HistogramVec
	forwarded prometheus.Gauge
}

func newMeters(c Config) meters {
	add := promauto.With(c.Metrics)
	m := meters{
		logins: add.NewCounterVec(prometheus.CounterOpts{
			Name: "ridgeline_logins_total",
			Help: "Logins: ok, or the code of the refusal.",
		}, []string{"outcome"}),
		requests: add.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "ridgeline_request_seconds",
			Help:    "The login server's answers: ok, or the code of the refusal.",
			Buckets: []float64{0.002, 0.01, 0.05, 0.25, 1, 5},
		}, []string{"route", "outcome"}),
		forwarded: add.NewGauge(prometheus.GaugeOpts{
			Name: "ridgeline_forwarded_connections",
			Help: "Players' connections that the login server is passing on to game servers.",
		}),
	}
	outcomes := []string{"ok", loginapi.CodeWrongLogin, loginapi.CodeThrottled, loginapi.CodeBanned, loginapi.CodeUnavailable}
	for _, outcome := range outcomes {
		m.logins.WithLabelValues(outcome) // a rate misses the first event of a new series
	}
	return m
}

func (m meters) answered(route string, began time.Time, err error) {
	outcome := "ok"
	if err != nil {
		outcome = cmp.Or(loginapi.CodeOf(err), loginapi.CodeUnavailable)
	}
	m.requests.WithLabelValues(route, outcome).Observe(time.Since(began).Seconds())
	if route == logInRoute {
		m.logins.WithLabelValues(outcome).Inc()
	}
}
