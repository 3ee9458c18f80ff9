package leases

import (
	"maps"
	"slices"

	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
)

// Circle returns the character's ties to others, or nil until they have been fetched.
func (l *Lease) Circle() *social.Circle { return l.circle.Load() }

// SetCircle keeps the old circle if the new one says the same, so that a change shows in the pointer.
func (l *Lease) SetCircle(c *social.Circle) {
	if old := l.Circle(); old == nil || !old.Equal(c) {
		l.circle.Store(c)
	}
}

// Playing returns the leases that have not been released.
func (k *Keeper) Playing() []*Lease {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Collect(maps.Values(k.playing))
}

// OwnRun returns the run that the server registered.
func (k *Keeper) OwnRun() loginapi.Run { return k.run }
