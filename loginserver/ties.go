package loginserver

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// requestAllowance is for asking to be friends and inviting to a party, together: 20 at once, and then 20 an hour.
var requestAllowance = store.Allowance{Kind: "request", Cost: 3 * time.Minute, Window: time.Hour}

// verb is something that a player does about another, such as asking to be friends.
type verb struct {
	change store.TieChange
	// asks is set if it puts a question to the other.
	asks bool
	// orDeleted is set if the other may be a character that was deleted lately.
	orDeleted bool
	// waiting, unless it is nil, picks those whom it may be about, so that the name can be left out if there is only one.
	waiting func(social.Contact) bool
	// words are for each outcome, with NAME for the other. There are none where the game server tells of the change itself.
	words map[store.Outcome]string
}

func (s *Server) circleOf(t typist) (*social.Circle, error) {
	circles, err := s.store.Circles(t.ctx(), t.call.key, social.Roll{Run: t.run, Characters: []int64{t.Character}})
	if len(circles) == 0 {
		return &social.Circle{}, err
	}
	return &circles[0], err
}

// do carries out a verb, and answers with the usage if it lacks a name.
func (s *Server) do(t typist, v verb, name, usage string) (reply social.Reply, err error) {
	circle, err := s.circleOf(t)
	if err != nil {
		return reply, err
	}
	if name == "" && v.waiting != nil {
		name = strings.Join(namesOf(circle, v.waiting), " ")
		usage = "Several are waiting for your answer, so add a name."
		if name == "" {
			usage = "Nobody is waiting for your answer."
		}
	}
	if name == "" || strings.Contains(name, " ") {
		return say("%s", usage), nil
	}
	other, err := s.otherPlayer(t, name, v.orDeleted)
	if err == nil && v.asks {
		err = s.mayAsk(t)
	}
	if err != nil {
		return reply, err
	}
	outcome, err := v.change(s.store, t.ctx(), t.Character, other.ID)
	if err != nil {
		return reply, err
	}
	if words := v.words[outcome]; words != "" {
		reply.Lines = []string{strings.ReplaceAll(words, "NAME", other.Name)}
	}
	now, err := s.circleOf(t)
	reply.Changed = append(now.Members(), t.Character, other.ID)
	reply.Changed = append(reply.Changed, circle.Members()...)
	return reply, err
}

func (s *Server) mayAsk(t typist) error {
	if t.Mute != "" {
		return badRequest(loginapi.CodeBadRequest, errors.New(t.Mute))
	}
	return s.spend(t, requestAllowance, "you have sent too many requests")
}

func namesOf(circle *social.Circle, wanted func(social.Contact) bool) (names []string) {
	for _, contact := range circle.Contacts {
		if wanted(contact) {
			names = append(names, contact.Name)
		}
	}
	return names
}

// listing returns lines that name some contacts after a title, or none if there are none.
func listing(title string, circle *social.Circle, wanted func(social.Contact) bool) (lines []string) {
	const namesInLine = 6 // a notice holds 800 bytes
	listed := 0
	for _, contact := range circle.Contacts {
		if !wanted(contact) {
			continue
		}
		name := contact.Name
		if contact.Place != "" {
			name = fmt.Sprintf("%s (on %s)", name, contact.Place)
		}
		if listed%namesInLine == 0 {
			lines = append(lines, title+": "+name)
		} else {
			lines[len(lines)-1] += ", " + name
		}
		listed++
	}
	return lines
}
