package loginserver

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
)

const (
	partyHelp = "/party invite NAME starts or grows a party. Also: /party accept, decline or remove NAME, /party leave, " +
		"and /party map on or off, which shows them where you are."
	noParty = "You are in no party. Type /party invite NAME to start one."
)

var (
	partyIsFull = fmt.Sprintf("The party is full: it has %d members.", social.MaxParty)

	partyVerbs = map[string]verb{
		"invite": {change: (*store.Store).InviteToParty, asks: true, words: map[store.Outcome]string{
			"asked":         "You have invited NAME to your party.",
			"asked_already": "You have invited NAME already. You can do so again 10 minutes after that.",
			"already":       "NAME is in your party already.",
			"offline":       "NAME is not online.",
			"ignoring":      youAreIgnoring,
			"full":          partyIsFull,
		}},
		"accept": {change: (*store.Store).AcceptParty, waiting: isInviting, words: map[store.Outcome]string{
			"not_asked": "You have no invitation from NAME.",
			"in_party":  "You are in a party already. Type /party leave first.",
			"full":      partyIsFull,
		}},
		"decline": {change: (*store.Store).DeclineParty, waiting: isInviting, words: map[store.Outcome]string{
			"declined":  "You have declined NAME, who is not told.",
			"not_asked": "You have no invitation from NAME.",
		}},
		"remove": {change: (*store.Store).RemoveFromParty, words: map[store.Outcome]string{
			"no_tie":     "NAME is not in your party.",
			"not_leader": "Only the party's leader can remove NAME.",
		}},
	}
)

func isInviting(c social.Contact) bool { return c.Invites }

func (s *Server) partyCommand(t typist, rest string) (reply social.Reply, err error) {
	word, name := firstWord(rest)
	if v, known := partyVerbs[strings.ToLower(word)]; known {
		return s.do(t, v, name, partyHelp)
	}
	circle, err := s.circleOf(t)
	if err != nil {
		return reply, err
	}
	rest = strings.ToLower(rest)
	switch {
	case rest == "":
		return listParty(circle), nil
	case !slices.Contains([]string{"leave", "map on", "map off"}, rest):
		return say(partyHelp), nil
	case circle.Party == 0:
		return say(noParty), nil
	case rest == "leave":
		_, err = s.store.RemoveFromParty(t.ctx(), t.Character, t.Character)
	case rest == "map on":
		err = s.store.ShowOnMap(t.ctx(), t.Character, true)
		reply = say("Your party now sees you on its maps.")
	default:
		err = s.store.ShowOnMap(t.ctx(), t.Character, false)
		reply = say("Your party is no longer shown where you are.")
	}
	reply.Changed = circle.Members()
	return reply, err
}

func listParty(circle *social.Circle) social.Reply {
	lines := slices.Concat(
		listing("Leader", circle, func(c social.Contact) bool { return c.Leader }),
		listing("Members", circle, func(c social.Contact) bool { return c.Member && !c.Leader }),
		listing("Inviting you", circle, isInviting),
	)
	if lines == nil {
		lines = []string{"You are in no party."}
	}
	return social.Reply{Lines: append(lines, partyHelp)}
}
