package rules_test

import (
	"fmt"
	"log"

	"ridgeline/gameserver"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/world"
)

// highJump is a whole game: everyone scores a point for each tick that they are in the air.
type highJump struct{ game rules.Game }

func (h *highJump) Start(g rules.Game) { h.game = g }
func (h *highJump) Leave(rules.Player) {}

func (h *highJump) Join(p rules.Player) { fmt.Println(p.Name(), "joins") }

func (h *highJump) Tick() {
	for _, p := range h.game.Players() {
		if !p.Body().Grounded {
			p.Status().Score++
		}
	}
}

// holding is a computer player that holds the same buttons for ever.
type holding movement.Buttons

func (h holding) Think(*rules.Senses) movement.Input {
	return movement.Input{Buttons: movement.Buttons(h)}
}

// A rehearsal plays rules with no clock, network or database. To serve them, give them to host.Main.
func Example() {
	mountains, err := world.Load("") // the built-in world
	if err != nil {
		log.Fatal(err)
	}
	mode := &highJump{}
	rehearsal := gameserver.Rehearse(mountains, mode, 1)
	defer rehearsal.Close()

	hare := mode.game.AddComputer("Hare", holding(movement.Jump))
	tortoise := mode.game.AddComputer("Tortoise", holding(0))
	rehearsal.Step(movement.TickRate / 2)
	fmt.Println("after half a second:", hare.Status().Score, "to", tortoise.Status().Score)
	// Output:
	// Hare joins
	// Tortoise joins
	// after half a second: 10 to 0
}
