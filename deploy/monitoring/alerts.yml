# Prometheus rules. docs/monitoring.md says what to do about each.
groups:
  - name: ridgeline
    rules:
      - alert: RidgelineNoGameServer
        expr: absent(ridgeline_players)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: No game server is being scraped.}
      - alert: RidgelineSavesWaiting
        expr: ridgeline_save_lag_seconds > 30
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.server }} cannot save. Do not restart it: what it holds would be lost."}
      - alert: RidgelineTicksLate
        expr: rate(ridgeline_tick_seconds_count[2m]) < 19
        for: 3m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.server }} runs at {{ $value | humanize }} ticks a second, not 20."}
      - alert: RidgelineTicksNearlyFull
        expr: histogram_quantile(0.95, rate(ridgeline_tick_seconds_bucket[5m])) > 0.04
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.server }} uses over 40 of a tick's 50 ms."}
      - alert: RidgelineBusy
        expr: ridgeline_shedding >= 3
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.server }} has no time for more players, and is turning them away."}
      - alert: RidgelineNearlyFull
        expr: sum(ridgeline_players) / sum(ridgeline_capacity) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "The game servers are {{ $value | humanizePercentage }} full."}
      - alert: RidgelineBusDown
        expr: ridgeline_bus_connected == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.server }} has no bus, so its players meet nobody on other servers."}
      - alert: RidgelineBusDropping
        expr: sum by (server) (rate(ridgeline_bus_dropped_total{reason!="offline"}[2m])) > 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.server }} drops {{ $value | humanize }} messages of the bus a second."}
      - alert: RidgelineHandOversFailing
        expr: sum(rate(ridgeline_handovers_total{outcome="taken_back"}[5m])) / sum(rate(ridgeline_handovers_total{outcome=~"out|taken_back"}[5m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanizePercentage }} of hand-overs are taken back."}
      - alert: RidgelineLoginServerFailing
        expr: sum(rate(ridgeline_request_seconds_count{outcome=~"unavailable|internal_error"}[2m])) / sum(rate(ridgeline_request_seconds_count[2m])) > 0.05
        for: 3m
        labels: {severity: critical}
        annotations: {summary: "{{ $value | humanizePercentage }} of requests find the database down or the login servers too busy."}
      - alert: RidgelinePasswordGuessing
        expr: sum(rate(ridgeline_logins_total{outcome=~"wrong_login|throttled"}[10m])) > 5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value | humanize }} logins a second are failing."}
