package app

import (
	"fmt"
	"math"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/client/internal/sound"
	"ridgeline/client/session"
	"ridgeline/internal/stock"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

// combat is the part of the HUD that is about the player's own fight.
type combat struct {
	app                     *App
	reticle                 reticle
	health, healthShare     float64
	healthColour            string
	charge, pain            float64
	charging, out, shielded bool
	knockedOut              bool // in a game with no tagging
	respawnSeconds          float64
	taggedBy                string
	level, levelShare       float64
}

func (c *combat) bind(a *App) {
	c.app = a
	s := a.Scope
	s.Numbers["health"] = &c.health
	s.Numbers["health.share"] = &c.healthShare
	s.Texts["health.colour"] = &c.healthColour
	s.Drawings["reticle"] = &c.reticle
	s.Numbers["charge"] = &c.charge
	s.Flags["charging"] = &c.charging
	s.Numbers["pain"] = &c.pain
	s.Flags["out"] = &c.out
	s.Flags["knocked-out"] = &c.knockedOut
	s.Texts["out.by"] = &c.taggedBy
	s.Numbers["out.seconds"] = &c.respawnSeconds
	s.Flags["shielded"] = &c.shielded
	s.Numbers["level"] = &c.level
	s.Numbers["level.share"] = &c.levelShare
	c.show(protocol.Status{})
}

func (c *combat) update(p *play) {
	status := p.session.Status()
	self := p.session.Self()
	if level := loginapi.Level(status.XP); float64(level) > c.level && p.hadStatus && *c.app.game.shows[stock.HUDLevel] {
		c.app.Announce(fmt.Sprint("You have reached level ", level))
		c.app.sound.PlayHere(sound.Fanfare, 0.6)
	}
	p.hadStatus = status.MaxHealth > 0
	c.show(status)
	c.reticle.update(c.app.Now, self.Yaw)
	c.charge = float64(p.session.Charge())
	c.pain = max(c.pain-2.5*c.app.Seconds, 0)
	c.charging = c.app.game.blaster && status.RechargeTicks > 0 && c.charge < 1
	c.knockedOut = self.Out && c.app.game.hasThings && !c.app.game.blaster
	c.out = self.Out && !p.session.Match().Over && !c.knockedOut
	c.respawnSeconds = secondsUntil(status.RespawnAt, p.session)
}

// show gives full health to someone in a world with no rules.
func (c *combat) show(status protocol.Status) {
	if status.MaxHealth == 0 {
		status.Health = 100
		status.MaxHealth = 100
	}
	c.health = float64(status.Health)
	c.healthShare = float64(status.Health) / float64(status.MaxHealth)
	c.healthColour = gui.ShareColour(c.healthShare)
	level := loginapi.Level(status.XP)
	c.level = float64(level)
	reached := loginapi.LevelXP(level)
	next := loginapi.LevelXP(level + 1)
	c.levelShare = float64(status.XP-reached) / float64(next-reached)
	c.shielded = status.Shielded
}

func secondsUntil(tick uint32, s *session.Session) float64 {
	return math.Ceil(max(float64(tick)-float64(s.Tick()), 0) / movement.TickRate)
}

func (c *combat) cue(cue protocol.Cue) {
	var effect sound.Effect
	var lasts time.Duration
	switch cue.Kind {
	case protocol.CuePlaced:
		if p := c.app.play; p != nil {
			p.controls.Yaw = cue.Yaw.Radians()
			p.controls.Pitch = 0
			c.reticle.flashes = nil
		}
		return
	case protocol.CueHit:
		effect = sound.Tick
		lasts = hitTime
	case protocol.CueTagged:
		effect = sound.Chime
		lasts = 2 * hitTime
	case protocol.CueHurt:
		effect = sound.Buzz
		lasts = hurtTime
		c.pain = 1
	case protocol.CuePickup:
		effect = sound.Heal
	default:
		return
	}
	c.app.sound.PlayHere(effect, 0.8)
	if lasts > 0 {
		c.reticle.show(cue, lasts)
	}
}
