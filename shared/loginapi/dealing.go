package loginapi

import "context"

// A login server of an older release lacks these routes, so it cannot take a realm's server for a lone one.
const realmPath = "/v1/game/realm/"

// MaxTilesAcross is the most columns or rows of tiles that a realm has.
const MaxTilesAcross = 129

// Joined answers a server that registers in a realm.
type Joined struct {
	Run        Run        `json:"run"`
	Membership Membership `json:"membership"`
	// AgeMicros is how long ago the realm's tick 0 was, by the database's clock.
	AgeMicros int64 `json:"age_us"`
	// NowMicros is the Unix time by that clock.
	NowMicros int64 `json:"now_us,omitempty"`
}

// RealmReport is a realm's part of a heartbeat. A run is dealt no tiles until it has sent one.
type RealmReport struct {
	Loads []TileLoad `json:"loads,omitempty"`
}

// RealmOrders are a realm's part of the answer to a heartbeat.
type RealmOrders struct {
	AgeMicros int64 `json:"age_us"`
	NowMicros int64 `json:"now_us,omitempty"`
	// TileNews says that a call of Tiles would have something to tell.
	TileNews bool `json:"tile_news,omitempty"`
}

// TileRequest asks what has become of a run's tiles.
type TileRequest struct {
	Run
	// Loaded are tiles that need not be named as dealt again.
	Loaded []TileLease `json:"loaded,omitempty"`
}

// TileNews is repeated until it has been acted on.
type TileNews struct {
	// Dealt are some of the tiles that the run holds and has not said that it has loaded.
	Dealt []TileLease `json:"dealt,omitempty"`
	// Recalled are the tiles that it is to release.
	Recalled []TileLease `json:"recalled,omitempty"`
	// Gifts are the oldest of the things that were given to its tiles and that it has neither stored nor removed.
	Gifts []Gift `json:"gifts,omitempty"`
	// Expecting says that another run is about to release a tile to it.
	Expecting bool `json:"expecting,omitempty"`
}

// Gift is a thing that waits to be adopted. Loading its tile leaves it out.
type Gift struct {
	// Number is new each time that a thing is given.
	Number int64     `json:"number"`
	Lease  TileLease `json:"lease"`
	Thing  Thing     `json:"thing"`
}

// Join is Start for a server of a realm. It fails with [CodeInstanceTaken] while a live server is at odds with it.
func (c GameClient) Join(ctx context.Context, r Registration) (Joined, error) {
	joined, err := call[Joined](ctx, c.endpoint(), methodPost, realmPath+"register", r)
	joined.Membership.Bus = c.locate(joined.Membership.Bus)
	return joined, err
}

// Tiles fetches the news of a run's tiles.
func (c GameClient) Tiles(ctx context.Context, r TileRequest) (TileNews, error) {
	return callFor[TileNews](ctx, c.endpoint(), methodPost, realmPath+"tiles", r, MaxChangeBytes)
}

// TileAt returns the tile of a place. One that is off the map belongs to the nearest tile.
func (r RealmRequest) TileAt(p Position) Tile {
	return Tile{
		X: int(min(max(p.X/TileMetres, 0), float32(r.Cols-1))),
		Z: int(min(max(p.Z/TileMetres, 0), float32(r.Rows-1))),
	}
}
