package lan

import (
	"testing"

	"ridgeline/internal/testenv"
)

func TestRealServersAreFoundUnlessToldNotToBeOrOnLoopback(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	host, player := pair(t)
	program := testenv.Program(t, "ridgelined")
	dir := t.TempDir()
	// The login servers share up's PostgreSQL, since they can reach none outside their machine.
	world := testenv.WorldFile(t, 65, testenv.Flat, "")
	host.Start(t, nil, program, "up", "--data-dir", dir, "--world", world, "--game-servers", "0", "--listen", "0.0.0.0:7000").
		Await(t, "Ridgeline is running")
	addresses := testenv.AddressesIn(t, dir)
	for _, flags := range [][]string{
		{"--listen", "0.0.0.0:7001"},
		{"--listen", "0.0.0.0:7002", "--no-announce"},
		{"--listen", "127.0.0.1:7003"},
	} {
		args := append([]string{"login", "--database-url", addresses.DatabaseURL}, flags...)
		host.Start(t, nil, program, args...).Await(t, "The login server is at")
	}

	found := []string{"http://10.1.0.1:7000", "http://10.1.0.1:7001"}
	expect(t, player, found...)
	expect(t, host, found...)
	for _, url := range found {
		runRole(t, player, "visit", url)
	}
}
