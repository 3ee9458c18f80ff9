package loginserver

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/rs/cors"

	"ridgeline/shared/loginapi"
)

const anyOrigin = "*"

var errOtherOrigin = &loginapi.Error{
	Status:  http.StatusForbidden,
	Code:    loginapi.CodeBadRequest,
	Message: "this web page may not use this login server; its operator can allow it with --origins",
}

// cleanOrigins writes each origin as a browser does.
func cleanOrigins(origins []string) ([]string, error) {
	var cleaned []string
	for _, typed := range origins {
		origin := strings.ToLower(strings.TrimRight(strings.TrimSpace(typed), "/"))
		if origin == "" {
			continue
		}
		if origin == anyOrigin {
			return []string{anyOrigin}, nil
		}
		u, err := url.Parse(origin)
		if err != nil || u.Hostname() == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
			return nil, fmt.Errorf("an origin must be like https://play.example.com, with no path, or be * alone; %q is neither", typed)
		}
		defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
		cleaned = append(cleaned, strings.TrimSuffix(origin, defaultPort))
	}
	return cleaned, nil
}

// checkOrigins admits this server's own page, the listed ones, and programs that are not browsers.
// Without it, any web page could spend its visitors' allowances on guessing passwords.
func (s *Server) checkOrigins(next http.Handler) http.Handler {
	sharing := cors.New(cors.Options{
		AllowOriginFunc: s.listsOrigin,
		AllowedMethods:  []string{http.MethodGet, http.MethodPost, http.MethodDelete},
		AllowedHeaders:  []string{"Authorization", "Content-Type"},
		ExposedHeaders:  []string{"Retry-After"},
		MaxAge:          600,
	}).Handler(next)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		preflight := r.Method == http.MethodOptions && origin != "" // only another origin's page sends one
		foreign := preflight || (isForeign(r) && !isLink(r))
		if foreign && !s.listsOrigin(origin) {
			s.originWarning.Do(func() {
				s.log.Warn("refused a web page; add it to --origins or, if it is this server's own, have the proxy pass on the Host header",
					"origin", origin, "host", r.Host)
			})
			s.fail(w, r, errOtherOrigin)
			return
		}
		sharing.ServeHTTP(w, r)
	})
}

// isForeign reports whether another origin's page has made a request that could change something.
func isForeign(r *http.Request) bool {
	return new(http.CrossOriginProtection).Check(r) != nil && !lostItsPort(r)
}

func (s *Server) listsOrigin(origin string) bool {
	return slices.Contains(s.origins, anyOrigin) || slices.Contains(s.origins, origin)
}

// lostItsPort reports whether a request is from this server's own page, by way of a proxy that
// changed its Host. It matters only over plain http, where browsers send no Sec-Fetch-Site.
func lostItsPort(r *http.Request) bool {
	page, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && r.Header.Get("Sec-Fetch-Site") == "" && page.Host == reachedAt(r).Host
}
