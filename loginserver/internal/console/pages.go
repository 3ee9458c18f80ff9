package console

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"strconv"

	"github.com/jackc/pgx/v5"

	"ridgeline/internal/staff"
)

// pageRows is how many rows a long list has on one page. Its query reads one more, to learn if there is a next page.
const pageRows = 100

var (
	errNoPage    = refusal(http.StatusNotFound, "the console has no such page")
	errForAdmins = refusal(http.StatusForbidden, "that page is for admins")
)

// page is a query, a template of the same name, and the type that passes between them.
type page struct {
	name string
	role staff.Role
	data func() content
}

// pages are by their path under Path.
var pages = map[string]page{
	"":        {"overview", staff.Moderator, func() content { return &overviewPage{} }},
	"online":  {"online", staff.Moderator, func() content { return &onlinePage{} }},
	"map":     {"map", staff.Moderator, func() content { return &mapPage{} }},
	"search":  {"search", staff.Moderator, func() content { return &searchPage{} }},
	"account": {"account", staff.Moderator, func() content { return &accountPage{} }},
	"reports": {"reports", staff.Moderator, func() content { return &reportsPage{} }},
	"report":  {"report", staff.Moderator, func() content { return &reportPage{} }},
	"servers": {"servers", staff.Moderator, func() content { return &serversPage{} }},
	"access":  {"access", staff.Admin, func() content { return &accessPage{} }},
	"audit":   {"audit", staff.Admin, func() content { return &auditPage{} }},
}

func (c *Console) show(w http.ResponseWriter, r *http.Request, v visitor) error {
	p, known := pages[r.PathValue("page")]
	if !known {
		return errNoPage
	}
	if !v.Role.Covers(p.role) {
		return errForAdmins
	}
	query, err := files.ReadFile("pages/" + p.name + ".sql")
	if err != nil {
		return err
	}
	document, err := c.config.Store.Survey(r.Context(), string(query), argumentsOf(r, v))
	if err != nil {
		return err
	}
	data := p.data()
	if err := json.Unmarshal(document, data); err != nil {
		return err
	}
	c.render(w, r, v, http.StatusOK, p.name, data)
	return nil
}

// argumentsOf returns all that a page's query may ask about.
func argumentsOf(r *http.Request, v visitor) pgx.NamedArgs {
	asked := r.URL.Query()
	name := oneLine(asked.Get("name"))
	address, _ := netip.ParseAddr(name)                    // if it is none, the query gets NULL
	number, _ := strconv.ParseUint(asked.Get("n"), 10, 48) // if it is none, a list starts at its start
	return pgx.NamedArgs{
		"role":    string(v.Role),
		"name":    name,
		"address": address.Unmap().WithZone(""),
		"n":       int64(number),
		"closed":  asked.Has("closed"),
		"rows":    pageRows,
	}
}
