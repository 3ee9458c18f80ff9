package loginapi

import "strings"

// ViaLogin is the query of a game server's URL that asks the login server to pass players on to it.
const ViaLogin = "via=login"

// BusPath is where a login server that has no other bus carries its own, as NATS over a WebSocket. It takes a server key as
// any game server's route does. As a Bus's only URL, it means that path on the login server that was asked.
const BusPath = "/v1/game/bus"

// locate fills in the address and credentials of the login server's own bus, which only its caller knows for sure.
func (c GameClient) locate(b Bus) Bus {
	if len(b.URLs) != 1 || b.URLs[0] != BusPath {
		return b
	}
	scheme, rest, _ := strings.Cut(c.endpoint().base()+BusPath, "://")
	return Bus{URLs: []string{strings.Replace(strings.ToLower(scheme), "http", "ws", 1) + "://" + rest}, Token: c.Key}
}
