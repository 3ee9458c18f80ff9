package console

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"strings"

	"ridgeline/internal/staff"
	"ridgeline/loginserver/internal/store"
	"ridgeline/shared/loginapi"
)

const sessionCookie = "ridgeline_console"

var (
	errForged = refusal(http.StatusForbidden, "that form was not sent from this console, or is from an earlier login; open its page again")
	// ErrNoRole refuses an account that is not staff.
	ErrNoRole = refusal(http.StatusForbidden, "this account has no role; the operator can give it one with: ridgelined account role")
)

// visitor is a member of staff who is logged in.
type visitor struct {
	store.Official
	token string
}

// Proof goes in each form. Another site cannot read it, nor work it out without the cookie.
func (v visitor) Proof() string {
	sum := sha256.Sum256([]byte("proof " + v.token))
	return hex.EncodeToString(sum[:])
}

// IsAdmin reports whether the visitor may see and do everything.
func (v visitor) IsAdmin() bool { return v.Role == staff.Admin }

// forStaff lets through only those who have a role now and, in a form, their proof.
func (c *Console) forStaff(handle func(http.ResponseWriter, *http.Request, visitor) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, err := c.visitorOf(r)
		if err != nil {
			c.askToLogIn(w, r, err)
			return
		}
		proven := subtle.ConstantTimeCompare([]byte(r.PostFormValue("proof")), []byte(v.Proof())) == 1
		if r.Method == http.MethodPost && !proven {
			c.fail(w, r, v, errForged)
			return
		}
		if err := handle(w, r, v); err != nil {
			c.fail(w, r, v, err)
		}
	})
}

func (c *Console) visitorOf(r *http.Request) (v visitor, err error) {
	if cookie, err := r.Cookie(sessionCookie); err == nil && strings.HasPrefix(cookie.Value, store.ConsoleSession.Prefix) {
		v.token = cookie.Value
	}
	account, err := c.config.Store.Session(r.Context(), v.token)
	if err != nil {
		return v, err
	}
	v.Official, err = c.config.Store.Official(r.Context(), account)
	if err == nil && v.Role == "" {
		return v, ErrNoRole
	}
	return v, err
}

type loginPage struct {
	frame
	Name, Problem string
	Exposed       bool // the password would cross the network as it is
}

// askToLogIn shows the form, which leads back to what was asked for.
func (c *Console) askToLogIn(w http.ResponseWriter, r *http.Request, cause error) {
	refused := c.config.RefusalFor(r, cause)
	page := &loginPage{Name: r.PostFormValue("name"), Exposed: loginapi.Client{URL: c.config.Site(r).String()}.Exposed()}
	if refused.Code != loginapi.CodeNoSession {
		page.Problem = refused.Message
	}
	c.render(w, r, visitor{}, refused.Status, "login", page)
}

func (c *Console) logIn(w http.ResponseWriter, r *http.Request) {
	session, err := c.config.LogIn(r, loginapi.Credentials{Name: r.PostFormValue("name"), Password: r.PostFormValue("password")})
	if err != nil {
		c.askToLogIn(w, r, err)
		return
	}
	c.setCookie(w, r, sessionCookie, session.Token)
	http.Redirect(w, r, origin(r), http.StatusSeeOther)
}

func (c *Console) logOut(w http.ResponseWriter, r *http.Request, v visitor) error {
	if err := c.config.Store.CloseSession(r.Context(), v.token); err != nil {
		return err
	}
	c.setCookie(w, r, sessionCookie, "")
	http.Redirect(w, r, Path, http.StatusSeeOther)
	return nil
}

// setCookie deletes the cookie if the value is "". Lax lets a link from elsewhere open a page, and opening one changes nothing.
func (c *Console) setCookie(w http.ResponseWriter, r *http.Request, name, value string) {
	cookie := &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     Path,
		HttpOnly: true,
		Secure:   c.config.Site(r).Scheme == "https",
		SameSite: http.SameSiteLaxMode,
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}
