package released

import (
	"encoding/binary"
	"fmt"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

const (
	kindReady = 0x03
	kindChat  = 0x06

	whisper1 = 2
	notice1  = 4
)

// enter joins as a released client does, with no features.
func enter(t *testing.T, r release, login loginapi.Client, name string, server loginapi.Server) *line {
	t.Helper()
	testenv.Must(t, login.Register(t.Context(), name, "secret123"))
	login, err := login.LogIn(t.Context(), name, "secret123")
	testenv.Must(t, err)
	character, err := login.CreateCharacter(t.Context(), name)
	testenv.Must(t, err)
	ticket, err := login.Ticket(t.Context(), server.ID, character.ID)
	testenv.Must(t, err)
	l := dial(t, int(server.ID), ticket.URL, r.site(t))
	l.say(appendText1([]byte{kindHello, 0, 1, 0}, ticket.Ticket))
	l.await("a Welcome", func(now *client1) bool { return now.name == name })
	l.say([]byte{kindReady})
	l.await("a Snapshot", func(now *client1) bool { return now.snapshots > 0 })
	return l
}

func appendText1(message []byte, text string) []byte {
	return append(binary.BigEndian.AppendUint16(message, uint16(len(text))), text...)
}

func (l *line) whisper(to, text string) {
	l.say(appendText1(appendText1([]byte{kindChat, whisper1}, to), text))
}

func (l *line) reads(channel byte, from, to, text string) {
	l.t.Helper()
	l.await(text, func(now *client1) bool {
		return now.met[fmt.Sprintf("%v %q", []byte{channel}, []string{from, to, text})]
	})
}

func TestReleasedClientsWhisperAndFormAPartyAcrossServers(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	r := release("testdata/v1")
	login := loginapi.Client{URL: r.up(t, testenv.DatabaseURL(t), 2)}
	servers, err := login.Servers(t.Context())
	testenv.Must(t, err)
	ann := enter(t, r, login, "Ann", servers[0])
	bob := enter(t, r, login, "Bob", servers[1])

	ann.whisper("bob", "psst")
	bob.reads(whisper1, "Ann", "Bob", "psst")
	ann.whisper("/party", "invite Bob")
	ann.reads(whisper1, "Ann", "/party", "invite Bob")
	bob.reads(notice1, "", "", "Ann invites you to a party. To join, type /w /party accept Ann")
	bob.whisper("/party", "accept Ann")
	ann.reads(notice1, "", "", "You are in a party with Bob. To talk to it, start with /w /p")
	bob.reads(notice1, "", "", "You are in a party with Ann. To talk to it, start with /w /p")
	ann.whisper("/p", "hello")
	bob.reads(notice1, "", "", "[Party] Ann: hello")
}
