package app

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/shared/loginapi"
)

// mergeRealms makes one entry of each realm's servers, under the realm's name. A ticket for any of them leads to the right
// one. So the entry takes the id of one that has time for players: the preferred one, if that is among them.
func mergeRealms(servers []loginapi.Server, preferred int64) (entries []loginapi.Server) {
	for _, s := range servers {
		if s.Realm != "" {
			s.Name = s.Realm
		}
		i := slices.IndexFunc(entries, s.SharesRealm)
		if i < 0 {
			entries = append(entries, s)
			continue
		}
		players := entries[i].Players + s.Players
		capacity := entries[i].Capacity + s.Capacity
		if !s.Busy && (entries[i].Busy || s.ID == preferred) {
			entries[i] = s
		}
		entries[i].Players = players
		entries[i].Capacity = capacity
	}
	return entries
}

// whereabouts is the line of the statistics that says which server of a realm is in use. It is "" for a lone server.
func whereabouts(chosen loginapi.Server, url string, handovers int) string {
	if chosen.Realm == "" {
		return ""
	}
	_, place, _ := strings.Cut(url, "://")
	if _, name, named := strings.Cut(place, "/game/"); named {
		place = name
	}
	return fmt.Sprintf("\non %s · hand-overs: %d", place, handovers)
}
