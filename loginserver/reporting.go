package loginserver

import (
	"time"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
)

const reportHelp = "/report NAME REASON tells the moderators of a player."

// reportAllowance is five at once, and then five an hour.
var reportAllowance = store.Allowance{Kind: "report", Cost: 12 * time.Minute, Window: time.Hour}

func (s *Server) reportCommand(t typist, rest string) (reply social.Reply, err error) {
	name, reason := firstWord(rest)
	if reason == "" {
		return say("Say who, and why: %s", reportHelp), nil
	}
	other, err := s.otherPlayer(t, name, true)
	if err != nil {
		return reply, err
	}
	if err := s.spend(t, reportAllowance, "you have sent too many reports"); err != nil {
		return reply, err
	}
	err = s.store.FileReport(t.ctx(), t.Character, other.ID, reason, t.run.ServerID)
	return say("Your report of %[1]s has gone to the moderators. Type /ignore %[1]s to hear no more from them.", other.Name), err
}
