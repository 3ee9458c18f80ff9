//go:build unix

package e2e

import (
	"cmp"
	"encoding/json"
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

// save is neither stored nor refused if its answer was lost.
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

func (l ledger) note(e exchange) {
	var batch loginapi.SaveBatch
	var result loginapi.SaveResult
	var granted loginapi.Grant
	ok := e.status == http.StatusOK
	switch _ = json.Unmarshal(e.request, &batch); { // a redemption has a run too
	case e.route == "/v1/game/redeem" && ok && json.Unmarshal(e.reply, &granted) == nil:
		h := l.of(granted.CharacterID)
		h.grants = append(h.grants, grant{granted, batch.Run, e.answered})
	case e.route == savesRoute:
		ok = ok && json.Unmarshal(e.reply, &result) == nil
		for _, s := range batch.Saves {
			refused := e.status == http.StatusConflict || slices.Contains(result.Refused, s.Lease)
			if h := l.of(s.CharacterID); s.Position != nil {
				h.saves = append(h.saves, save{s, batch.Run, batch.Seq, e.sent, ok && !refused, refused})
			}
		}
	}
}

// mayHold reports whether a position could be the stored one before an epoch: the last that was
// acknowledged, or a later one whose answer was lost.
func (h *history) mayHold(at *loginapi.Position, before int64) bool {
	slices.SortFunc(h.saves, func(a, b save) int { return cmp.Or(cmp.Compare(a.Epoch, b.Epoch), cmp.Compare(a.seq, b.seq)) })
	for _, s := range slices.Backward(h.saves) {
		if s.Epoch >= before || s.refused {
			continue
		}
		if same := at != nil && *at == *s.Position; same || s.stored {
			return same
		}
	}
	return at == nil
}

type tally struct{ grants, stored, refused, unanswered int }

// audit checks that no character has had two owners, and that no acknowledged save was lost.
// Nothing may be saving meanwhile.
func (f *fleet) audit() (n tally) {
	f.Helper()
	f.front.do(func() {
		for id, h := range f.front.ledger {
			for _, g := range h.grants {
				n.grants++
				if !h.mayHold(g.Position, g.Epoch) {
					f.Errorf("character %d was handed out at %v in epoch %d, which is not where it was last saved", id, g.Position, g.Epoch)
				}
				for _, s := range h.saves {
					if s.stored && ((s.Epoch < g.Epoch && s.sent.After(g.answered)) || (s.Epoch == g.Epoch && s.run != g.run)) {
						f.Errorf("character %d was saved by %v in epoch %d, while %v had it in epoch %d", id, s.run, s.Epoch, g.run, g.Epoch)
					}
				}
			}
			var stored *loginapi.Position
			testenv.Must(f, f.db.QueryRow(f.Context(), "SELECT (SELECT to_json(p) FROM positions p WHERE character_id = $1)", id).Scan(&stored))
			if !h.mayHold(stored, math.MaxInt64) {
				f.Errorf("character %d is stored at %v, which is not where it was last saved", id, stored)
			}
			n.add(h.saves)
		}
	})
	f.Logf("%+v", n)
	return n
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
