package gameserver

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
)

// registererFor labels a server's metrics with its name. They replace those of an earlier server of that name, so that a
// program can start one again with the same registry.
func registererFor(c Config) prometheus.Registerer {
	if c.Metrics == nil {
		return nil
	}
	return prometheus.WrapRegistererWith(prometheus.Labels{"server": c.Name}, replacer{c.Metrics})
}

type replacer struct{ prometheus.Registerer }

func (r replacer) Register(c prometheus.Collector) error {
	err := r.Registerer.Register(c)
	if _, taken := errors.AsType[prometheus.AlreadyRegisteredError](err); !taken {
		return err
	}
	r.Unregister(c) // which goes by names and labels, and so removes the earlier one
	return r.Registerer.Register(c)
}
