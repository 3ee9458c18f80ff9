package app

import (
	"fmt"
	"math"
	"time"

	"ridgeline/client/internal/sound"
	"ridgeline/client/session"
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
	respawnSeconds          float64
	taggedBy                string
	level, levelShare       float64
}

func (c *combat) bind(a *App) {
	c.app = a
	s := a.Scope
	s.Numbers["health"], s.Numbers["health.share"], s.Texts["health.colour"] = &c.health, &c.healthShare, &c.healthColour
	s.Drawings["reticle"], s.Numbers["charge"], s.Flags["charging"], s.Numbers["pain"] = &c.reticle, &c.charge, &c.charging, &c.pain
	s.Flags["out"], s.Texts["out.by"], s.Numbers["out.seconds"], s.Flags["shielded"] = &c.out, &c.taggedBy, &c.respawnSeconds, &c.shielded
	s.Numbers["level"], s.Numbers["level.share"] = &c.level, &c.levelShare
	c.show(protocol.Status{})
}

func (c *combat) update(p *play) {
	status, self := p.session.Status(), p.session.Self()
	if level := loginapi.Level(status.XP); float64(level) > c.level && p.hadStatus {
		c.app.Announce(fmt.Sprint("You have reached level ", level))
		c.app.sound.PlayHere(sound.Fanfare, 0.6)
	}
	p.hadStatus = status.MaxHealth > 0
	c.show(status)
	c.reticle.update(c.app.Now, self.Yaw)
	c.charge, c.pain = float64(p.session.Charge()), max(c.pain-2.5*c.app.Seconds, 0)
	c.charging, c.out = status.RechargeTicks > 0 && c.charge < 1, self.Out && !p.session.Match().Over
	c.respawnSeconds = secondsUntil(status.RespawnAt, p.session)
}

// show gives full health to someone in a world with no rules.
func (c *combat) show(status protocol.Status) {
	if status.MaxHealth == 0 {
		status.Health, status.MaxHealth = 100, 100
	}
	c.health, c.healthShare, c.healthColour = float64(status.Health), float64(status.Health)/float64(status.MaxHealth), "good"
	if c.healthShare <= 0.4 {
		c.healthColour = "alarm"
	} else if c.healthShare <= 0.7 {
		c.healthColour = "accent"
	}
	level := loginapi.Level(status.XP)
	c.level, c.levelShare = float64(level), float64(status.XP-loginapi.LevelXP(level))/float64(loginapi.LevelXP(level+1)-loginapi.LevelXP(level))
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
			p.controls.Yaw, p.controls.Pitch, c.reticle.flashes = cue.Yaw.Radians(), 0, nil
		}
		return
	case protocol.CueHit:
		effect, lasts = sound.Tick, hitTime
	case protocol.CueTagged:
		effect, lasts = sound.Chime, 2*hitTime
	case protocol.CueHurt:
		effect, lasts, c.pain = sound.Buzz, hurtTime, 1
	case protocol.CuePickup:
		effect = sound.Heal
	default:
		return
	}
	if c.app.sound.PlayHere(effect, 0.8); lasts > 0 {
		c.reticle.show(cue, lasts)
	}
}
