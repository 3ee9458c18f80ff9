package app

import (
	"cmp"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

var removalTitles = map[string]string{
	protocol.CodeKicked:      "You were kicked",
	protocol.CodeBanned:      "You are banned",
	protocol.CodeSignedOut:   "You are logged out",
	loginapi.CodeNoSession:   "You are logged out",
	protocol.CodeRenamed:     "You have a new name",
	loginapi.CodeMaintenance: "Closed for maintenance",
	protocol.CodeReplaced:    "Playing elsewhere",
}

// removal tells a player why they are out of the game.
type removal struct {
	app                 *App
	code, title, reason string
	canRejoin           bool
}

func (r *removal) bind(a *App) {
	r.app = a
	s := a.Scope
	s.Texts["removed.title"] = &r.title
	s.Texts["removed.reason"] = &r.reason
	s.Flags["removed.can-rejoin"] = &r.canRejoin
	s.Handlers["acknowledge"] = r.acknowledge
	s.Handlers["rejoin"] = func() {
		if r.canRejoin {
			a.loading.start()
		}
	}
}

func (r *removal) show(cause error) {
	r.code = codeOf(cause)
	r.reason = explain(cause)
	r.title = cmp.Or(removalTitles[r.code], "Disconnected")
	r.canRejoin = !r.endedSession() && r.code != loginapi.CodeNoCharacter
	r.app.show("removed.xml")
}

func (r *removal) endedSession() bool {
	return r.code == protocol.CodeBanned || r.code == protocol.CodeSignedOut || r.code == loginapi.CodeNoSession
}

func (r *removal) acknowledge() {
	switch {
	case r.endedSession():
		r.app.entrance.forgetSession()
	case r.code == loginapi.CodeNoCharacter:
		r.app.characters.show()
	default:
		r.app.servers.show()
	}
}

// refused answers a join that failed. Most causes need only a line under the list.
func (r *removal) refused(cause error) {
	switch codeOf(cause) {
	case protocol.CodeBanned, protocol.CodeSignedOut, loginapi.CodeNoCharacter:
		r.show(cause)
	default:
		r.app.servers.show()
		r.app.status.report(cause)
	}
}
