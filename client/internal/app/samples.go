package app

import (
	"fmt"
	"time"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// fillWithSamples gives a preview something to show.
func (a *App) fillWithSamples() {
	a.entrance.name = "Player"
	a.entrance.password = "password"
	a.recovery.describe(loginapi.Profile{Email: "player@example.com"})
	a.recovery.note = "How to get a new password is explained here."
	a.recovery.canSend = true
	a.privacy.doomed.Name = "Scout"
	a.servers.message = "The message of the day is shown here."
	a.characters.newName = "Scout"
	a.characters.chosen = loginapi.Character{ID: 1, Name: "Scout"}
	a.characters.fill([]loginapi.Character{a.characters.chosen, {ID: 2, Name: "Éclaireur"}, {ID: 3, Name: "Ranger"}})

	var servers []loginapi.Server
	a.servers.pings = map[string]ping{}
	for i := range 12 {
		s := loginapi.Server{
			ID:        int64(i),
			Name:      fmt.Sprint("server-", i+1),
			URL:       fmt.Sprint(i),
			World:     "Ridgeline Basin",
			GameTitle: "Laser tag",
			Players:   i * i * 7,
			Capacity:  5000,
		}
		servers = append(servers, s)
		a.servers.pings[s.URL] = ping{shown: pingCell(time.Duration(12+i*i*11)*time.Millisecond, nil)}
	}
	a.servers.fill(servers)
	a.servers.chosen = servers[0]

	a.nearby.merge([]NearbyServer{{Name: "Ridgeline on attic", URL: "http://192.168.1.20:7770"}})
	a.removal.canRejoin = true
	a.loading.step = "Downloading the world…"
	a.loading.progress = 0.6
	a.removal.title = removalTitles[protocol.CodeBanned]
	a.removal.reason = "The admin's reason, and when the ban ends, are shown here."
	a.hud.aiming = true
	a.hud.ping = 24
	a.hud.lostSeconds = 4
	a.hud.lostCause = "The game server has stopped answering."
	a.options.labelKeys()

	a.fillMatchWithSamples()
	a.fillFriendsWithSamples()
	a.chat.open = true
	for _, line := range []protocol.Chat{
		{Channel: protocol.Say, From: "Ranger", Text: "A line for those nearby."},
		{
			Channel: protocol.Global,
			From:    "Éclaireur",
			Text:    "A line for the whole server, which is long enough to be wrapped onto a second.",
		},
		{Channel: protocol.Whisper, From: "Ranger", Text: "A whisper."},
		{Channel: protocol.Notice, Text: "A notice from the server."},
	} {
		a.chat.hear(line)
	}
}

func (a *App) fillFriendsWithSamples() {
	a.friends.offered = true
	a.friends.told = []protocol.Contact{
		{ID: 1, Name: "Scout", Ties: protocol.TieMember | protocol.TieLeader, Server: 1, Place: "server-1"},
		{ID: 2, Name: "Éclaireur", Ties: protocol.TieFriend | protocol.TieMember | protocol.TieOnMap, Server: 2, Place: "server-2"},
		{ID: 3, Name: "Ranger", Ties: protocol.TieFriend},
		{ID: 4, Name: "Player-4", Ties: protocol.TieAsking},
		{ID: 5, Name: "Player-5", Ties: protocol.TieIgnored},
	}
	a.friends.fill()
	a.friends.followChoice()
}

func (a *App) fillMatchWithSamples() {
	status := protocol.Status{Team: 1, Health: 66, MaxHealth: 100, Score: 7, Outs: 3, XP: 620}
	round := protocol.Match{
		Standing:  protocol.Standing{Scores: [world.MaxTeams]int32{30, 24}, Goal: 30, Over: true, Winner: 1},
		Objective: "First to 30 tags",
	}
	var scores []protocol.Score
	var leaders []loginapi.Character
	for i := range int32(20) {
		scores = append(scores, protocol.Score{
			Name:  fmt.Sprint("Player-", i+1),
			Tally: protocol.Tally{Team: uint8(1 + i%2), Computer: i > 5, Level: 3, Score: 10 - i/2, Outs: i % 7},
		})
		n := int64(30 - i)
		leaders = append(leaders, loginapi.Character{
			Name: scores[i].Name,
			Progress: loginapi.Progress{
				XP: 40 * n * n,
				Stats: map[string]int64{
					"tags":  3 * n * n,
					"outs":  50 * n,
					"shots": 90,
					"hits":  20 + n,
					"wins":  2 * n,
				},
			},
		})
	}
	a.combat.show(status)
	a.match.begin([]world.Team{
		{Name: "Ember", Colour: [3]uint8{255, 107, 41}},
		{Name: "Frost", Colour: [3]uint8{41, 143, 255}},
	})
	a.match.show(round, status, scores)
	a.match.hear(protocol.Feed{Actor: "Scout", ActorTeam: 1, Verb: "tagged", Subject: "Ranger", SubjectTeam: 2})
	a.match.boardShown = true
	a.match.nextSeconds = 9
	a.hud.prompt.text = "E: Open"
	a.hud.prompt.floor = "Floor 2"
	a.leaderboard.fill(loginapi.Leaderboard{Leaders: leaders})
}
