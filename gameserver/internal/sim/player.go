package sim

import (
	"strings"
	"unicode/utf8"

	"ridgeline/gameserver/internal/interest"
	"ridgeline/gameserver/internal/things"
	"ridgeline/gameserver/rules"
	"ridgeline/internal/social"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
	"ridgeline/terrain"
)

// maxQueuedNews is the bytes of chat and effects kept for a client that is behind.
const maxQueuedNews = 8 << 10

// player implements rules.Player. What every tick touches comes first.
type player struct {
	*things.Character

	sim       *Sim
	seat      Seat  // nil for a computer player
	index     int32 // in the scene
	state     movement.State
	input     protocol.Input // the last one applied
	moving    bool           // in its last step
	triggered bool           // in this tick
	status    protocol.Status
	pace      pace
	history   history
	saved     loginapi.Position

	client   Client            // nil while the connection is lost
	brain    rules.Brain       // nil for a person
	viewer   *interest.Viewer  // nil if it has neither
	servedAt uint32            // the tick of its last snapshot, or of losing its connection
	news     protocol.News     // waiting to be sent
	said     []protocol.Chat   // in this tick
	asked    []protocol.Action // likewise

	identity                   protocol.Identity // as the scene has it
	aim                        rules.Aim
	told                       told
	beamView                   beamView
	mute                       string         // as it was last told
	circle                     *social.Circle // never nil
	nameKey                    string         // "" for anyone but a person on this server
	chats, commands, refusals  allowance
	progress                   loginapi.Progress
	earned                     bool              // since it was last saved
	leaving                    *protocol.Goodbye // why it will go, once it has lingered
	leftAt                     uint32
	returning, dismissed, gone bool

	// These are for a realm.
	epoch      int64 // of its lease
	life       uint8 // changes when it is put somewhere else
	nameBytes  []byte
	ghost      *ghost    // nil unless it is another server's
	crossing   *crossing // nil unless it is on its way to one
	restsUntil uint32    // before it is handed over for walking
	summonedTo string    // the URL of a server that has asked for it
	repeats    bool      // its first inputs here may be ones that its last server applied
}

func (p *player) pose() protocol.Pose {
	pose := protocol.PoseOf(p.state, p.input.Input, p.moving)
	if p.status.Shielded {
		pose.Stance |= protocol.Shielded
	}
	return pose
}

func (p *player) position() loginapi.Position {
	feet := p.state.Feet
	return loginapi.Position{X: feet.X, Y: feet.Y, Z: feet.Z, Yaw: float32(p.input.Yaw.Radians())}
}

func (p *player) ID() int64                  { return p.identity.ID }
func (p *player) Name() string               { return p.identity.Name }
func (p *player) Computer() bool             { return p.brain != nil }
func (p *player) Returning() bool            { return p.returning }
func (p *player) Body() movement.State       { return p.state }
func (p *player) Buttons() movement.Buttons  { return p.input.Buttons }
func (p *player) Trigger() (rules.Aim, bool) { return p.aim, p.triggered }
func (p *player) Status() *protocol.Status   { return &p.status }
func (p *player) Facing() movement.Angle     { return p.input.Yaw }

func (p *player) Drawn(view protocol.ViewTime) terrain.Vec3 {
	return p.history.at(rewindTo(view, p.sim.tick)).feet
}

func (p *player) TakeMail() []loginapi.Mail {
	if p.seat == nil {
		return nil
	}
	return p.seat.TakeMail()
}

// What cannot be undone waits for the open transaction to succeed. Asking first spares other games the making of a closure.
func (p *player) mustWait() bool { return p.sim.things.InTransaction() }

// elsewhere reports whether it is a ghost, which cannot be changed from here. It fails a handler that tries.
func (p *player) elsewhere() bool { return p.ghost != nil && !p.MayChange() }

func (p *player) Tell(text string) {
	p.sim.things.Later(func() { p.notify(text) })
}

func (p *player) SetOut(out bool) {
	if p.elsewhere() {
		return
	}
	if p.mustWait() {
		p.sim.things.Later(func() { p.SetOut(out) })
		return
	}
	p.state.Out = out
}

func (p *player) Place(at terrain.Vec3, facing movement.Angle) {
	if p.elsewhere() {
		return
	}
	if p.mustWait() {
		p.sim.things.Later(func() { p.Place(at, facing) })
		return
	}
	out := p.state.Out
	p.state.Out = false
	if !p.gone && p.sim.world.Contains(at) && p.settle(at) { // clear of others, even if it is out just now
		p.input.Yaw = facing
		p.input.Pitch = 0
		p.reenter()
		p.cue(protocol.Cue{Kind: protocol.CuePlaced, Yaw: facing})
	}
	p.state.Out = out
}

// reenter has viewers see it leave, and test their sight of it afresh.
func (p *player) reenter() {
	p.life++
	p.identity.Team = p.status.Team
	p.sim.scene.Renew(p.index, p.identity)
}

func (p *player) Cue(kind protocol.CueKind, yaw movement.Angle) {
	if p.mustWait() {
		p.sim.things.Later(func() { p.Cue(kind, yaw) })
		return
	}
	const sector = 1 << 12
	p.cue(protocol.Cue{Kind: kind, Yaw: (yaw + sector/2) &^ (sector - 1)})
}

func (p *player) cue(c protocol.Cue) {
	if p.brain != nil {
		p.told.cues = append(p.told.cues, c)
	} else if p.listening() {
		p.news = protocol.Add(p.news, c)
	}
}

// listening reports whether news that may be missed should be queued.
func (p *player) listening() bool { return p.client != nil && len(p.news) < maxQueuedNews }

func (p *player) Award(xp int) {
	if p.elsewhere() {
		return
	}
	if p.mustWait() {
		p.sim.things.Later(func() { p.Award(xp) })
		return
	}
	p.progress.XP = max(p.progress.XP+int64(xp), 0)
	p.earn()
}

func (p *player) Count(statistic string, n int) {
	if p.elsewhere() {
		return
	}
	if p.mustWait() {
		p.sim.things.Later(func() { p.Count(statistic, n) })
		return
	}
	_, known := p.progress.Stats[statistic]
	storable := len(statistic) <= loginapi.MaxStatName && utf8.ValidString(statistic) && !strings.Contains(statistic, "\x00")
	room := len(p.progress.Stats) < loginapi.MaxStats
	if !known && (!storable || !room) {
		return
	}
	if p.progress.Stats == nil {
		p.progress.Stats = map[string]int64{}
	}
	p.progress.Stats[statistic] += int64(n)
	p.earn()
}

func (p *player) earn() {
	p.status.XP = p.progress.XP
	if !p.earned && p.seat != nil && p.crossing == nil {
		p.earned = true
		p.sim.earners = append(p.sim.earners, p)
	}
}
