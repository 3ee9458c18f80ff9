// Package linkpage is the web pages that a player's links lead to. They have no script, and load nothing.
package linkpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	styleFile string

	// A browser hashes a style with its line ends made Unix's, however Git checked it out.
	style     = strings.ReplaceAll(styleFile, "\r", "")
	styleHash = sha256.Sum256([]byte(style))
	policy    = "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(styleHash[:]) + "'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

	functions = template.FuncMap{"style": func() template.CSS { return template.CSS(style) }}
	pages     = template.Must(template.New("").Funcs(functions).Parse(markup))
)

// Kind names a page's template.
type Kind string

// The pages.
const (
	AskPassword Kind = "ask-password"
	PasswordSet Kind = "password-set"
	AskConfirm  Kind = "ask-confirm"
	Confirmed   Kind = "confirmed"
	Dead        Kind = "dead"
	Failed      Kind = "failed"
)

// Page is what to show.
type Page struct {
	Kind    Kind
	Account string
	Email   string
	Problem string
}

// Write sends the page. Its address is a secret, so no other site is told it, and no cache keeps it.
func (p Page) Write(w http.ResponseWriter, status int) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Robots-Tag", "noindex")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, string(p.Kind), p) // fails only if the visitor has gone
}
