// Package console is the web pages at /admin/, for moderators and admins. It reads only the database's admin schema, and
// changes things only by the orders of package staff. The pages have no script.
package console

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"time"

	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

// Path is where the console is.
const Path = "/admin/"

const (
	requestTimeout = 10 * time.Second
	policy         = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)

//go:embed pages console.css
var files embed.FS

// Config is what the console needs of the login server.
type Config struct {
	Store *store.Store
	// LogIn opens a console's session for one who has a role, within the limits on guessing.
	LogIn func(*http.Request, loginapi.Credentials) (loginapi.Session, error)
	// IsForeign reports whether another site's page made a request.
	IsForeign func(*http.Request) bool
	// Site returns the scheme and host by which a request came.
	Site func(*http.Request) *url.URL
	// RefusalFor returns what may be shown of a failure.
	RefusalFor func(*http.Request, error) *loginapi.Error
}

// Console is an http.Handler for all that is under Path.
type Console struct {
	config Config
	routes *http.ServeMux
}

// New returns a console.
func New(config Config) *Console {
	c := &Console{config: config, routes: http.NewServeMux()}
	c.routes.Handle("GET "+Path+"console.css", http.StripPrefix(Path, http.FileServerFS(files)))
	c.routes.HandleFunc("POST "+Path+"login", c.logIn)
	c.routes.Handle("POST "+Path+"logout", c.forStaff(c.logOut))
	c.routes.Handle("POST "+Path+"do/{order}", c.forStaff(c.obey))
	c.routes.Handle("GET "+Path+"{page...}", c.forStaff(c.show))
	return c
}

func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-store")
	if c.config.IsForeign(r) {
		c.fail(w, r, visitor{}, errForged)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
	defer cancel()
	c.routes.ServeHTTP(w, r.WithContext(ctx))
}

func refusal(status int, message string) *loginapi.Error {
	return &loginapi.Error{Status: status, Code: loginapi.CodeBadRequest, Message: message}
}
