package homestead

import (
	"fmt"
	"maps"
	"slices"

	"ridgeline/gameserver/rules"
	"ridgeline/shared/protocol"
)

// maxGoals is how many goals the panels have room for.
const maxGoals = 4

// What a goal can ask for, besides an action.
const (
	doGet    = "get"
	doBring  = "bring"
	doDefeat = "defeat"
)

// gainingActions are the built-in actions that give items, and goalActions all those that a goal can name.
var (
	gainingActions = []string{protocol.ActionGather, protocol.ActionCraft, protocol.ActionPickUp, protocol.ActionBuy}
	goalActions    = []string{
		protocol.ActionGather, protocol.ActionBuy, protocol.ActionSell, protocol.ActionPlace, protocol.ActionOpen, protocol.ActionConsume,
	}
)

// book is rules/quests.toml.
type book struct {
	OfferHint    string  `toml:"offer_hint"`
	ReadyHint    string  `toml:"ready_hint"`
	Waiting      string  `toml:"waiting"`
	Finished     string  `toml:"finished"`
	FinishedHint string  `toml:"finished_hint"`
	Quests       []quest `toml:"quest"`
}

type quest struct {
	Title   string         `toml:"title"`
	Offer   string         `toml:"offer"`
	Thanks  string         `toml:"thanks"`
	Gives   map[string]int `toml:"gives"`
	XP      int            `toml:"xp"`
	Repeats bool           `toml:"repeats"`
	Goals   []goal         `toml:"goals"`

	reward string // Gives and XP in words
}

type goal struct {
	Do    string `toml:"do"`
	Kind  string `toml:"kind"`
	Count int    `toml:"count"` // 1 if left out
	Text  string `toml:"text"`
	Hint  string `toml:"hint"`
	Place string `toml:"place"`
}

func (g goal) need() int64 { return int64(max(g.Count, 1)) }

// after returns the quest that follows so many finished ones, or nil.
func (b *book) after(finished int64) *quest {
	finished = max(finished, 0)
	if finished < int64(len(b.Quests)) {
		return &b.Quests[finished]
	}
	first := slices.IndexFunc(b.Quests, func(q quest) bool { return q.Repeats })
	if first < 0 {
		return nil
	}
	chores := b.Quests[first:]
	return &chores[(finished-int64(first))%int64(len(chores))]
}

func (g *game) checkBook(m *rules.Mistakes) {
	if len(g.book.Quests) == 0 {
		m.Add("quest", "the file needs at least one [[quest]]")
	}
	for i, q := range g.book.Quests {
		key := fmt.Sprint("quest.", i+1, ".")
		if q.Title == "" {
			m.Add(key+"title", "a quest needs a title")
		}
		if i > 0 && g.book.Quests[i-1].Repeats && !q.Repeats {
			m.Add(key+"repeats", "a quest that does not repeat must come before those that do")
		}
		checkRange(m, key+"xp", q.XP, 0, protocol.MaxCount)
		for _, kind := range slices.Sorted(maps.Keys(q.Gives)) {
			g.checkKind(m, key+"gives."+kind, kind)
			checkRange(m, key+"gives."+kind, q.Gives[kind], 1, protocol.MaxCount)
		}
		if len(q.Goals) == 0 || len(q.Goals) > maxGoals {
			m.Add(key+"goals", fmt.Sprint("a quest needs from 1 to ", maxGoals, " goals"))
		}
		for j, goal := range q.Goals {
			goalKey := fmt.Sprint(key, "goals.", j+1, ".")
			g.checkGoal(m, goalKey, goal)
			if q.Repeats && goal.Do == doGet {
				m.Add(goalKey+"do", `the same items would meet this goal every time; use "bring"`)
			}
		}
	}
}

func (g *game) checkGoal(m *rules.Mistakes, key string, goal goal) {
	needsKind := []string{doGet, doBring, doDefeat}
	valid := slices.Concat(needsKind, goalActions, g.content.Actions)
	if !slices.Contains(valid, goal.Do) {
		m.Unknown(key+"do", "goal", goal.Do, valid)
	}
	if goal.Kind != "" || slices.Contains(needsKind, goal.Do) {
		g.checkKind(m, key+"kind", goal.Kind)
	}
	checkRange(m, key+"count", goal.Count, 0, protocol.MaxCount)
	if goal.Text == "" {
		m.Add(key+"text", "a goal needs a text for the tracker")
	}
	if goal.Place != "" && !slices.Contains(g.plan.names(), goal.Place) {
		m.Unknown(key+"place", "place", goal.Place, g.plan.names())
	}
}
