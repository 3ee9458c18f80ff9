// Command hill is a server program that plays king of the hill. docs/rules.md explains it.
package main

import (
	"errors"

	"ridgeline/gameserver/rules"
	"ridgeline/host"
	"ridgeline/shared/world"
)

func main() {
	host.Main(host.Game{Name: "hill", Rules: newHill})
}

func newHill(w *world.World) (rules.Rules, error) {
	if len(w.Teams) < 2 {
		return nil, errors.New("it needs two [[team]] sections")
	}
	return &hill{goal: 60, computers: 1}, nil
}
