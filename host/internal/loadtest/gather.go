package loadtest

import (
	"context"
	"fmt"
	"math/rand/v2"

	"ridgeline/client/session"
	"ridgeline/gameserver/computer"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// gather makes the bots start where their behaviour happens, which could take minutes
// to walk to.
func (t *troop) gather(ctx context.Context, spare account) error {
	w, err := t.scout(ctx, spare)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	var start func(*bot) terrain.Vec3
	switch {
	case t.config.Behaviour == Crowd:
		home := Meadow(w, random)
		start = func(b *bot) terrain.Vec3 {
			b.walker.Home = &home
			return SpotNear(home, w, random)
		}
	case len(w.Teams) < 2:
		return fmt.Errorf("bots cannot fight in %q, which has no teams; "+
			"add two [[team]] sections to its file, or use the default world", w.Name)
	default:
		paths := computer.NewMap(w)
		start = func(b *bot) terrain.Vec3 {
			b.fighter = &fighter{brain: computer.New(paths, computer.Difficulties["normal"], random.Uint64())}
			return paths.Anywhere(random)
		}
	}
	characters := make([]int64, len(t.bots))
	spots := make([]terrain.Vec3, len(t.bots))
	for i, b := range t.bots {
		characters[i] = b.config.CharacterID
		spots[i] = start(b)
	}
	return storePositions(ctx, t.config.Database, t.world, characters, spots)
}

// scout fetches the world, with an account of its own.
func (t *troop) scout(ctx context.Context, spare account) (*world.World, error) {
	config := t.bots[0].config
	config.Login.Token = spare.Token
	config.CharacterID = spare.CharacterID
	scout, err := session.Join(ctx, config)
	if err != nil {
		return nil, err
	}
	defer scout.Close()
	return scout.World(), nil
}
