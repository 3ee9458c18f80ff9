package loginserver

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// leaderboards keeps a recent reading of each game's leaders.
type leaderboards struct {
	store *store.Store
	games *recent[loginapi.Game]

	mu     sync.Mutex
	byGame map[string]*recent[loginapi.Character] // only games that exist, so that strangers cannot fill it
}

func newLeaderboards(players *store.Store) *leaderboards {
	return &leaderboards{store: players, games: newRecent(players.Games), byGame: map[string]*recent[loginapi.Character]{}}
}

// describe finds the game that a request asks about. It is zero if the request names none.
func (l *leaderboards) describe(c call) (loginapi.Game, error) {
	name := c.URL.Query().Get("game")
	if name == "" {
		return loginapi.Game{}, nil
	}
	games, err := l.games.get(c.Context())
	if err != nil {
		return loginapi.Game{}, err
	}
	i := slices.IndexFunc(games, func(game loginapi.Game) bool { return game.Name == name })
	switch {
	case i >= 0:
		return games[i], nil
	case name == loginapi.LaserTag: // a server of the first releases plays it without saying so
		return loginapi.Game{Name: name}, nil
	}
	return loginapi.Game{}, &loginapi.Error{
		Status:  http.StatusNotFound,
		Code:    loginapi.CodeNotFound,
		Message: fmt.Sprintf("no game named %.64q has been played here", name),
	}
}

func (l *leaderboards) of(game string) *recent[loginapi.Character] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byGame[game] == nil {
		l.byGame[game] = newRecent(func(ctx context.Context) ([]loginapi.Character, error) { return l.store.Leaders(ctx, game) })
	}
	return l.byGame[game]
}

func (s *Server) leaderboard(c call, _ loginapi.Empty) (out loginapi.Leaderboard, err error) {
	out.Game, err = s.leaders.describe(c)
	if err != nil {
		return out, err
	}
	out.Leaders, err = s.leaders.of(out.Game.Name).get(c.Context())
	return out, err
}
