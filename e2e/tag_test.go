package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// twoTeams is the settings of a world with two bases 25 m apart. More laser tag settings may follow it.
const twoTeams = `
[[team]]
name = 'A'
x = 40
z = 64
radius = 1

[[team]]
name = 'B'
x = 65
z = 64
radius = 1

[laser_tag]
protection_seconds = 0
`

// laggyGame starts a server that is a round trip away, give or take some jitter each way.
func (r *realm) laggyGame(file string, roundTrip, jitter time.Duration) int64 {
	listener := testenv.Listen(r.T)
	link := startRelay(r.T, listener.Addr().String(), roundTrip/2, jitter)
	server, _ := r.game(gameserver.Config{
		Name:      "a",
		World:     testenv.Load(r, world.Load, file),
		Listener:  listener,
		PublicURL: "ws://" + link.address,
	})
	return server
}

// track has a player keep aiming at the middle of the first other character, as it is drawn.
func (p *player) track(buttons func() movement.Buttons) {
	p.do(func() {
		p.steer = func() {
			if others := p.others(); len(others) > 0 {
				const eyeAboveMiddle = 0.65
				way := others[0].Feet.Sub(p.session.Self().Feet)
				yaw, pitch := movement.Towards(way.Sub(terrain.Vec3{Y: eyeAboveMiddle}))
				p.controls = movement.Input{Buttons: buttons(), Yaw: yaw, Pitch: pitch}
			}
		}
	})
}

func TestShotsAtWhereAMovingTargetIsDrawnHitWith250msOfPing(t *testing.T) {
	testenv.Long(t)
	r := startRealmAlone(t)
	file := testenv.WorldFile(t, 129, testenv.Flat, twoTeams+"damage = 0\nrecharge_ticks = 3")
	server := r.laggyGame(file, 250*time.Millisecond, 15*time.Millisecond)
	shooter := r.join("Alice", server)
	target := r.join("Bob", server)
	weave := func(seed uint64, also movement.Buttons) func() movement.Buttons {
		random := rand.New(rand.NewPCG(seed, 0))
		held := movement.Left
		return func() movement.Buttons {
			if random.IntN(40) == 0 {
				held ^= movement.Left | movement.Right
			}
			return held | also
		}
	}
	target.track(weave(1, 0))
	// The clocks settle, and the server learns where the shooter looks, which is where it sends the most updates.
	shooter.track(weave(3, 0))
	shooter.ticks(3 * movement.TickRate)
	shooter.track(weave(2, movement.Fire))
	shooter.until("100 shots are fired", func() bool { return shooter.session.Stats().Shots >= 100 })
	shooter.track(weave(2, 0))
	shooter.ticks(movement.TickRate)
	shooter.do(func() {
		stats := shooter.session.Stats()
		hits := shooter.cues[protocol.CueHit]
		t.Logf("%d of %d shots hit, with a round trip of %v", hits, stats.Shots, stats.RoundTrip)
		if 100*hits < 95*stats.Shots {
			t.Error("fewer than 95% of the shots hit")
		}
	})
}

func TestAnElevatorRideAndItsDoorsArePredictedOverALaggyLink(t *testing.T) {
	testenv.Long(t)
	r := startRealm(t)
	file := testenv.WorldFile(t, 129, testenv.Flat, "[[building]]\nplan = 'hall'\nx = 64\nz = 64")
	server := r.laggyGame(file, 150*time.Millisecond, 5*time.Millisecond)
	c := r.account("Alice")
	testenv.Exec(t, r.db, fmt.Sprintf("INSERT INTO positions VALUES (%d, 'Test', 58, 0.2, 64.5, 0)", c.CharacterID))
	alice := r.join("Alice", server)
	south := func(buttons movement.Buttons) { alice.hold(movement.Input{Buttons: buttons, Yaw: -1 << 15}) }
	south(movement.Use)
	alice.ticks(20)
	south(movement.Forward)
	alice.ticks(20)
	south(movement.Storey(3))
	var worst float32
	alice.until("she is at the top", func() bool {
		machines, now := alice.session.Machines()
		elevator := alice.session.World().Site.Lifts[0]
		above := alice.session.Self().Feet.Y - elevator.Low.Y - machines.Cars[0].Height(now.Cars)
		worst = max(worst, above, -above)
		return alice.report.Feet.Y == 0.125+3*3.25
	})
	alice.ticks(15)
	south(movement.Back)
	alice.until("she is out", func() bool { return alice.report.Feet.Z < 64 })
	alice.do(func() {
		if off := alice.session.Stats().LargestCorrection; worst > 0.01 || off > 0.01 {
			t.Errorf("she was drawn %g m off the car's floor, and corrected by %g m", worst, off)
		}
	})
}

func TestWhatIsEarnedIsKeptAndRanked(t *testing.T) {
	r := startRealm(t)
	w := testenv.Load(t, world.Load, testenv.WorldFile(t, 129, testenv.Flat, twoTeams+"damage = 100\ntag_xp = 60"))
	first, stop := r.game(gameserver.Config{Name: "a", World: w})
	alice := r.join("Alice", first)
	bob := r.join("Bob", first)
	alice.track(func() movement.Buttons { return movement.Fire })
	bob.until("Bob is tagged", func() bool { return bob.session.Self().Out })
	alice.leave()
	bob.leave()
	stop()

	leaders, err := loginapi.Client{URL: r.LoginURL}.Leaderboard(t.Context())
	if err != nil || len(leaders) != 1 {
		t.Fatalf("the leaders are %+v, %v", leaders, err)
	}
	if leader := leaders[0]; leader.Name != "Alice" || leader.Level != 2 || leader.Stats["tags"] != 1 {
		t.Errorf("the leader is %+v", leader)
	}
	if outs := testenv.Query(t, r.db, "SELECT stats->>'outs' FROM characters WHERE name = 'Bob'"); outs != "1" {
		t.Errorf("Bob has been out %s times", outs)
	}
	second, _ := r.game(gameserver.Config{Name: "b", World: w})
	alice = r.join("Alice", second)
	alice.until("another server knows her experience", func() bool { return alice.session.Status().XP == 60 })
}

func TestLoadtestBotsFight(t *testing.T) {
	testenv.Long(t)
	data := t.TempDir()
	file := testenv.WorldFile(t, 81, testenv.Flat, twoTeams+"packs = [[52, 60], [52, 40]]")
	servers, _ := launch(t, "ridgelined", "up", data, file)
	loadtest := ridgelined(t, "loadtest", "--data-dir", data, "--bots", "30", "--duration", "8s", "--behaviour", "fight", "--json")
	output := expectSuccess(t, loadtest)
	var result loadResult
	testenv.Must(t, json.Unmarshal([]byte(output), &result))
	if result.Tags == 0 || result.Hits <= result.Tags || result.Shots <= result.Hits || result.Bots != 30 {
		t.Errorf("got %+v", result)
	}
	interrupt(t, servers)
}
