package sim

import (
	"maps"
	"slices"

	"ridgeline/gameserver/internal/realm"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	// watchMarginMetres is how far beyond the view a server listens, so that it knows of things before its players could.
	watchMarginMetres = 24
	// surveyTicks is how often it works out which tiles those are, and watchTicks how long one is listened to after that.
	surveyTicks = 5
	watchTicks  = 5 * movement.TickRate
	// askTicks is how often a tile's owner is asked again while it has not answered.
	askTicks = 10
	// thingsPerNote keeps a note far below the bus's limit of a megabyte.
	thingsPerNote = 200
)

// tile is what a server has to do with one tile.
type tile struct {
	loginapi.Tile
	epoch int64  // of its owner's lease, whoever that is
	seq   uint32 // of the last change to its still things that was made or followed

	owned bool
	// watchedUntil is when the last server that said it was listening may have stopped. Until then it is sent frames.
	watchedUntil uint32
	publishedAt  uint32
	subject      string
	draft        realm.Frame // what this server has there, as it is gathered

	subscribed   bool
	wantedUntil  uint32
	owner        int64 // its run, if it is another server
	ownerHeardAt uint32
	askedAt      uint32
	synced       bool
	gathering    []loginapi.Thing // the parts so far of all its still things
	nextPart     int

	machines *tileMachines // nil if it has no building
}

// tileAt returns nil if the map has no such tile.
func (m *member) tileAt(at loginapi.Tile) *tile {
	if at.X < 0 || at.Z < 0 || at.X >= m.grid.Cols || at.Z >= m.grid.Rows {
		return nil
	}
	return &m.tiles[at.Z*m.grid.Cols+at.X]
}

func (m *member) tileUnder(at terrain.Vec3) *tile { return m.tileAt(m.grid.TileAt(at)) }

// Owns implements things.Realm.
func (m *member) Owns(at loginapi.Tile) bool {
	t := m.tileAt(at)
	return t != nil && t.owned
}

// ownerOf returns nil unless a tile's owner is another server, and has been heard lately.
func (m *member) ownerOf(t *tile) *peer {
	if t == nil || t.owned || m.sim.tick-t.ownerHeardAt > silenceTicks {
		return nil
	}
	return m.livePeer(t.owner)
}

func (t *tile) watchers() string {
	if t.subject == "" {
		t.subject = realm.ToWatchers(t.Tile)
	}
	return t.subject
}

func (m *member) takeTiles() {
	s := m.sim
	for _, given := range m.Dealer.TakeTiles() {
		t := m.tileAt(given.Tile)
		if t == nil || t.owned {
			continue
		}
		t.owned = true
		t.epoch = given.Epoch
		t.seq = 0
		t.watchedUntil = s.tick + 2*watchTicks // those who were listening to its last owner have yet to say so
		m.tally.Tiles++
		m.Bus.Subscribe(realm.ToOwner(t.Tile))
		s.things.TakeOver(t.Tile, given.Things)
	}
	for _, made := range m.Dealer.TakeAdoptions() {
		if m.Owns(made.Tile) && m.tileAt(made.Tile).epoch == made.Epoch {
			s.things.Adopt(made.Things)
		}
	}
}

// releaseTiles comes after the tick's changes have been queued, so the next owner loads them all.
func (m *member) releaseTiles() {
	recalled := m.Dealer.TakeRecalls()
	if len(recalled) == 0 {
		return
	}
	for _, lease := range recalled {
		if t := m.tileAt(lease.Tile); t != nil && t.owned {
			t.owned = false
			t.synced = false
			m.tally.Tiles--
			m.Bus.Unsubscribe(realm.ToOwner(t.Tile))
		}
	}
	m.sim.ledger.Lock()
	defer m.sim.ledger.Unlock()
	m.vault.Store(loginapi.Changes{Released: recalled})
}

// watchTiles listens to the tiles that can be seen from this server's players, and from its tiles, where more may arrive.
func (m *member) watchTiles() {
	s := m.sim
	if s.tick%surveyTicks != 0 {
		return
	}
	reach := s.world.ViewRadius + watchMarginMetres
	for _, p := range s.players {
		m.want(terrain.Box{Low: p.state.Feet, High: p.state.Feet}.Grown(reach))
	}
	for i := range m.tiles {
		if t := &m.tiles[i]; t.owned {
			m.want(realm.Area(t.Tile).Grown(reach))
		}
	}
	for i := range m.tiles {
		m.listen(&m.tiles[i])
	}
}

