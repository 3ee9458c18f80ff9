package app

import (
	"errors"
	"fmt"
	"time"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// fillWithSamples gives a preview something to show.
func (a *App) fillWithSamples() {
	a.entrance.name, a.entrance.password, a.characters.newName = "Player", "password", "Scout"
	a.characters.chosen = loginapi.Character{ID: 1, Name: "Scout"}
	a.characters.fill([]loginapi.Character{a.characters.chosen, {ID: 2, Name: "Éclaireur"}, {ID: 3, Name: "Ranger"}})

	var servers []loginapi.Server
	a.servers.pings = map[string]ping{}
	for i := range 12 {
		s := loginapi.Server{ID: int64(i), Name: fmt.Sprint("server-", i+1), URL: fmt.Sprint(i), World: "Ridgeline Basin", Players: i * i * 7, Capacity: 5000}
		servers, a.servers.pings[s.URL] = append(servers, s), ping{shown: pingCell(time.Duration(12+i*i*11)*time.Millisecond, nil)}
	}
	a.servers.fill(servers)
	a.servers.chosen = servers[0]

	a.loading.step, a.loading.progress = "Downloading the world…", 0.6
	a.removal.title, a.removal.reason = removalTitles[protocol.CodeBanned], "The admin's reason, and when the ban ends, are shown here."
	a.hud.aiming, a.hud.ping, a.hud.lostSeconds, a.hud.lostCause = true, 24, 4, sentence(errors.New("the game server has stopped answering"))
	a.options.labelKeys()

	a.chat.open = true
	for _, line := range []protocol.Chat{
		{Channel: protocol.Say, From: "Ranger", Text: "A line for those nearby."},
		{Channel: protocol.Global, From: "Éclaireur", Text: "A line for the whole server, which is long enough to be wrapped onto a second."},
		{Channel: protocol.Whisper, From: "Ranger", Text: "A whisper."},
		{Channel: protocol.Notice, Text: "A notice from the server."},
	} {
		a.chat.hear(line)
	}
}
