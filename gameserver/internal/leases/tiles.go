package leases

import (
	"context"
	"slices"
	"time"

	"ridgeline/shared/loginapi"
)

// expectingInterval is how often a server asks for a tile that is on its way. Nobody plays its things meanwhile.
const expectingInterval = 100 * time.Millisecond

// tileState is how far a tile's lease has got. It only rises.
type tileState int

const (
	tileLoaded tileState = iota
	tileTaken
	tileRecalled // and TakeRecalls has said so
	tileReleased
)

// heldTile is the run's latest lease of a tile. It is kept after its release, since news of it may still come.
type heldTile struct {
	epoch int64
	state tileState
}

// holdings are a run's tiles, and what waits for the tick to take it. The keeper's mutex guards them.
type holdings struct {
	tiles    map[loginapi.Tile]heldTile
	arrivals []loginapi.TileThings
	recalls  []loginapi.TileLease
	gifts    []loginapi.Gift
	received map[receipt]bool // the gifts that may be named again
}

// is reports whether a lease is the latest of its tile, and in a state from first to last.
func (h *holdings) is(lease loginapi.TileLease, first, last tileState) bool {
	held, known := h.tiles[lease.Tile]
	return known && held.epoch == lease.Epoch && held.state >= first && held.state <= last
}

func (h *holdings) advance(lease loginapi.TileLease, state tileState) {
	h.tiles[lease.Tile] = heldTile{epoch: lease.Epoch, state: state}
}

// release forgets the tiles' gifts that are not yet taken. They stay marked in the database, for the next owner.
func (h *holdings) release(leases []loginapi.TileLease) {
	for _, lease := range leases {
		if h.is(lease, tileLoaded, tileRecalled) {
			h.advance(lease, tileReleased)
		}
	}
	h.gifts = slices.DeleteFunc(h.gifts, func(gift loginapi.Gift) bool { return !h.is(gift.Lease, tileLoaded, tileRecalled) })
}

// note takes in news, and the tiles that were loaded because of it. Each must have been asked for after the last was answered.
func (h *holdings) note(news loginapi.TileNews, loaded []loginapi.TileThings) {
	for _, tile := range loaded {
		h.advance(tile.TileLease, tileLoaded)
	}
	h.arrivals = append(h.arrivals, loaded...)
	h.recalls = news.Recalled
	if len(news.Gifts) == 0 {
		clear(h.received)
	}
	for _, gift := range news.Gifts {
		key := receipt{number: gift.Number, epoch: gift.Lease.Epoch}
		if !h.received[key] && h.is(gift.Lease, tileLoaded, tileRecalled) {
			h.received[key] = true
			h.gifts = append(h.gifts, gift)
		}
	}
}

// receipt names a gift under one lease of its tile. One that was not stored under that lease is due again under the next.
type receipt struct{ number, epoch int64 }

// TakeTiles returns the tiles that have become this server's since it was last called, with their things.
func (k *Keeper) TakeTiles() []loginapi.TileThings {
	k.mu.Lock()
	defer k.mu.Unlock()
	arrivals := k.holdings.arrivals
	k.holdings.arrivals = nil
	for _, tile := range arrivals {
		k.holdings.advance(tile.TileLease, tileTaken)
	}
	return arrivals
}

// TakeRecalls returns the tiles that the server is to release, each once and never before TakeTiles has given it.
func (k *Keeper) TakeRecalls() []loginapi.TileLease {
	k.mu.Lock()
	defer k.mu.Unlock()
	h := &k.holdings
	var due, early []loginapi.TileLease
	for _, lease := range h.recalls {
		switch {
		case h.is(lease, tileTaken, tileTaken):
			h.advance(lease, tileRecalled)
			due = append(due, lease)
		case h.is(lease, tileLoaded, tileLoaded):
			early = append(early, lease)
		}
	}
	h.recalls = early
	return due
}

// TakeAdoptions returns the things that have been given to the server's tiles, each once and never before
// TakeTiles has given its tile. The caller must store or remove each.
func (k *Keeper) TakeAdoptions() []loginapi.TileThings {
	k.mu.Lock()
	defer k.mu.Unlock()
	h := &k.holdings
	var due []loginapi.TileThings
	var early []loginapi.Gift
	for _, gift := range h.gifts {
		if h.is(gift.Lease, tileLoaded, tileLoaded) {
			early = append(early, gift)
			continue
		}
		due = append(due, loginapi.TileThings{TileLease: gift.Lease, Things: []loginapi.Thing{gift.Thing}})
	}
	h.gifts = early
	return due
}

// keepTiles fetches the news of the run's tiles whenever a heartbeat says that there is some.
func (k *Keeper) keepTiles(ctx context.Context) {
	var news loginapi.TileNews
	for {
		var soon <-chan time.Time
		if news.Expecting {
			soon = k.clock.After(expectingInterval)
		}
		select {
		case <-ctx.Done():
			return
		case <-k.askNow:
		case <-soon:
		}
		var err error
		news, err = k.askForTiles(ctx)
		if !transient(err) { // heartbeats report an outage
			k.log.Warn("cannot learn which tiles are this server's", "error", err)
		}
	}
}

// askForTiles fetches the news once, and loads the tiles that are new.
func (k *Keeper) askForTiles(ctx context.Context) (loginapi.TileNews, error) {
	news, err := k.login.Tiles(ctx, loginapi.TileRequest{Run: k.run, Loaded: k.justLoaded})
	if err != nil {
		return loginapi.TileNews{}, err
	}
	loaded, err := k.loadTiles(ctx, k.unknown(news.Dealt))
	if err != nil {
		return loginapi.TileNews{}, err
	}
	k.justLoaded = news.Dealt
	if len(loaded) > 0 {
		k.askNow.raise() // there may be more
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.holdings.note(news, loaded)
	return news, nil
}

func (k *Keeper) unknown(leases []loginapi.TileLease) []loginapi.TileLease {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(leases), func(lease loginapi.TileLease) bool {
		return lease.Epoch <= k.holdings.tiles[lease.Tile].epoch
	})
}

func (k *Keeper) loadTiles(ctx context.Context, leases []loginapi.TileLease) ([]loginapi.TileThings, error) {
	if len(leases) == 0 {
		return nil, nil
	}
	request := loginapi.PageRequest{Run: k.run}
	for _, lease := range leases {
		request.Tiles = append(request.Tiles, lease.Tile)
	}
	things := map[loginapi.Tile][]loginapi.Thing{}
	for {
		page, err := k.login.Load(ctx, request)
		if err != nil {
			return nil, err
		}
		if len(page.Things) == 0 {
			break
		}
		for _, thing := range page.Things {
			tile := k.realm.TileAt(thing.Position)
			things[tile] = append(things[tile], thing)
		}
		request.After = new(page.Things[len(page.Things)-1].ID)
	}
	loaded := make([]loginapi.TileThings, len(leases))
	for i, lease := range leases {
		loaded[i] = loginapi.TileThings{TileLease: lease, Things: things[lease.Tile]}
	}
	return loaded, nil
}
