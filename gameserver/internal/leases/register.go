package leases

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/shared/loginapi"
)

const (
	// namePatience outlasts the listing of a killed server of the same name or instance.
	namePatience = 7 * time.Second
	// longestRetryInterval is how long a server can take to notice that its login server is back.
	longestRetryInterval = 2 * time.Second
)

func (c Config) registration() loginapi.Registration {
	r := loginapi.Registration{Server: c.Listing, Columns: c.Game.Columns, Instance: c.Instance, Kinds: c.Kinds}
	r.Joining = c.Realm
	r.Game = c.Game.Name
	r.GameTitle = c.Game.Title
	return r
}

// register keeps trying for as long as the login server is away, and for a few seconds if the name or the instance is taken.
func (k *Keeper) register(ctx context.Context, server loginapi.Registration) (loginapi.Run, error) {
	warning := rate.Sometimes{Interval: 30 * time.Second}
	wait := retryInterval
	giveUpName := k.clock.Now().Add(namePatience)
	for {
		run, err := k.start(ctx, server)
		code := loginapi.CodeOf(err)
		taken := code == loginapi.CodeNameTaken || code == loginapi.CodeInstanceTaken
		switch {
		case err == nil || ctx.Err() != nil:
			return run, err
		case code == loginapi.CodeNotFound && k.realm != nil:
			return run, errors.New("the login server is of an older release, and has no realms; upgrade it first")
		case code == loginapi.CodeNotFound && k.storesThings:
			return run, errors.New("the login server is of an older release, and cannot store this game's things; upgrade it first")
		case taken && k.clock.Now().Before(giveUpName):
			wait = retryInterval
		case transient(err):
			warning.Do(func() { k.log.Warn("cannot register yet, and will keep trying; check --login", "error", err) })
			wait = min(2*wait, longestRetryInterval)
			giveUpName = k.clock.Now().Add(namePatience)
		default:
			return run, err
		}
		if !k.sleep(ctx, wait/2+rand.N(wait/2), nil) {
			return run, err
		}
	}
}
