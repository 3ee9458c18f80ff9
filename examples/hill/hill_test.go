package main

import (
	"os"
	"path/filepath"
	"testing"

	"ridgeline/gameserver"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

func rehearse(t *testing.T, mode *hill) *gameserver.Rehearsal {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.toml")
	const field = `name = "Field"
		terrain = {seed = 1, size = 129, height_range = 1}
		team = [{name = "A", x = 20, z = 64}, {name = "B", x = 108, z = 64}]`
	if err := os.WriteFile(path, []byte(field), 0o600); err != nil {
		t.Fatal(err)
	}
	w, err := world.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	r := gameserver.Rehearse(w, mode, 1)
	t.Cleanup(r.Close)
	return r
}

func TestATeamAloneOnTheHillWinsAndANewRoundStarts(t *testing.T) {
	mode := &hill{goal: 5, computers: 1}
	r := rehearse(t, mode)
	r.Step(16 * movement.TickRate)
	match := mode.game.Match()
	player := mode.game.Players()[0]
	won := match.Over && match.Winner == 1 && mode.zone.Team == 1
	if !won || player.Status().Score != 5 || player.Status().XP != 5 {
		t.Fatalf("the match is %+v, and the player %+v", match, player.Status())
	}
	r.Step(resultsTicks)
	if match.Over || player.Status().Score != 0 {
		t.Errorf("after the results the match is %+v", match)
	}
}

func TestAContestedHillScoresForNobody(t *testing.T) {
	mode := &hill{goal: 5, computers: 2}
	rehearse(t, mode).Step(40 * movement.TickRate)
	if match := mode.game.Match(); match.Over || mode.zone.Team != 0 {
		t.Errorf("the match is %+v", match)
	}
}
