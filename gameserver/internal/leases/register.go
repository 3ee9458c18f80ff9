package leases

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"ridgeline/shared/loginapi"
)

const (
	// namePatience outlasts the listing of a killed server of the same name.
	namePatience = 7 * time.Second
	// longestRetryInterval is how long a server can take to notice that its login server is back.
	longestRetryInterval = 2 * time.Second
)

// register keeps trying for as long as the login server is away, and for a few seconds if the name is taken.
func (k *Keeper) register(ctx context.Context, server loginapi.Server) (loginapi.Run, error) {
	warning := rate.Sometimes{Interval: 30 * time.Second}
	wait := retryInterval
	giveUpName := k.clock.Now().Add(namePatience)
	for {
		run, err := k.login.Register(ctx, server)
		switch {
		case err == nil || ctx.Err() != nil:
			return run, err
		case loginapi.CodeOf(err) == loginapi.CodeNameTaken && k.clock.Now().Before(giveUpName):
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
