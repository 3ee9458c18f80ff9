package console

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	"ridgeline/internal/staff"
)

// orders turn each form into the order that it gives.
var orders = map[string]func(*form) staff.Order{
	"kick":   func(f *form) staff.Order { return staff.Kick(f.text("name"), f.text("reason")) },
	"mute":   func(f *form) staff.Order { return staff.Mute(f.text("name"), f.text("reason"), f.span("length")) },
	"unmute": func(f *form) staff.Order { return staff.Unmute(f.text("name")) },
	"ban":    func(f *form) staff.Order { return staff.Ban(f.text("name"), f.text("reason"), f.span("length")) },
	"unban":  func(f *form) staff.Order { return staff.Unban(f.text("name")) },
	"rename": func(f *form) staff.Order {
		return staff.RenameCharacter(f.text("name"), f.text("new-name"), f.flag("bar"))
	},
	"close": func(f *form) staff.Order { return staff.CloseReport(f.number("report"), f.text("note")) },

	"role":         func(f *form) staff.Order { return staff.SetRole(f.text("name"), staff.Role(f.text("role"))) },
	"reset-link":   func(f *form) staff.Order { return staff.CreateResetLink(f.text("name"), f.site) },
	"registration": func(f *form) staff.Order { return staff.SetRegistration(f.flag("open")) },
	"invite": func(f *form) staff.Order {
		return staff.CreateInvite(f.number("uses"), f.text("note"), f.span("length"))
	},
	"revoke-invite": func(f *form) staff.Order { return staff.RevokeInvite(f.text("code")) },
	"ban-address": func(f *form) staff.Order {
		return staff.BanAddress(f.text("address"), f.text("reason"), f.span("length"))
	},
	"unban-address": func(f *form) staff.Order { return staff.UnbanAddress(f.text("address")) },
	"reserve":       func(f *form) staff.Order { return staff.ReserveName(f.text("name")) },
	"release":       func(f *form) staff.Order { return staff.ReleaseName(f.text("name")) },

	"announce":        func(f *form) staff.Order { return staff.Announce(f.text("message")) },
	"motd":            func(f *form) staff.Order { return staff.SetMOTD(f.text("message")) },
	"maintenance":     func(f *form) staff.Order { return staff.StartMaintenance(f.span("delay"), f.text("reason")) },
	"end-maintenance": func(*form) staff.Order { return staff.EndMaintenance() },
}

// fields are all that forms have, as they are titled when a form is shown again.
var fields = []field{
	{Name: "report", Title: "Report"},
	{Name: "name", Title: "Name"},
	{Name: "new-name", Title: "New name"},
	{Name: "bar", Title: "Bar the old name"},
	{Name: "role", Title: "Role"},
	{Name: "address", Title: "Address"},
	{Name: "code", Title: "Code"},
	{Name: "uses", Title: "Uses"},
	{Name: "open", Title: "Open"},
	{Name: "length", Title: "For"},
	{Name: "delay", Title: "Start in"},
	{Name: "reason", Title: "Reason"},
	{Name: "note", Title: "Note"},
	{Name: "message", Title: "Message"},
}

type field struct{ Name, Title, Value string }

func typedIn(r *http.Request) (typed []field) {
	for _, f := range fields {
		if r.PostForm.Has(f.Name) {
			f.Value = r.PostForm.Get(f.Name)
			typed = append(typed, f)
		}
	}
	return typed
}

func (c *Console) obey(w http.ResponseWriter, r *http.Request, v visitor) error {
	read, known := orders[r.PathValue("order")]
	if !known {
		return errNoPage
	}
	f := &form{request: r, site: c.config.Site(r).String()}
	order := read(f)
	if f.err != nil {
		return refusal(http.StatusBadRequest, f.err.Error())
	}
	done, err := c.config.Store.Obey(r.Context(), v.ID, "console", order)
	if err != nil {
		return err
	}
	c.leaveDone(w, r, done)
	http.Redirect(w, r, origin(r), http.StatusSeeOther)
	return nil
}

// form reads a request's fields, and keeps what is wrong with them.
type form struct {
	request *http.Request
	site    string
	err     error
}

func (f *form) text(name string) string { return oneLine(f.request.PostFormValue(name)) }

func (f *form) flag(name string) bool { return f.text(name) != "" }

func (f *form) number(name string) int64 {
	n, err := strconv.ParseInt(f.text(name), 10, 64)
	if err != nil {
		f.err = errors.Join(f.err, errors.New(name+" must be a whole number"))
	}
	return n
}

// span takes a blank for no length at all.
func (f *form) span(name string) (span staff.Span) {
	if typed := f.text(name); typed != "" {
		f.err = errors.Join(f.err, span.UnmarshalText([]byte(typed)))
	}
	return span
}

// oneLine leaves nothing that PostgreSQL would refuse, or that a terminal would obey.
func oneLine(typed string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(typed, "\uFFFD"), func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	})
	return strings.Join(words, " ")
}
