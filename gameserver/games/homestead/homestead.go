// Package homestead is a game of gathering, crafting, hunting, building and trade, for any world. Most of it is in the
// content folder; the Go founds the village, and keeps each player's quests. docs/homestead.md says how to play.
package homestead

import (
	"embed"
	"errors"
	"io/fs"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// WorldFile is the text of the game's own world file, for [ridgeline/shared/world.Parse].
//
//go:embed world.toml
var WorldFile string

//go:embed content
var files embed.FS

// trackerTicks is the time between updates of a player's tracker, which follows the bag and the edge of the village.
const trackerTicks = movement.TickRate / 2

type game struct {
	rules.Game
	content rules.Content
	plan    plan
	book    book
	village village
}

// New returns the rules for one server.
func New() rules.Rules { return &game{} }

func (*game) Content() fs.FS {
	content, _ := fs.Sub(files, "content") // fails only for a malformed name
	return content
}

func (g *game) Prepare(c rules.Content) error {
	g.content = c
	g.plan = plan{}
	g.book = book{}
	if err := rules.ReadContent(c, "rules/village.toml", &g.plan, g.checkPlan); err != nil {
		return errors.Join(checkNeeds(c), err) // the quests name its places
	}
	return errors.Join(checkNeeds(c), rules.ReadContent(c, "rules/quests.toml", &g.book, g.checkBook))
}

func (g *game) Start(engine rules.Game) {
	g.Game = engine
	g.found()
	g.startQuests()
	g.startComforts()
	g.startHomes()
	g.startStatistics()
}

func (g *game) Join(p rules.Player) {
	giver := g.Named(giverName)
	if !p.Returning() && giver != nil {
		facing, _ := movement.Towards(giver.Feet().Sub(p.Feet()))
		p.Place(p.Feet(), facing)
	}
	g.track(p)
}

func (g *game) Leave(rules.Player) {}

func (g *game) Tick() {
	for _, p := range g.Players() {
		if (int64(g.Game.Tick())+p.ID())%trackerTicks == 0 {
			g.track(p)
		}
	}
}

// startStatistics counts what the leaderboard shows, but for quests.
func (g *game) startStatistics() {
	countGains := func(statistic string) func(rules.Action) error {
		return func(a rules.Action) error {
			for _, count := range a.Gained {
				a.Actor.Count(statistic, count)
			}
			return nil
		}
	}
	g.After(protocol.ActionGather, countGains("gathered"))
	g.After(protocol.ActionCraft, countGains("crafted"))
	g.OnMessage(rules.Defeated, func(to rules.Entity, m rules.Message) error {
		p, ok := to.(rules.Player)
		if ok && m.Text != "" { // and so not another player
			p.Count("hunted", 1)
		}
		return nil
	})
}
