package loadtest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"ridgeline/client/session"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

// pickRealm returns the servers of the test's realm. Realms of one name may differ in game or world, and the first is taken.
func pickRealm(c Config, servers []loginapi.Server) ([]loginapi.Server, error) {
	var names []string
	for _, s := range servers {
		if s.Realm == c.Realm {
			return realmOf(s, servers), nil
		}
		if s.Realm != "" && !slices.Contains(names, s.Realm) {
			names = append(names, s.Realm)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no realm is running; start one with `ridgelined game --realm %s`", c.Realm)
	}
	return nil, fmt.Errorf("no realm is named %q; there are %q", c.Realm, names)
}

// realmOf returns those of the servers that share a realm with one.
func realmOf(one loginapi.Server, servers []loginapi.Server) []loginapi.Server {
	return slices.DeleteFunc(slices.Clone(servers), func(s loginapi.Server) bool { return !s.SharesRealm(one) })
}

// joinAny joins a server or, if that is in a realm and has stopped or has no time, another of the realm.
func joinAny(ctx context.Context, c session.Config, server loginapi.Server) (*session.Session, error) {
	s, err := session.Join(ctx, c)
	code := loginapi.CodeOf(err)
	if server.Realm == "" || (code != loginapi.CodeServerOffline && code != loginapi.CodeBusy) {
		return s, err
	}
	listed, _ := c.Login.Servers(ctx) // with none, the first refusal stands
	willing := slices.DeleteFunc(realmOf(server, listed), func(s loginapi.Server) bool { return s.Busy })
	if len(willing) == 0 {
		return nil, err
	}
	c.ServerID = willing[rand.IntN(len(willing))].ID
	return session.Join(ctx, c)
}

// nearestBorder returns the nearest point at which two tiles meet, or the same point in a world of one tile.
func nearestBorder(p terrain.Vec3, w *world.World) terrain.Vec3 {
	_, corner := w.Ground.Bounds()
	nearest := p
	least := float32(math.MaxFloat32)
	try := func(on terrain.Vec3) {
		if metres := levelDistance(on, p); metres < least {
			nearest = on
			least = metres
		}
	}
	for x := float32(loginapi.TileMetres); x < corner.X-CrowdRadius; x += loginapi.TileMetres {
		try(terrain.Vec3{X: x, Z: p.Z})
	}
	for z := float32(loginapi.TileMetres); z < corner.Z-CrowdRadius; z += loginapi.TileMetres {
		try(terrain.Vec3{X: p.X, Z: z})
	}
	return nearest
}
