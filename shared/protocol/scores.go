package protocol

import (
	"encoding/binary"

	"ridgeline/shared/world"
)

// Match is how the round stands.
type Match struct {
	Standing
	Objective string // one line, for the player
}

// Standing is the numbers of a Match.
type Standing struct {
	Scores [world.MaxTeams]int32 // by team, the first being team 1
	Goal   int32
	Over   bool
	Winner uint8  // a team, or 0
	NextAt uint32 // the tick at which the next round starts, once this one is over
}

// AddMatch adds how the round stands.
func (n News) AddMatch(m Match) News {
	grown, _ := binary.Append(n.beginItem(ItemMatch), binary.BigEndian, m.Standing) // its size is fixed
	return n.endItem(appendTexts(grown, m.Objective))
}

// Match decodes an ItemMatch.
func (i Item) Match() (m Match, err error) {
	used, err := binary.Decode(i.Body, binary.BigEndian, &m.Standing)
	if err != nil {
		return m, malformed("a match is cut short")
	}
	err = readTexts(i.Body[used:], &m.Objective)
	return m, err
}

// Feed is a line such as "Ann tagged Bob", with each name in its team's colour.
type Feed struct {
	ActorTeam, SubjectTeam uint8
	Actor, Verb, Subject   string
}

// AddFeed adds a line of the feed.
func (n News) AddFeed(f Feed) News {
	grown := append(n.beginItem(ItemFeed), f.ActorTeam, f.SubjectTeam)
	grown = appendTexts(grown, f.Actor, f.Verb, f.Subject)
	return n.endItem(grown)
}

// Feed decodes an ItemFeed.
func (i Item) Feed() (f Feed, err error) {
	if len(i.Body) < 2 {
		return f, malformed("a feed item is cut short")
	}
	f.ActorTeam, f.SubjectTeam = i.Body[0], i.Body[1]
	err = readTexts(i.Body[2:], &f.Actor, &f.Verb, &f.Subject)
	return f, err
}

// Score is a row of the scoreboard.
type Score struct {
	Tally
	Name string
}

// Tally is the numbers of a Score.
type Tally struct {
	Rank        uint8 // its row; 0 starts the board anew
	Team        uint8
	Computer    bool
	Level       uint16
	Score, Outs int32
}

// AddScore adds a row of the scoreboard.
func (n News) AddScore(s Score) News {
	grown, _ := binary.Append(n.beginItem(ItemScore), binary.BigEndian, s.Tally) // its size is fixed
	return n.endItem(appendTexts(grown, s.Name))
}

// Score decodes an ItemScore.
func (i Item) Score() (s Score, err error) {
	used, err := binary.Decode(i.Body, binary.BigEndian, &s.Tally)
	if err != nil {
		return s, malformed("a score is cut short")
	}
	err = readTexts(i.Body[used:], &s.Name)
	return s, err
}
