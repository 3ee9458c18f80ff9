package sim_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ridgeline/gameserver/internal/sim"
	"ridgeline/internal/social"
	"ridgeline/internal/testenv"
	"ridgeline/shared/building"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
	"ridgeline/terrain"
)

const ampleBudget = 16000

// peer is a seat and a client in one. It knows only what it decodes.
type peer struct {
	t      testing.TB
	grant  loginapi.Grant
	walker *walker        // nil to send only what the test queues
	look   movement.Input // the last input queued

	features  protocol.Features
	circle    *social.Circle
	revoked   *protocol.Goodbye
	saved     *loginapi.Position
	released  bool
	onRelease func(passed bool) (ticket string)

	inputs      []protocol.Input
	seq         uint16
	wire        [][]byte // sent by the server and not yet read
	spare       [][]byte
	stalled     bool // reads nothing
	received    uint16
	ended, lost bool
	goodbye     *protocol.Goodbye

	decoder protocol.SnapshotDecoder
	header  protocol.Header
	slots   map[int]int64
	entries map[int64]int
	knows   map[int64]protocol.Pose
	updated map[int64]bool // in the last step
	bytes   int

	told        told
	asks        []protocol.Action
	mail        []loginapi.Mail
	says, heard []protocol.Chat
	earned      loginapi.Progress
	status      protocol.Status
	match       protocol.Match
	cues        []protocol.Cue
	beams       []protocol.Beam
	scores      []protocol.Score
	beacons     []protocol.Beacon
	contacts    []protocol.Contact
	doors       map[uint16]building.DoorState
	markers     map[uint16]protocol.Marker
	names       map[int64]protocol.Identity
}

func (p *peer) Features() protocol.Features { return p.features }
func (p *peer) Character() loginapi.Grant   { return p.grant }
func (p *peer) Revoked() *protocol.Goodbye  { return p.revoked }

func (p *peer) Circle() *social.Circle               { return p.circle }
func (p *peer) Muted() string                        { return p.grant.Mute }
func (p *peer) Queued() int                          { return len(p.inputs) }
func (p *peer) Held() (time.Duration, time.Duration) { return 12 * time.Millisecond, 0 }
func (p *peer) Received() uint16                     { return p.received }
func (p *peer) Room() bool                           { return true }
func (p *peer) Ended() (bool, bool)                  { return p.ended, p.lost }
func (p *peer) Close(why protocol.Goodbye)           { p.goodbye = &why }

func (p *peer) Receive() (said []protocol.Chat) {
	said, p.says = p.says, nil
	return said
}

func (p *peer) Actions() (asked []protocol.Action) {
	asked, p.asks = p.asks, nil
	return asked
}

func (p *peer) TakeMail() (mail []loginapi.Mail) {
	mail, p.mail = p.mail, nil
	return mail
}

func (p *peer) Passed() bool { return true }
func (p *peer) Pass() string { return p.onRelease(true) }

func (p *peer) Release() {
	p.released = true
	if p.onRelease != nil {
		p.onRelease(false)
	}
}

func (p *peer) Earn(progress loginapi.Progress) {
	p.earned.XP = progress.XP
	maps.Copy(p.earned.Stats, progress.Stats)
}

func (p *peer) Save(at loginapi.Position) {
	if p.saved == nil {
		p.saved = new(loginapi.Position)
	}
	*p.saved = at
}

func (p *peer) NextInput() (in protocol.Input, ok bool) {
	ok = len(p.inputs) > 0
	if ok {
		in = p.inputs[0]
		p.inputs = slices.Delete(p.inputs, 0, 1)
	}
	return in, ok
}

func (p *peer) Send(message []byte) {
	var buffer []byte
	if n := len(p.spare); n > 0 {
		buffer = p.spare[n-1]
		p.spare = p.spare[:n-1]
	}
	p.wire = append(p.wire, append(buffer[:0], message...))
	p.bytes += len(message) + protocol.Framing(len(message))
}

func (p *peer) id() int64          { return p.grant.CharacterID }
func (p *peer) feet() terrain.Vec3 { return p.header.Self.Feet }

func (p *peer) queue(in movement.Input) {
	p.look = in
	if len(p.inputs) < protocol.MaxUnacked {
		p.seq++
		view := protocol.ViewTime(p.header.Tick * protocol.ViewTimePerTick)
		p.inputs = append(p.inputs, protocol.Input{Seq: p.seq, Input: in, View: view})
	}
}

// read decodes the oldest message on the wire.
func (p *peer) read() {
	message := p.wire[0]
	s, err := p.decoder.Decode(message)
	if err != nil {
		p.t.Fatal(err)
	}
	p.wire = slices.Delete(p.wire, 0, 1)
	p.spare = append(p.spare, message)
	p.header = s.Header
	p.received++
	for item := range s.News.Items {
		testenv.Must(p.t, p.readItem(item))
	}
	for _, r := range s.Records {
		if r.Change == protocol.Entered {
			p.slots[r.Slot] = r.ID
			p.names[r.ID] = r.Identity
			p.entries[r.ID]++
		}
		id := p.slots[r.Slot]
		if r.Change == protocol.Left {
			delete(p.knows, id)
		} else {
			p.knows[id] = r.Pose
			p.updated[id] = true
		}
	}
}