func (m *member) want(area terrain.Box) {
	low, high := m.grid.TileAt(area.Low), m.grid.TileAt(area.High)
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			m.tiles[z*m.grid.Cols+x].wantedUntil = m.sim.tick + watchTicks
		}
	}
}

func (m *member) listen(t *tile) {
	now := m.sim.tick
	wanted := now < t.wantedUntil
	switch {
	case wanted && !t.subscribed:
		m.Bus.Subscribe(t.watchers())
		t.askedAt = now - watchTicks
	case !wanted && t.subscribed:
		m.Bus.Unsubscribe(t.watchers())
		m.sim.things.Unmirror(t.Tile)
		t.synced = false
	}
	t.subscribed = wanted
	if !wanted || t.owned {
		return
	}
	patience := uint32(watchTicks)
	if !t.synced || now-t.ownerHeardAt > askTicks {
		patience = askTicks
	}
	if now-t.askedAt >= patience {
		t.askedAt = now
		m.send(realm.ToOwner(t.Tile), realm.Note{Watch: &realm.Watch{Tile: t.Tile, All: !t.synced}})
	}
}

func (m *member) hearWatch(from int64, w realm.Watch) {
	t := m.tileAt(w.Tile)
	if t == nil || !t.owned {
		return
	}
	t.watchedUntil = m.sim.tick + 2*watchTicks
	if !w.All {
		return
	}
	parts := slices.Collect(slices.Chunk(m.sim.things.Outsides(t.Tile), thingsPerNote))
	if len(parts) == 0 {
		parts = append(parts, nil)
	}
	for i, part := range parts {
		stills := realm.Stills{TileLease: t.lease(), Seq: t.seq, Part: i, Parts: len(parts), Things: part}
		m.send(realm.ToRun(from), realm.Note{Stills: &stills})
	}
}

func (t *tile) lease() loginapi.TileLease { return loginapi.TileLease{Tile: t.Tile, Epoch: t.epoch} }

// publishStills numbers each change, so that a server which misses one can tell.
func (m *member) publishStills() {
	var note *realm.Stills
	flush := func() {
		if note == nil {
			return
		}
		t := m.tileAt(note.Tile)
		t.seq++
		note.Seq = t.seq
		if m.sim.tick < t.watchedUntil {
			m.send(t.watchers(), realm.Note{Stills: note})
		}
		note = nil
	}
	for _, change := range m.sim.things.Changes() {
		if note != nil && (note.Tile != change.Tile || len(note.Things) == thingsPerNote) {
			flush()
		}
		if note == nil {
			note = &realm.Stills{TileLease: m.tileAt(change.Tile).lease()}
		}
		if change.Record != nil {
			note.Things = append(note.Things, *change.Record)
		} else {
			note.Removed = append(note.Removed, change.ID)
		}
	}
	flush()
}

func (m *member) hearStills(n *realm.Stills) {
	t := m.tileAt(n.Tile)
	switch {
	case t == nil || t.owned || !t.subscribed || n.Epoch < t.epoch:
	case n.Parts > 0:
		m.gather(t, n)
	case t.synced && n.Epoch == t.epoch && n.Seq == t.seq+1:
		t.seq++
		m.sim.things.Follow(n.Things, n.Removed)
	default:
		t.noteProgress(n.Epoch, n.Seq)
	}
}

// noteProgress finds out that changes have been missed.
func (t *tile) noteProgress(epoch int64, seq uint32) {
	if epoch != t.epoch || seq > t.seq {
		t.synced = false
		t.epoch = epoch
	}
}

func (m *member) gather(t *tile, n *realm.Stills) {
	if n.Part == 0 {
		t.gathering = nil
		t.nextPart = 0
		t.epoch = n.Epoch
		t.seq = n.Seq
		t.synced = false
	}
	if n.Part != t.nextPart || n.Seq != t.seq || n.Epoch != t.epoch {
		return
	}
	t.gathering = append(t.gathering, n.Things...)
	t.nextPart++
	if t.nextPart == n.Parts {
		m.sim.things.Mirror(t.Tile, t.gathering)
		t.gathering = nil
		t.synced = true
	}
}

func (m *member) reportLoad() {
	s := m.sim
	if s.tick%askTicks != 0 {
		return
	}
	players := map[loginapi.Tile]int{}
	for _, p := range s.players {
		players[m.grid.TileAt(p.state.Feet)]++
	}
	loads := make([]loginapi.TileLoad, 0, len(players))
	for at, count := range players {
		loads = append(loads, loginapi.TileLoad{Tile: at, Players: count})
	}
	m.Dealer.ReportLoad(loads)
	maps.DeleteFunc(m.peers, func(run int64, _ *peer) bool { return m.livePeer(run) == nil })
}
