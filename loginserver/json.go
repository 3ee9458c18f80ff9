package loginserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/internal/social"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// payload is every type that travels as a request or a reply.
type payload interface{ loginapi.Body | social.Body }

type handler[In, Out payload] func(call, In) (Out, error)

// limits are the most that a request may take.
type limits struct {
	body int64 // bytes
	time time.Duration
}

// extendDeadlines keeps the connection from ending before a request that is allowed longer than most.
func (l limits) extendDeadlines(w http.ResponseWriter) {
	if l.time <= requestTimeout {
		return
	}
	connection := http.NewResponseController(w)
	deadline := time.Now().Add(l.time + requestTimeout)
	_ = connection.SetReadDeadline(deadline) // if it cannot be set, the usual one holds
	_ = connection.SetWriteDeadline(deadline)
}

// route authenticates a request, decodes its body, and encodes the answer.
func route[In, Out payload](s *Server, status int, limit limits, h handler[In, Out], authenticate func(*call) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), limit.time)
		defer cancel()
		began := time.Now()
		c := call{Request: r.WithContext(ctx)}
		var in In
		var out Out
		err := authenticate(&c)
		if err == nil && r.Method == http.MethodPost {
			limit.extendDeadlines(w)
			in, err = decode[In](w, r, limit.body)
		}
		if err == nil {
			out, err = h(c, in)
		}
		if err != nil {
			refusal := s.refusalFor(r, err)
			s.meters.answered(r.Pattern, began, refusal)
			s.fail(w, r, refusal)
			return
		}
		s.meters.answered(r.Pattern, began, nil)
		reply(w, status, out)
	})
}

func decode[In payload](w http.ResponseWriter, r *http.Request, maxBody int64) (in In, err error) {
	body := transform.NewReader(http.MaxBytesReader(w, r.Body, maxBody), unicode.BOMOverride(transform.Nop))
	err = json.NewDecoder(body).Decode(&in)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return in, &loginapi.Error{
			Status:  http.StatusRequestEntityTooLarge,
			Code:    loginapi.CodeBadRequest,
			Message: fmt.Sprintf("the body is over the limit of %d bytes", maxBody),
		}
	}
	if err != nil {
		return in, badRequest(loginapi.CodeBadRequest, fmt.Errorf("the body is not the JSON that this route takes: %w", err))
	}
	return in, nil
}

func badRequest(code string, cause error) error {
	return &loginapi.Error{Status: http.StatusBadRequest, Code: code, Message: cause.Error()}
}

// refusalFor returns a refusal as it is. The details of any other error go to the log only.
func (s *Server) refusalFor(r *http.Request, err error) *loginapi.Error {
	if refusal, ok := errors.AsType[*loginapi.Error](err); ok {
		return refusal
	}
	unavailable := func(message string) *loginapi.Error {
		return &loginapi.Error{
			Status:     http.StatusServiceUnavailable,
			Code:       loginapi.CodeUnavailable,
			Message:    message,
			RetryAfter: 2 * time.Second,
		}
	}
	if store.Locked(err) {
		s.log.Warn("a request is held up by an open transaction; look for it in pg_stat_activity", "route", r.Pattern, "error", err)
		return unavailable("an admin is changing something that this needs; try again shortly")
	}
	if store.Transient(err) {
		if r.Context().Err() == nil {
			s.log.Error("request failed", "route", r.Pattern, "error", err)
		}
		return unavailable("the login server's database is unreachable or too busy; try again shortly")
	}
	s.log.Error("request failed, and will fail again until the cause is mended", "route", r.Pattern, "error", err)
	fault := &loginapi.Error{
		Status:  http.StatusInternalServerError,
		Code:    loginapi.CodeInternal,
		Message: "the login server has a fault that trying again will not mend; tell its admin, whose log has the cause",
	}
	// On any other code a game server stops, with its players' saves unsent.
	if strings.HasSuffix(r.Pattern, "/v1/game/heartbeat") {
		fault.Code = loginapi.CodeUnavailable
	}
	return fault
}

// fail sends an error.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	refusal := s.refusalFor(r, err)
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", fmt.Sprint(int(refusal.RetryAfter.Seconds())))
	}
	reply(w, refusal.Status, loginapi.ErrorReply{Error: refusal})
}

func reply[Out payload](w http.ResponseWriter, status int, body Out) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	if status != http.StatusNoContent {
		_ = json.NewEncoder(w).Encode(body) // fails only if the caller has gone
	}
}
