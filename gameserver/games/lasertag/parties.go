package lasertag

import "ridgeline/shared/movement"

// partyTeam returns the team of whoever of a fighter's party came here first, or 0 if no other member is here.
func (g *tag) partyTeam(f *fighter) uint8 {
	party := f.Party()
	if party == 0 {
		return 0
	}
	var team uint8
	for _, other := range g.fighters {
		if other.Party() != party {
			continue
		}
		if team == 0 {
			team = other.status.Team
		}
		if other != f {
			return team
		}
	}
	return 0
}

// gatherParties sends someone who has joined a party to its base. That heals them, so it is done once a round: after that
// they change teams when they are next tagged.
func (g *tag) gatherParties() {
	if g.game.Tick()%movement.TickRate != 0 || g.game.Match().Over {
		return
	}
	teams := map[int64]uint8{}
	for _, f := range g.fighters {
		party := f.Party()
		switch {
		case party == 0:
		case teams[party] == 0:
			teams[party] = f.status.Team
		case teams[party] != f.status.Team && !f.gathered && !f.Body().Out:
			f.gathered = true
			g.respawn(f)
			f.Tell("You have moved to your party's team.")
		}
	}
}
