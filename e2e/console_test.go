//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
	"ridgeline/shared/protocol"
)

// follow does something that loads a page, which must have some words.
func (b browser) follow(words string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, steps...)
	testenv.Must(b.t, err)
	if text := b.eval("document.body.innerText"); !strings.Contains(text, words) {
		b.t.Fatalf("the page says %s; want %q", text, words)
	}
}

func TestAModeratorUsesTheConsoleInABrowserThroughNginx(t *testing.T) {
	b := openBrowser(t, chromedp.Flag("ignore-certificate-errors", true))
	r := startRealmAlone(t)
	cert, key := certificate(t)
	console := byName(shippedNginx(t, r.LoginURL, cert, key)) + "/admin/"
	server, _ := r.game(gameserver.Config{Name: "a"})
	rude, ann := r.join("Rude", server), r.join("Ann", server)
	const hostile = `"><img src=x onerror=alert(1)><script>document.title=1</script>{{.}}`
	rude.says(protocol.Global, "", hostile)
	ann.hears(hostile)
	ann.types("/report Rude "+hostile, "gone to the moderators")
	r.await("the line is attached", "SELECT lines <> '[]' FROM admin.reports")
	r.account("Mona")
	testenv.Exec(t, r.db, "SELECT admin.set_role('Mona', 'moderator')")

	b.follow("Log in to the console", chromedp.Navigate(console+"reports"))
	b.follow(hostile, chromedp.SendKeys("#name", "mona"), chromedp.SendKeys("#password", password), chromedp.Click("#log-in"))
	b.follow("What the servers recorded", chromedp.Click(`a[href="/admin/report?n=1"]`))
	for script, want := range map[string]string{
		`document.querySelector("#complaint").innerText`:             hostile,
		`document.querySelector("#lines td:last-child").innerText`:   hostile,
		`document.querySelectorAll("img, script").length`:            "0",
		`getComputedStyle(document.querySelector("header")).display`: "flex",
		`document.cookie`: "",
	} {
		if got := b.eval(script); got != want {
			t.Errorf("%s is %q; want %q", script, got, want)
		}
	}

	// Another port of the same host is sent the cookie. Its page has even been given the form's proof.
	proof := b.eval(`document.querySelector("[name=proof]").value`)
	neighbour := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		const form = `<!doctype html><form method=post action="%sdo/ban"><input name=name value=Ann><button name=proof value=%s>Win`
		fmt.Fprintf(w, form, console, proof)
	}))
	defer neighbour.Close()
	b.follow("Win", chromedp.Navigate(byName(neighbour.URL)))
	b.follow("this web page may not", chromedp.Click("button"))

	b.follow("Rude", chromedp.Navigate(console+"report?n=1"))
	b.follow("Banned Rude until", chromedp.SendKeys("#reason", hostile), chromedp.Click("#ban"))
	rude.expectEnd(protocol.CodeBanned, hostile)
	b.follow("There are none", chromedp.Click("#close"))
	b.follow("banned", chromedp.SendKeys("#search", "ru\r"))
	b.follow("Ann", chromedp.Click(`a[href="/admin/account?name=Rude"]`))
	b.follow("Log in to the console", chromedp.Click("header button"))
	r.await("only Rude is banned", "SELECT string_agg(name, '') = 'Rude' FROM admin.accounts WHERE banned")
}
