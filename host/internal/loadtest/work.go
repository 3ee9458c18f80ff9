package loadtest

// Gathering is what gathering bots did while they were measured. Each figure counts actions that succeeded.
type Gathering struct {
	Gathered int `json:"gathered"`
	Crafted  int `json:"crafted"`
	Built    int `json:"built"`
	Blows    int `json:"blows"`
}

// Trading is what trading bots did while they were measured.
type Trading struct {
	Trades     int `json:"trades"` // stored, and counted once for both sides
	Drops      int `json:"drops"`
	PickUps    int `json:"pick_ups"`
	ChestMoves int `json:"chest_moves"`
}

// work is what workers have done.
type work struct {
	Gathering
	Trading
}

// add adds other work so many times: -1 takes it away.
func (w *work) add(o work, times int) {
	w.Gathered += times * o.Gathered
	w.Crafted += times * o.Crafted
	w.Built += times * o.Built
	w.Blows += times * o.Blows
	w.Trades += times * o.Trades
	w.Drops += times * o.Drops
	w.PickUps += times * o.PickUps
	w.ChestMoves += times * o.ChestMoves
}
