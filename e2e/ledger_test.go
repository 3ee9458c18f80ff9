//go:build unix

package e2e

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"slices"
	"time"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

const savesRoute = "/v1/game/saves"

// ledger is what game servers were granted and what they saved, by character, as seen from
// between them and the login servers.
type ledger map[int64]*history

type history struct {
	grants []grant
	saves  []save
}

type grant struct {
	loginapi.Grant
	run      loginapi.Run
	answered time.Time
}

// save is one that a game server sent. If its answer was lost, it counts as neither stored nor refused.
type save struct {
	loginapi.Save
	run             loginapi.Run
	seq             int64
	sent            time.Time
	stored, refused bool
}

func (l ledger) of(character int64) *history {
	if l[character] == nil {
		l[character] = &history{}
	}
	return l[character]
}

// note records an exchange, if it is a redeemed ticket or a batch of saves.
func (l ledger) note(e exchange) {
	switch e.route {
	case "/v1/game/redeem":
		l.noteGrant(e)
	case savesRoute:
		l.noteSaves(e)
	}
}

func (l ledger) noteGrant(e exchange) {
	var redemption loginapi.Redemption
	var granted loginapi.Grant
	if e.status != http.StatusOK || json.Unmarshal(e.request, &redemption) != nil || json.Unmarshal(e.reply, &granted) != nil {
		return
	}
	h := l.of(granted.CharacterID)
	h.grants = append(h.grants, grant{Grant: granted, run: redemption.Run, answered: e.answered})
}

func (l ledger) noteSaves(e exchange) {
	var batch loginapi.SaveBatch
	if json.Unmarshal(e.request, &batch) != nil {
		return // the game server was killed as it sent this
	}
	var result loginapi.SaveResult
	answered := e.status == http.StatusOK && json.Unmarshal(e.reply, &result) == nil
	for _, s := range batch.Saves {
		refused := e.status == http.StatusConflict || slices.Contains(result.Refused, s.Lease)
		h := l.of(s.CharacterID)
		h.saves = append(h.saves, save{
			Save:    s,
			run:     batch.Run,
			seq:     batch.Seq,
			sent:    e.sent,
			stored:  answered && !refused,
			refused: refused,
		})
	}
}

// inOrder returns the saves that may have been stored, in the order in which they count.
//
// A game server leaves progress out of a save when it believes that the last it sent is stored. Such a
// save is given that progress here, so that to acknowledge it is to acknowledge the progress too.
func (h *history) inOrder() []save {
	saves := slices.DeleteFunc(slices.Clone(h.saves), func(s save) bool { return s.refused })
	slices.SortFunc(saves, func(a, b save) int {
		return cmp.Or(cmp.Compare(a.Epoch, b.Epoch), cmp.Compare(a.seq, b.seq))
	})
	for i := 1; i < len(saves); i++ {
		if saves[i].Progress == nil && saves[i].Epoch == saves[i-1].Epoch {
			saves[i].Progress = saves[i-1].Progress
		}
	}
	return saves
}

// mayHoldPosition reports whether a position could be the stored one before an epoch: the last that was
// acknowledged, or a later one whose answer was lost.
func (h *history) mayHoldPosition(at *loginapi.Position, before int64) bool {
	for _, s := range slices.Backward(h.inOrder()) {
		if s.Epoch >= before || s.Position == nil {
			continue
		}
		same := at != nil && *at == *s.Position
		if same || s.stored {
			return same
		}
	}
	return at == nil
}

// mayHoldProgress is mayHoldPosition for experience and statistics.
func (h *history) mayHoldProgress(p loginapi.Progress, before int64) bool {
	for _, s := range slices.Backward(h.inOrder()) {
		if s.Epoch >= before || s.Progress == nil {
			continue
		}
		same := p.XP == s.Progress.XP && maps.Equal(p.Stats, s.Progress.Stats)
		if same || s.stored {
			return same
		}
	}
	return p.XP == 0 && len(p.Stats) == 0
}

// fallsShort reports whether p has less of anything than an earlier progress had. In laser tag nothing is ever taken away.
func fallsShort(p, earlier loginapi.Progress) bool {
	for name, count := range earlier.Stats {
		if p.Stats[name] < count {
			return true
		}
	}
	return p.XP < earlier.XP
}

// tally says how much an audit had to judge by.
type tally struct {
	grants                      int
	grantsWithProgress          int // that handed out both experience and statistics
	stored, refused, unanswered int // saves
}

// audit checks that no character has had two owners, and that no acknowledged position, experience or
// statistic was lost or rolled back. Nothing may be saving meanwhile.
func (f *fleet) audit() (n tally) {
	f.Helper()
	f.front.do(func() {
		for id, h := range f.front.ledger {
			for _, g := range h.grants {
				f.auditGrant(h, g)
				f.auditSavesUnder(h, g)
				n.grants++
				if g.XP > 0 && len(g.Stats) > 0 {
					n.grantsWithProgress++
				}
			}
			f.auditStored(id, h)
			n.add(h.saves)
		}
	})
	f.Logf("%+v", n)
	return n
}

// auditGrant checks that a character was handed out as it was last saved, and that it then had one owner.
func (f *fleet) auditGrant(h *history, g grant) {
	id := g.CharacterID
	if !h.mayHoldPosition(g.Position, g.Epoch) {
		f.Errorf("character %d was handed out at %v in epoch %d, which is not where it was last saved", id, g.Position, g.Epoch)
	}
	if !h.mayHoldProgress(g.Progress, g.Epoch) {
		f.Errorf("character %d was handed out with %v in epoch %d, which is not what was last saved", id, g.Progress, g.Epoch)
	}
	for _, s := range h.saves {
		byOldOwner := s.Epoch < g.Epoch && s.sent.After(g.answered)
		bySecondOwner := s.Epoch == g.Epoch && s.run != g.run
		if s.stored && (byOldOwner || bySecondOwner) {
			f.Errorf("character %d was saved by %v in epoch %d, while %v had it in epoch %d", id, s.run, s.Epoch, g.run, g.Epoch)
		}
	}
}

// auditSavesUnder checks that a game server built on the progress that it was granted, and never went back.
func (f *fleet) auditSavesUnder(h *history, g grant) {
	earlier := g.Progress
	for _, s := range h.inOrder() {
		if s.Epoch != g.Epoch || s.Progress == nil {
			continue
		}
		if fallsShort(*s.Progress, earlier) {
			f.Errorf("character %d was rolled back from %v to %v in epoch %d", g.CharacterID, earlier, *s.Progress, g.Epoch)
		}
		earlier = *s.Progress
	}
}

// auditStored checks that the database holds a character as it was last saved.
func (f *fleet) auditStored(id int64, h *history) {
	const query = "SELECT xp, stats, (SELECT to_json(p) FROM positions p WHERE character_id = $1) FROM characters WHERE id = $1"
	var progress loginapi.Progress
	var position *loginapi.Position
	testenv.Must(f, f.db.QueryRow(f.Context(), query, id).Scan(&progress.XP, &progress.Stats, &position))
	if !h.mayHoldPosition(position, math.MaxInt64) {
		f.Errorf("character %d is stored at %v, which is not where it was last saved", id, position)
	}
	if !h.mayHoldProgress(progress, math.MaxInt64) {
		f.Errorf("character %d is stored with %v, which is not what was last saved", id, progress)
	}
}

func (n *tally) add(saves []save) {
	for _, s := range saves {
		switch {
		case s.stored:
			n.stored++
		case s.refused:
			n.refused++
		default:
			n.unanswered++
		}
	}
}
