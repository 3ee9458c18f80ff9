package loginapi

// TileMetres is the side of the squares that a realm's servers divide the map into.
const TileMetres = 128

// Tile is one of those squares, counted from the north-west corner.
type Tile struct {
	X int `json:"x"`
	Z int `json:"z"`
}

// TileLease is a run's sole right to play and store a tile. The epoch rises each time that the tile is given out.
type TileLease struct {
	Tile
	Epoch int64 `json:"epoch"`
}

// RealmRequest asks to share a world with the other servers that give the same name.
type RealmRequest struct {
	Name string `json:"name"`
	// All its live servers must have the same Terrain, which is a hash of the packed world, and the same Compatibility.
	Terrain       string `json:"terrain"`
	Compatibility int    `json:"compatibility"`
	Cols          int    `json:"cols"` // tiles
	Rows          int    `json:"rows"`
}

// Membership is what a server learns on joining a realm.
type Membership struct {
	RealmID int64 `json:"realm_id"`
	// RunID is this run's alone, among all of all servers.
	RunID int64 `json:"run_id"`
	// URL is how players reach this server. If its host is unspecified, as 0.0.0.0 is, they reach it as they do the login server.
	URL string `json:"url"`
	Bus Bus    `json:"bus"`
}

// Bus is how to reach NATS.
type Bus struct {
	URLs     []string `json:"urls"`
	User     string   `json:"user,omitempty"`
	Password string   `json:"password,omitempty"`
	Token    string   `json:"token,omitempty"`
	// Authority is the PEM of the certificates that the bus's own must be signed by, or "" for the system's.
	Authority string `json:"authority,omitempty"`
}

// TileLoad is how many of a server's players are in a tile, whoever owns it.
type TileLoad struct {
	Tile
	Players int `json:"players"`
}

// TileThings are stored things of a tile that a run owns.
type TileThings struct {
	TileLease
	Things []Thing `json:"things"`
}
