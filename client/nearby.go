package client

import (
	"context"

	"ridgeline/client/internal/app"
	"ridgeline/internal/lan"
)

// findNearby is here and not in package app, so that the browser client does not carry it.
func findNearby(ctx context.Context) ([]app.NearbyServer, error) {
	found, err := lan.Find(ctx)
	servers := make([]app.NearbyServer, len(found))
	for i, server := range found {
		servers[i] = app.NearbyServer{Name: server.Name, URL: server.URL}
	}
	return servers, err
}
