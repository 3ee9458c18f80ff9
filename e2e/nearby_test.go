package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestTheLoginScreenOffersALoginServerOnItsNetwork(t *testing.T) {
	testenv.Long(t)
	d := desktop{t, testenv.Display(t)}
	config := t.TempDir()
	network := testenv.NewNetwork(t)
	host := testenv.NewMachine(t)
	guest := testenv.NewMachine(t)
	host.Join(t, network, "10.1.0.1/24")
	guest.Join(t, network, "10.1.0.2/24")
	servers := host.Start(t, nil, testenv.Program(t, "ridgelined"), "up", "--listen", "0.0.0.0:7770", "--game-servers", "0")
	servers.Await(t, "is running")
	env := []string{d.display, "XDG_CONFIG_HOME=" + config, "RIDGELINE_NO_DISCOVER=0"}
	guest.Start(t, env, testenv.Program(t, "ridgeline"), "--quality", "low")
	d.focusWindow()
	testenv.Eventually(t, "the server's address is in use", func() bool {
		d.press("Escape", "shift+Tab", "End")    // the last row of the list
		d.press("Escape", "Tab", "Tab", "space") // "Stay logged in", which is stored under the address
		logins, _ := os.ReadFile(filepath.Join(config, "ridgeline", "logins.toml"))
		return strings.Contains(string(logins), "http://10.1.0.1:7770")
	})
}
