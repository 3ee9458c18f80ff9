package main

import (
	"os"
	"testing"

	"ridgeline/internal/testenv"
)

// Colyseus is left out, since installing it needs the network.
func TestRidgelineIsMeasuredUnderTLSAloneAndAsARealm(t *testing.T) {
	testenv.Long(t)
	t.Chdir(testenv.Root())
	folder, err := makeFolder()
	testenv.Must(t, err)
	defer os.RemoveAll(folder)
	o := options{Players: 20, Seconds: 2, World: "bench/world.toml", TLS: true, Realm: 2}
	contenders, err := o.prepare(t.Context(), folder)
	testenv.Must(t, err)

	for i, c := range contenders {
		r, err := o.measure(t.Context(), c, folder)
		testenv.Must(t, err)
		measured := r.CPUUsPerPlayerTick > 0 && r.EmptyKB > 0 && r.report.BytesPerClientS > 0
		if !measured || r.report.Bots != o.Players || len(r.Spread) != i*o.Realm {
			t.Errorf("got %+v", r)
		}
	}
}
