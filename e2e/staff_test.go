package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"ridgeline/client/session"
	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// operate runs a command of ridgelined on the database, and returns what it printed, which must have some words.
func (r *realm) operate(words string, args ...string) string {
	r.Helper()
	command := exec.CommandContext(r.Context(), testenv.Program(r.T, "ridgelined"), append(args, "--database-url", r.DatabaseURL)...)
	output, _ := command.CombinedOutput()
	if !strings.Contains(string(output), words) {
		r.Errorf("%v printed %q; want %q", args, output, words)
	}
	return strings.TrimSpace(string(output))
}

func (p *player) timesHeard(words string) (n int) {
	p.do(func() {
		for _, line := range p.heard {
			n += strings.Count(line.Text, words)
		}
	})
	return n
}

func TestAModeratorKeepsOrderFromTheChatBox(t *testing.T) {
	r := startRealm(t)
	server, _ := r.game(gameserver.Config{Name: "a"})
	mona, rude, ann := r.join("Mona", server), r.join("Rude", server), r.join("Ann", server)
	mona.types("/kick Rude", "/kick needs the role of moderator")
	r.operate("Mona now has the role of moderator", "account", "role", "Mona", "moderator")
	r.operate("role of admin", "account", "role", "Ann", "admin")
	mona.types("/help", "/ban NAME TIME")
	mona.neverHeard("/announce")
	mona.types("/announce hello", "/announce needs the role of admin")
	mona.types("/ban ann forever", "as high as your own")
	mona.types("/mute Rude spam", "no length of time")

	rude.says(protocol.Whisper, "Ann", "an insult")
	ann.hears("an insult")
	ann.types("/report Rude insults me", "gone to the moderators")
	r.await("the line is attached", "SELECT lines <> '[]' FROM admin.reports")
	mona.types("/reports", "Ann on Rude: insults me")
	mona.types("/reports 1", "[whisper] Rude: an insult")
	r.operate("Rude to Ann: an insult", "report", "show", "1")
	r.operate("no report has the number 2", "report", "show", "2")

	mona.types("/rename rude Polite bar", "Renamed rude to Polite, and barred")
	mona.until("she sees the new name", func() bool {
		return slices.ContainsFunc(mona.others(), func(c session.Character) bool { return c.Name == "Polite" })
	})
	mona.types("/mute Polite 30m think again", "Muted Rude until")
	rude.hears("think again")
	mona.types("/ban Polite 7d insults", "Banned Rude until")
	rude.expectEnd(protocol.CodeBanned, "insults")
	mona.types("/close 1 banned for a week", "Closed report 1")
	r.await("each deed is hers", `
		SELECT string_agg(kind, ' ' ORDER BY s.id) = 'rename mute ban' FROM admin.sanctions s JOIN admin.audit_log l USING (id)
		WHERE (l.actor, as_role, application) = ('Mona', 'moderator', 'chat')`)
}

func TestPlayersAreToldOfMaintenanceAndOnlyStaffStay(t *testing.T) {
	r := startRealm(t)
	r.operate("Set the message", "motd", "Be", "kind")
	a, _ := r.game(gameserver.Config{Name: "a"})
	b, _ := r.game(gameserver.Config{Name: "b"})
	ann, mona := r.join("Ann", a), r.join("Mona", b)
	ann.hears("Be kind")
	r.operate("moderator", "account", "role", "Mona", "moderator")
	r.operate("Announced", "announce", "Wolves!")
	mona.hears("Announcement: Wolves!")

	r.operate("in 10 minutes", "maintenance", "start", "a new map", "--in", "10m")
	ann.hears("closes for maintenance in 10 minutes: a new map")
	r.operate("The game is open", "maintenance", "cancel")
	ann.hears("The maintenance is cancelled")
	r.operate("in 1 second", "maintenance", "start", "a new map", "--in", "1s")
	ann.expectEnd(loginapi.CodeMaintenance, "closed for maintenance: a new map")
	mona.hears("closed for maintenance")
	mona.walkEast(1)
	if n := mona.timesHeard("Wolves!"); n != 1 {
		t.Errorf("the announcement came %d times", n)
	}

	r.operate("127.0.0.1", "account", "visits", "Ann")
	r.operate("Mona", "account", "alts", "Ann")
	r.operate(`"visits"`, "account", "data", "Ann")
	r.operate("with 0 playing", "address", "ban", "192.0.2.0/24", "spam", "--for", "1d")
	r.operate("192.0.2.0/24", "address", "list")
	r.operate(r.operate("-", "invite", "create", "--uses", "5")+"  0 of 5 used", "invite", "list")
	r.operate("Reserved", "name", "reserve", "gm*")
	r.operate("gm*", "name", "list")
	r.operate("kept for 3 days", "keep", "chat", "3d")
	r.operate("2 days to 10 years", "keep", "visits", "1h")
}
