package loginserver

import (
	"fmt"
	"slices"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
)

const ignoreHelp = "/ignore NAME silences a player. /unignore NAME undoes it."

var (
	ignore = verb{change: (*store.Store).Ignore, orDeleted: true, words: map[store.Outcome]string{
		"ignored": "You are ignoring NAME, who is not told. Type /unignore NAME to stop.",
		"full":    fmt.Sprintf("You are ignoring %d players, which is the most. Type /ignore for the list.", store.MaxIgnored),
	}}
	unignore = verb{change: (*store.Store).Unignore, orDeleted: true, words: map[store.Outcome]string{
		"removed": "You are no longer ignoring NAME.",
		"no_tie":  "NAME is not on your list. Type /ignore to see it.",
	}}
)

func (s *Server) ignoreCommand(t typist, name string) (social.Reply, error) {
	if name != "" {
		return s.do(t, ignore, name, "Type /ignore NAME, with one name.")
	}
	circle, err := s.circleOf(t)
	if err != nil {
		return social.Reply{}, err
	}
	lines := listing("Ignoring", circle, func(c social.Contact) bool { return c.Ignored })
	if lines == nil {
		return say("You are ignoring nobody. %s", ignoreHelp), nil
	}
	return social.Reply{Lines: lines}, nil
}

func (s *Server) unignoreCommand(t typist, name string) (social.Reply, error) {
	circle, err := s.circleOf(t)
	if err != nil {
		return social.Reply{}, err
	}
	// A deleted character has a name only in this list.
	i := slices.IndexFunc(circle.Contacts, func(c social.Contact) bool { return c.Ignored && name == fmt.Sprint("#", c.ID) })
	if i < 0 {
		return s.do(t, unignore, name, "Type /unignore NAME, with one name.")
	}
	_, err = s.store.Unignore(t.ctx(), t.Character, circle.Contacts[i].ID)
	reply := say("You are no longer ignoring %s.", name)
	reply.Changed = []int64{t.Character}
	return reply, err
}
