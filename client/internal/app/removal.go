package app

import (
	"errors"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

var removalTitles = map[string]string{
	protocol.CodeKicked:    "You were kicked",
	protocol.CodeBanned:    "You are banned",
	protocol.CodeSignedOut: "You are logged out",
	protocol.CodeReplaced:  "Playing elsewhere",
}

// removal tells a player why they are out of the game.
type removal struct {
	app                 *App
	code, title, reason string
}

func (r *removal) bind(a *App) {
	r.app = a
	a.Scope.Texts["removed.title"], a.Scope.Texts["removed.reason"] = &r.title, &r.reason
	a.Scope.Handlers["acknowledge"] = func() {
		if r.code == protocol.CodeBanned || r.code == protocol.CodeSignedOut || r.code == loginapi.CodeNoSession {
			a.entrance.forgetSession()
		} else {
			a.servers.show()
		}
	}
}

func codeOf(err error) string {
	if goodbye, ok := errors.AsType[protocol.Goodbye](err); ok {
		return goodbye.Code
	}
	return loginapi.CodeOf(err)
}

func (r *removal) show(cause error) {
	r.code, r.reason = codeOf(cause), sentence(cause)
	if r.title = removalTitles[r.code]; r.title == "" {
		r.title = "Disconnected"
	}
	r.app.show("removed.xml")
}

// refused answers a join that failed. Most causes need only a line under the list.
func (r *removal) refused(cause error) {
	if codeOf(cause) == protocol.CodeBanned {
		r.show(cause)
		return
	}
	r.app.servers.show()
	r.app.status.report(cause)
}