func (p *peer) readItem(item protocol.Item) (err error) {
	switch item.Kind {
	case protocol.ItemChat:
		p.heard, err = collect(p.heard, item, protocol.Item.Chat)
	case protocol.ItemCue:
		p.cues, err = collect(p.cues, item, protocol.Read[protocol.Cue])
	case protocol.ItemBeam:
		p.beams, err = collect(p.beams, item, protocol.Read[protocol.Beam])
	case protocol.ItemBeacon:
		p.beacons, err = collect(p.beacons, item, protocol.Read[protocol.Beacon])
	case protocol.ItemContact:
		p.contacts, err = collect(p.contacts, item, protocol.Item.Contact)
	case protocol.ItemScore:
		p.scores, err = collect(p.scores, item, protocol.Item.Score)
	case protocol.ItemStatus:
		p.status, err = protocol.Read[protocol.Status](item)
	case protocol.ItemMatch:
		p.match, err = item.Match()
	case protocol.ItemDoor:
		door, err := protocol.Read[protocol.Door](item)
		p.doors[door.Number] = door.DoorState
		return err
	case protocol.ItemMarker:
		marker, err := protocol.Read[protocol.Marker](item)
		p.markers[marker.Number] = marker
		return err
	default:
		return p.told.read(item)
	}
	return err
}

func collect[T comparable](all []T, item protocol.Item, decode func(protocol.Item) (T, error)) ([]T, error) {
	value, err := decode(item)
	return append(all, value), err
}

// arena is a simulation stepped by hand.
type arena struct {
	*sim.Sim
	t      testing.TB
	world  *world.World
	peers  []*peer
	random *rand.Rand
}

func configFor(w *world.World, budget int) sim.Config {
	return sim.Config{World: w, Interest: sim.InterestIn(w), Budget: budget, Seed: 1}
}

func newArena(t testing.TB, c sim.Config) *arena {
	a := &arena{Sim: sim.New(c), t: t, world: c.World, random: rand.New(rand.NewPCG(1, 2))}
	t.Cleanup(func() { a.Close(protocol.Goodbye{}) })
	return a
}

func (a *arena) newPeer(at *loginapi.Position) *peer {
	p := &peer{t: a.t, slots: map[int]int64{}, knows: map[int64]protocol.Pose{}, updated: map[int64]bool{}}
	p.doors = map[uint16]building.DoorState{}
	p.markers = map[uint16]protocol.Marker{}
	p.entries = map[int64]int{}
	p.names = map[int64]protocol.Identity{}
	p.grant = loginapi.Grant{Lease: loginapi.Lease{CharacterID: int64(len(a.peers) + 1)}, Name: "bot-abcd-123", Position: at}
	p.told = told{stills: map[int64]protocol.Thing{}, looks: map[int64]protocol.Look{}}
	p.earned.Stats = map[string]int64{}
	a.peers = append(a.peers, p)
	return p
}

func (a *arena) join(at *loginapi.Position) *peer {
	p := a.newPeer(at)
	a.Join(p, p)
	return p
}

func (a *arena) joinAt(x, z float32) *peer { return a.join(&loginapi.Position{X: x, Z: z}) }

func (a *arena) joinAs(name string, x, z float32) *peer {
	p := a.newPeer(&loginapi.Position{X: x, Z: z})
	p.grant.Name = name
	a.Join(p, p)
	return p
}

// addWalkers adds bots, all over the map or in a crowd.
func (a *arena) addWalkers(n int, crowd bool) {
	home := meadow(a.world, a.random)
	for range n {
		steering := &walker{Random: a.random}
		var at *loginapi.Position
		if crowd {
			spot := spotNear(home, a.world, a.random)
			at = &loginapi.Position{X: spot.X, Z: spot.Z}
			steering.Home = &home
		}
		a.join(at).walker = steering
	}
	a.step()
}

func (a *arena) steer() {
	for _, p := range a.peers {
		if p.walker != nil && p.header.Tick > 0 {
			p.queue(p.walker.Steer(p.feet(), a.world))
		}
	}
}

func (a *arena) deliver() {
	for _, p := range a.peers {
		clear(p.updated)
		for !p.stalled && len(p.wire) > 0 {
			p.read()
		}
	}
}

func (a *arena) step() {
	a.steer()
	a.Step()
	a.deliver()
}

// run steps while one peer holds some buttons.
func (a *arena) run(ticks int, p *peer, in movement.Input) {
	for range ticks {
		p.queue(in)
		a.step()
	}
}

func (a *arena) idle(ticks int) {
	for range ticks {
		a.step()
	}
}

var (
	goEast = movement.Input{Buttons: movement.Forward, Yaw: 1 << 14}
	goWest = movement.Input{Buttons: movement.Forward, Yaw: -1 << 14}
)
