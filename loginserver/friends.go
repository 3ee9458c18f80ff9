package loginserver

import (
	"fmt"
	"slices"
	"strings"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
)

const (
	friendHelp     = "/friend NAME asks to be friends. Also: /friend accept, decline or remove NAME."
	youAreIgnoring = "You are ignoring NAME. Type /unignore NAME first."
)

var (
	tooManyFriends = fmt.Sprintf("You or NAME already have %d friends, which is the most.", store.MaxFriends)

	askFriend = verb{change: (*store.Store).AskFriend, asks: true, words: map[store.Outcome]string{
		"asked":         "You have asked NAME to be your friend.",
		"asked_already": "You have asked NAME already. You can ask again a week after that.",
		"already":       "NAME is your friend already.",
		"ignoring":      youAreIgnoring,
		"full":          tooManyFriends,
	}}

	friendVerbs = map[string]verb{
		"add": askFriend,
		"accept": {change: (*store.Store).AcceptFriend, waiting: isAsking, words: map[store.Outcome]string{
			"not_asked": "NAME has not asked to be your friend.",
			"full":      tooManyFriends,
		}},
		"decline": {change: (*store.Store).DeclineFriend, waiting: isAsking, words: map[store.Outcome]string{
			"declined":  "You have declined NAME, who is not told.",
			"not_asked": "NAME has not asked to be your friend.",
		}},
		"remove": {change: (*store.Store).RemoveFriend, words: map[store.Outcome]string{
			"removed": "NAME is off your list of friends.",
			"no_tie":  "NAME is not on your list of friends.",
		}},
	}
)

func isAsking(c social.Contact) bool { return c.Asking }

func (s *Server) friendCommand(t typist, rest string) (social.Reply, error) {
	if rest == "" {
		return s.listFriends(t)
	}
	word, name := firstWord(rest)
	if v, known := friendVerbs[strings.ToLower(word)]; known {
		return s.do(t, v, name, friendHelp)
	}
	return s.do(t, askFriend, rest, friendHelp)
}

func (s *Server) listFriends(t typist) (social.Reply, error) {
	circle, err := s.circleOf(t)
	if err != nil {
		return social.Reply{}, err
	}
	lines := slices.Concat(
		listing("Online", circle, func(c social.Contact) bool { return c.Friend && c.Server != 0 }),
		listing("Offline", circle, func(c social.Contact) bool { return c.Friend && c.Server == 0 }),
		listing("Asking to be your friend", circle, isAsking),
		listing("You have asked", circle, func(c social.Contact) bool { return c.Asked }),
	)
	if lines == nil {
		return say("You have no friends on your list yet. %s", friendHelp), nil
	}
	return social.Reply{Lines: lines}, nil
}
