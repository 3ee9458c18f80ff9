package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	_ "net/http/pprof" // on the default mux, which only the metrics address serves
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Watch is the flags by which an operator sees into a server.
type Watch struct {
	MetricsListen string     `placeholder:"ADDR" help:"Serve /metrics and /debug/pprof/ here. Keep it private."`
	LogFormat     string     `default:"text" enum:"text,json" placeholder:"NAME" help:"text or json (default: ${default})."`
	LogLevel      slog.Level `default:"info" placeholder:"NAME" help:"info, warn or error (default: ${default})."`
}

// Start sets up the default log, and serves metrics for as long as the program runs.
func (w Watch) Start(ctx context.Context) (prometheus.Registerer, error) {
	options := &slog.HandlerOptions{Level: w.LogLevel}
	if w.LogFormat == "json" {
		slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, options)))
	} else {
		slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, options)))
	}
	if w.MetricsListen == "" {
		return nil, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", w.MetricsListen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another HOST:PORT with --metrics-listen", err)
	}
	fmt.Printf("Metrics are at http://%s/metrics\n", listener.Addr())
	http.Handle("GET /metrics", promhttp.Handler())
	go func() {
		server := &http.Server{ReadHeaderTimeout: 10 * time.Second}
		err := server.Serve(listener)
		slog.Error("metrics are no longer served", "error", err)
	}()
	return prometheus.DefaultRegisterer, nil
}
