package leases

import (
	"slices"

	"ridgeline/shared/loginapi"
)

// bulletin is what admins have for all the players.
type bulletin struct {
	greeting []string
	last     []loginapi.Announcement // of the last orders, which the next may repeat
	untold   []string
}

func (b *bulletin) update(orders loginapi.Orders) {
	for _, announcement := range orders.Announcements {
		if !slices.Contains(b.last, announcement) {
			b.untold = append(b.untold, announcement.Message)
		}
	}
	b.last = orders.Announcements
	b.greeting = orders.Greeting
}

// TakeAnnouncements returns the lines that everyone is to be told, each only once.
func (k *Keeper) TakeAnnouncements() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	untold := k.bulletin.untold
	k.bulletin.untold = nil
	return untold
}

// Greeting returns the lines that a player is to be told on joining.
func (k *Keeper) Greeting() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.bulletin.greeting
}
