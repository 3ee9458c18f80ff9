package loadtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"ridgeline/client/session"
	"ridgeline/gameserver/computer"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// scouted is a server, and what it sends to those who join.
type scouted struct {
	loginapi.Server
	world     *world.World
	catalogue *protocol.Catalogue
	start     terrain.Vec3 // where it put a new character
}

// scout joins servers, with an account of its own, until it finds one that suits the behaviour.
func scout(ctx context.Context, c Config, servers []loginapi.Server, spare account, worlds *session.WorldCache) (scouted, error) {
	if c.Behaviour == Walk {
		return scouted{Server: servers[0]}, nil
	}
	for _, server := range servers {
		s, err := joinAny(ctx, c.sessionConfig(server, spare, worlds), server)
		if err != nil {
			return scouted{}, err
		}
		s.Close()
		if s.Catalogue().HasThings || !c.Behaviour.needsThings() {
			return scouted{Server: server, world: s.World(), catalogue: s.Catalogue(), start: s.Self().Feet}, nil
		}
	}
	return scouted{}, c.noThings()
}

func (c Config) noThings() error {
	where := "no game server runs one"
	if name := cmp.Or(c.Server, c.Realm); name != "" {
		where = fmt.Sprintf("%q does not run one", name)
	}
	return fmt.Errorf("bots can %s only in a game with things, and %s; try `ridgelined up --game homestead`", c.Behaviour, where)
}

// muster gives the bots their brains, and makes them start where their behaviour happens, which could take minutes
// to walk to.
func (t *troop) muster(ctx context.Context) error {
	w := t.server.world
	random := rand.New(rand.NewPCG(1, 1))
	var start func(*bot) terrain.Vec3
	switch t.config.Behaviour {
	case Walk:
		return nil
	case Trade:
		if err := t.openMarket(ctx); err != nil || t.server.Realm == "" {
			return err // they meet where the game starts its players
		}
		border := nearestBorder(t.server.start, w) // so that they deal from tile to tile
		start = func(*bot) terrain.Vec3 { return SpotNear(border, w, random) }
	case Gather:
		start = func(b *bot) terrain.Vec3 {
			b.worker = newGatherer(b.walker.Random)
			return w.Spawn(random)
		}
	case Crowd:
		home := Meadow(w, random)
		start = func(b *bot) terrain.Vec3 {
			b.walker.Home = &home
			return SpotNear(home, w, random)
		}
	case Fight:
		if len(w.Teams) < 2 {
			return fmt.Errorf("bots cannot fight in %q, which has no teams; "+
				"add two [[team]] sections to its file, or use the default world", w.Name)
		}
		paths := computer.NewMap(w)
		start = func(b *bot) terrain.Vec3 {
			b.fighter = &fighter{brain: computer.New(paths, computer.Difficulties["normal"], random.Uint64())}
			return paths.Anywhere(random)
		}
	default:
		return errors.New("the behaviour must be walk, crowd, fight, gather or trade")
	}
	spots := make([]terrain.Vec3, len(t.bots))
	for i, b := range t.bots {
		spots[i] = start(b)
	}
	return storePositions(ctx, t.config.Database, t.server.World, t.characters(), spots)
}

func (t *troop) characters() []int64 {
	ids := make([]int64, len(t.bots))
	for i, b := range t.bots {
		ids[i] = b.config.CharacterID
	}
	return ids
}
