package loginserver_test

import (
	"fmt"
	"net/http"

	"ridgeline/internal/testenv"
	"ridgeline/shared/loginapi"
)

const (
	allCoins = "SELECT coalesce(sum(count), 0)::bigint FROM admin.items WHERE kind = 'coin'"
	allItems = `SELECT string_agg(concat_ws(' ', holder_kind, holder, kind, count), ', ' ORDER BY holder_kind, holder, kind, count)
		FROM admin.items`
)

// farm is a run of a game that stores things.
type farm struct {
	loginapi.Run
	f   *fixture
	seq int64
}

func farmNamed(name, instance string) loginapi.Registration {
	return loginapi.Registration{
		Server: loginapi.Server{
			Name:      name,
			URL:       "ws://" + name + ".invalid",
			World:     "vale",
			Capacity:  10,
			Game:      "farm",
			GameTitle: "The Farm",
		},
		Columns:  []loginapi.Column{{Title: "Trees", Stat: "felled"}},
		Instance: instance,
		Kinds:    []string{"coin", "stone_axe", "wood"},
	}
}

func (f *fixture) startRun(r loginapi.Registration) *farm {
	f.Helper()
	run, err := f.game.Start(f.Context(), r)
	testenv.Must(f, err)
	return &farm{Run: run, f: f}
}

// farm starts a server whose instance has its own name.
func (f *fixture) farm(name string) *farm {
	f.Helper()
	return f.startRun(farmNamed(name, name))
}

// farmer is an account and its character.
type farmer struct {
	loginapi.Client
	id int64
}

func (f *fixture) farmer(name string) farmer {
	f.Helper()
	client, id := f.quickPlayer(name)
	return farmer{client, id}
}

func (s *farm) tryJoin(who farmer) (loginapi.Grant, error) {
	s.f.Helper()
	s.beat()
	return s.f.game.RedeemWithBelongings(s.f.Context(), s.f.ticket(who.Client, who.id, s.Run))
}

func (s *farm) join(who farmer) loginapi.Grant {
	s.f.Helper()
	grant, err := s.tryJoin(who)
	testenv.Must(s.f, err)
	return grant
}

func (s *farm) beat() loginapi.Orders {
	s.f.Helper()
	return s.f.beat(s.Run)
}

// next makes the run's next batch.
func (s *farm) next(changes loginapi.Changes, saves ...loginapi.Save) loginapi.ChangeBatch {
	s.seq++
	return loginapi.ChangeBatch{SaveBatch: loginapi.SaveBatch{Run: s.Run, Seq: s.seq, Saves: saves}, Changes: changes}
}

func (s *farm) send(batch loginapi.ChangeBatch) error {
	_, err := s.f.game.Store(s.f.Context(), batch)
	return err
}

func (s *farm) store(changes loginapi.Changes, saves ...loginapi.Save) {
	s.f.Helper()
	testenv.Must(s.f, s.send(s.next(changes, saves...)))
}

func (s *farm) load() loginapi.Stored {
	s.f.Helper()
	var all loginapi.Stored
	request := loginapi.PageRequest{Run: s.Run}
	for {
		page, err := s.f.game.Load(s.f.Context(), request)
		testenv.Must(s.f, err)
		all.FirstID = page.FirstID
		if len(page.Things) == 0 {
			return all
		}
		all.Things = append(all.Things, page.Things...)
		request.After = new(page.Things[len(page.Things)-1].ID)
	}
}

// fallSilent makes it look as if the server had been silent for long, and had long been asked for its characters.
func (s *farm) fallSilent() {
	s.f.Helper()
	s.f.exec(fmt.Sprintf(`UPDATE servers SET heartbeat_at = now() - interval '1 minute' WHERE id = %[1]d;
		UPDATE leases SET handover_asked_at = now() - interval '1 minute' WHERE server_id = %[1]d`, s.ServerID))
}

func (s *farm) expectFenced(words string) {
	s.f.Helper()
	_, err := s.f.game.Heartbeat(s.f.Context(), loginapi.Heartbeat{Run: s.Run})
	s.f.refused(err, http.StatusConflict, loginapi.CodeFenced, words)
	late := loginapi.Changes{Things: []loginapi.Thing{chest(999, 1000)}}
	s.f.refused(s.send(s.next(late)), http.StatusConflict, loginapi.CodeFenced, words)
}

func coins(count int) []loginapi.Item {
	if count == 0 {
		return nil
	}
	return []loginapi.Item{{Kind: "coin", Count: count}}
}

func purse(who farmer, count int) loginapi.Belongings {
	return loginapi.Belongings{CharacterID: who.id, Items: coins(count)}
}

func purses(all ...loginapi.Belongings) loginapi.Changes { return loginapi.Changes{Characters: all} }

func chest(id int64, count int) loginapi.Thing {
	return loginapi.Thing{ID: id, Kind: "chest", Items: coins(count)}
}

func release(grant loginapi.Grant) loginapi.Save {
	return loginapi.Save{Lease: grant.Lease, Release: true}
}
