package bus

import "github.com/prometheus/client_golang/prometheus"

type meters struct {
	connected      prometheus.Gauge
	messagesIn     prometheus.Counter
	messagesOut    prometheus.Counter
	bytesIn        prometheus.Counter
	bytesOut       prometheus.Counter
	droppedOffline prometheus.Counter
	droppedOutbox  prometheus.Counter
	droppedInbox   prometheus.Counter
	droppedRefused prometheus.Counter
}

func newMeters(registry prometheus.Registerer) (*meters, error) {
	counters := func(name, help, label string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	connected := prometheus.NewGauge(prometheus.GaugeOpts{Name: "ridgeline_bus_connected", Help: "1 while the bus answers."})
	messages := counters("ridgeline_bus_messages_total", "Messages to and from other servers of the realm.", "direction")
	bytes := counters("ridgeline_bus_bytes_total", "Bytes in those messages.", "direction")
	dropped := counters("ridgeline_bus_dropped_total", "Messages that this server had to drop.", "reason")
	if registry != nil {
		for _, collector := range []prometheus.Collector{connected, messages, bytes, dropped} {
			if err := registry.Register(collector); err != nil {
				return nil, err
			}
		}
	}
	return &meters{
		connected:      connected,
		messagesIn:     messages.WithLabelValues("in"),
		messagesOut:    messages.WithLabelValues("out"),
		bytesIn:        bytes.WithLabelValues("in"),
		bytesOut:       bytes.WithLabelValues("out"),
		droppedOffline: dropped.WithLabelValues("offline"),
		droppedOutbox:  dropped.WithLabelValues("outbox_full"),
		droppedInbox:   dropped.WithLabelValues("inbox_full"),
		droppedRefused: dropped.WithLabelValues("refused"),
	}, nil
}
