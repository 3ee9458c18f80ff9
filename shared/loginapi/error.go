package loginapi

import (
	"errors"
	"time"
)

// The codes of an Error.
const (
	CodeBadRequest         = "bad_request"
	CodeNotFound           = "not_found"
	CodeBadName            = "bad_name"
	CodeBadPassword        = "bad_password"
	CodeBadEmail           = "bad_email"
	CodeNoEmail            = "no_email"
	CodeNameTaken          = "name_taken"
	CodeWrongLogin         = "wrong_login"
	CodeThrottled          = "throttled"
	CodeBanned             = "banned"
	CodeRegistrationClosed = "registration_closed"
	CodeBadInvite          = "bad_invite"
	CodeMaintenance        = "maintenance"
	CodeNoSession          = "no_session"
	CodeTooMany            = "too_many_characters"
	CodeNoCharacter        = "no_character"
	CodeServerOffline      = "server_offline"
	CodeBusy               = "busy"
	CodeBadKey             = "bad_key"
	CodeStaleRun           = "stale_run"
	CodeFenced             = "fenced"
	CodeInstanceTaken      = "instance_taken"
	CodeNoBus              = "no_bus"
	CodeTicketUnknown      = "ticket_unknown"
	CodeTicketUsed         = "ticket_used"
	CodeTicketExpired      = "ticket_expired"
	CodeTicketElsewhere    = "ticket_other_server"
	CodeHandoverPending    = "handover_pending"
	CodeUnavailable        = "unavailable"
	CodeInternal           = "internal_error"
)

// Error is a refusal by the login server.
type Error struct {
	Status  int    `json:"-"` // the HTTP status
	Code    string `json:"code"`
	Message string `json:"message"` // for a person to read
	// RetryAfter, unless it is 0, is how long to wait before trying again.
	RetryAfter time.Duration `json:"-"`
}

func (e *Error) Error() string { return e.Message }

// ErrorReply is the body of every reply with a status of 400 or more.
type ErrorReply struct {
	Error *Error `json:"error"`
}

// CodeOf returns the code of the Error in err, or "" if there is none.
func CodeOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}
