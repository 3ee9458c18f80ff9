package app

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"ridgeline/client/internal/minimap"
	"ridgeline/client/internal/stage"
	"ridgeline/client/session"
	"ridgeline/shared/movement"
	"ridgeline/terrain"
)

const (
	pingRefresh = 500 * time.Millisecond
	// quietReconnect is how long a lost connection goes unmentioned, since most are
	// back by then.
	quietReconnect = time.Second
)

// hud is what is shown over the world.
type hud struct {
	app       *App
	minimap   minimap.Map
	prompt    prompt
	self      session.Character
	ping      float64
	aiming    bool
	refreshAt time.Time

	lostAt      time.Time // zero while connected
	lostCause   string
	lostSeconds float64
}

func (h *hud) bind(a *App) {
	h.app = a
	s := a.Scope
	s.Texts["prompt"] = &h.prompt.text
	s.Texts["floor"] = &h.prompt.floor
	s.Drawings["minimap"] = &h.minimap
	s.Way = h.way
	s.Numbers["ping"] = &h.ping
	s.Flags["aiming"] = &h.aiming
	s.Texts["reconnecting.cause"] = &h.lostCause
	s.Numbers["reconnecting.seconds"] = &h.lostSeconds
}

func (h *hud) update(p *play) {
	a := h.app
	h.aiming = !a.inMenu() && !a.combat.out && !a.combat.knockedOut && !a.match.boardShown
	a.Hint = ""
	if !a.inMenu() && !stage.Captured() {
		a.Hint = "Click to look around"
	}
	h.self = p.session.Self()
	h.minimap.Update(p.world, h.self, p.others, p.session.Markers())
	h.minimap.Pin(p.landmarks.all, p.session.Spawn())
	h.showParty(p)
	h.prompt.update(p)
	h.watchConnection(p.session.Reconnecting())
	if a.Now.Before(h.refreshAt) {
		return
	}

	stats := p.session.Stats()
	h.refreshAt = a.Now.Add(pingRefresh)
	h.ping = float64(stats.RoundTrip.Milliseconds())
	if a.ShowsStatistics() {
		feet := p.session.Self().Feet
		server := whereabouts(a.servers.chosen, p.session.ServerURL(), stats.Handovers)
		a.SetNetwork(fmt.Sprintf("%d ms jitter · %d ms delay · %d B/s\nx %.1f  y %.1f  z %.1f · %d known%s",
			stats.Jitter.Milliseconds(), stats.Delay.Milliseconds(), stats.BytesPerSecond, feet.X, feet.Y, feet.Z, len(p.others), server))
	}
}

func (h *hud) showParty(p *play) {
	var members []minimap.Member
	for _, b := range p.session.AppendBeacons(nil) {
		member := minimap.Member{At: b.At, Initial: strings.ToUpper(fmt.Sprintf("%.1s", h.app.friends.contact(b.ID).Name))}
		// One who is in sight moves more smoothly than a beacon.
		if i := slices.IndexFunc(p.others, func(other session.Character) bool { return other.ID == b.ID }); i >= 0 {
			member.At = p.others[i].Feet
		}
		members = append(members, member)
	}
	h.minimap.ShowParty(members)
}

// way is a gui.Way.
func (h *hud) way(x, z float64) (metres, radians float64) {
	way := terrain.Vec3{X: float32(x) - h.self.Feet.X, Z: float32(z) - h.self.Feet.Z}
	yaw, _ := movement.Towards(way)
	return float64(way.Len()), (yaw - h.self.Yaw).Radians()
}

// watchConnection does not open its window over a line being typed, where it would take the keys.
func (h *hud) watchConnection(cause error) {
	a := h.app
	if cause == nil {
		h.lostAt = time.Time{}
	} else if h.lostAt.IsZero() {
		h.lostAt = a.Now
		h.lostCause = explain(cause)
	}
	wanted := cause != nil && a.Now.Sub(h.lostAt) > quietReconnect && !a.chat.open
	if wanted {
		h.lostSeconds = math.Floor(a.Now.Sub(h.lostAt).Seconds())
	}
	a.UI.Show("reconnecting.xml", wanted)
}

// takeChatKey lets a player start a line while the game reconnects. Otherwise their typing
// would press the window's button. It reports whether they did.
func (h *hud) takeChatKey() bool {
	a := h.app
	onlyReconnecting := a.UI.IsOpen("reconnecting.xml") && !slices.ContainsFunc(menus, a.UI.IsOpen)
	return onlyReconnecting && a.chat.takeKey()
}
