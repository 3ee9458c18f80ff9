package console

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// doneCookie carries what an order did to the page that is shown next.
const doneCookie = "ridgeline_done"

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"number": func(n int64) string { return message.NewPrinter(language.English).Sprint(n) }}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "pages/*.html"))
})

// frame is what every page shows around its own part.
type frame struct {
	Visitor visitor
	Page    string
	Here    string // where its forms lead back to
	Done    string
}

// content is a page's data, which has a frame in it.
type content interface{ setFrame(frame) }

func (f *frame) setFrame(to frame) { *f = to }

func (c *Console) render(w http.ResponseWriter, r *http.Request, v visitor, status int, name string, data content) {
	data.setFrame(frame{Visitor: v, Page: name, Here: origin(r), Done: c.takeDone(w, r)})
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name+".html", data); err != nil {
		refused := c.config.RefusalFor(r, err)
		http.Error(w, refused.Message, refused.Status)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // fails only if the visitor has gone
}

type problemPage struct {
	frame
	Problem string
	// Order and Typed are those of a form that was refused, so that it can be mended and sent again.
	Order string
	Typed []field
}

func (c *Console) fail(w http.ResponseWriter, r *http.Request, v visitor, cause error) {
	refused := c.config.RefusalFor(r, cause)
	page := &problemPage{Problem: refused.Message}
	if refused.Status != http.StatusForbidden {
		page.Order = r.PathValue("order")
		page.Typed = typedIn(r)
	}
	c.render(w, r, v, refused.Status, "problem", page)
}

// origin returns the console's page that was asked for, or that a form was sent from.
func origin(r *http.Request) string {
	if r.Method != http.MethodPost {
		return r.URL.RequestURI()
	}
	from, err := url.Parse(r.PostFormValue("from"))
	if err != nil || !strings.HasPrefix(path.Clean(from.Path), Path) {
		return Path
	}
	return (&url.URL{Path: path.Clean(from.Path), RawQuery: from.RawQuery}).String()
}

func (c *Console) leaveDone(w http.ResponseWriter, r *http.Request, done string) {
	c.setCookie(w, r, doneCookie, base64.RawURLEncoding.EncodeToString([]byte(done)))
}

func (c *Console) takeDone(w http.ResponseWriter, r *http.Request) string {
	cookie, err := r.Cookie(doneCookie)
	if err != nil {
		return ""
	}
	c.setCookie(w, r, doneCookie, "")
	done, _ := base64.RawURLEncoding.DecodeString(cookie.Value) // one that is damaged says nothing of note
	return string(done)
}

// moment is a time as PostgreSQL writes it in JSON, where it may be "infinity". Any other text is shown as it is.
type moment string

// Until words it as the end of a ban or a mute.
func (m moment) Until() string {
	if m == "infinity" {
		return "with no end"
	}
	return "until " + m.String()
}

func (m moment) String() string {
	if m == "infinity" {
		return "no end"
	}
	at, err := time.Parse(time.RFC3339, string(m))
	if err != nil {
		return string(m)
	}
	return at.UTC().Format("2006-01-02 15:04")
}
