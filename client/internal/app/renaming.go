package app

import (
	"context"
	"slices"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// watchForRename tells the player when staff rename their character, which the session rides out by joining again.
func (p *play) watchForRename() {
	a := p.app
	cause := p.session.Reconnecting()
	wasRenamed := p.renamed
	p.renamed = codeOf(cause) == protocol.CodeRenamed
	if !p.renamed || wasRenamed {
		return
	}
	a.chat.notify(explain(cause))
	login := a.login
	id := a.characters.chosen.ID
	a.work.start(func(ctx context.Context) func() {
		all, _ := login.Characters(ctx) // without it, only the scoreboard goes on showing the old name
		i := slices.IndexFunc(all, func(c loginapi.Character) bool { return c.ID == id })
		return func() {
			if i >= 0 {
				a.characters.chosen.Name = all[i].Name
			}
		}
	})
}
