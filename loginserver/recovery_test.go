package loginserver_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver"
	"ridgeline/loginserver/internal/smtptest"
	"ridgeline/shared/loginapi"
)

const (
	publicSite  = "https://play.example.com"
	newPassword = "a brand new one"
)

// withEmail makes the fixture's players use a login server that sends email.
func (f *fixture) withEmail() *smtptest.Server {
	f.Helper()
	post := smtptest.Start(f, nil, false)
	f.public = f.replica(loginserver.Config{SMTPURL: "smtp://" + post.Address, PublicURL: publicSite})
	return post
}

// follow opens a link or, with a form, submits its page as a browser does over plain http. It returns the status and the page.
func (f *fixture) follow(link string, form url.Values) (int, string) {
	f.Helper()
	method := http.MethodPost
	if form == nil {
		method = http.MethodGet
	}
	address := f.public.URL + strings.TrimPrefix(link, publicSite)
	request, err := http.NewRequestWithContext(f.Context(), method, address, strings.NewReader(form.Encode()))
	testenv.Must(f, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Origin", "null")
	response, err := http.DefaultClient.Do(request)
	testenv.Must(f, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	testenv.Must(f, err)
	header := response.Header
	if header.Get("Referrer-Policy") != "no-referrer" || !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") {
		f.Errorf("the headers are %v", header)
	}
	return response.StatusCode, string(page)
}

func (f *fixture) expectPage(link string, form url.Values, status int, words string) {
	f.Helper()
	if got, page := f.follow(link, form); got != status || !strings.Contains(page, words) {
		f.Errorf("%s gave %d; want %d with %q: %s", link, got, status, words, page)
	}
}

func (f *fixture) expectDead(link string) {
	f.Helper()
	f.expectPage(link, nil, http.StatusNotFound, "This link does not work")
	f.expectPage(link, passwords("too late for this", "too late for this"), http.StatusNotFound, "This link does not work")
}

func passwords(first, second string) url.Values {
	return url.Values{"password": {first}, "again": {second}}
}

// confirmEmail gives an account an address, as its owner would.
func (f *fixture) confirmEmail(post *smtptest.Server, player loginapi.Client, address string) {
	f.Helper()
	_, err := player.SetEmail(f.Context(), goodPassword, address)
	testenv.Must(f, err)
	f.expectPage(post.Next(f).Link(), url.Values{}, http.StatusOK, "is confirmed")
}

func TestAnAdminsResetLinkWorksOnceAndExpires(t *testing.T) {
	f := start(t)
	alice, _ := f.player("Alice")
	create := func() string { return f.query("SELECT admin.create_reset_link('alice')") }
	f.fails("SELECT admin.create_reset_link('nobody')", "no account is named")

	replaced := create()
	expired := create()
	f.expectDead(replaced)
	f.expect("SELECT expires_at - now() BETWEEN '23:59' AND '24:00' FROM links", "true")
	f.exec("UPDATE links SET expires_at = now()")
	f.expectDead(expired)
	outdated := create()
	f.exec("UPDATE accounts SET password_hash = '$argon2id$other'")
	f.expectDead(outdated)
	f.expectDead("/reset/%00")

	f.exec("INSERT INTO sessions SELECT secret_hash('" + alice.Token + "'), id, 'infinity' FROM accounts")
	link := create()
	f.expect("SELECT count(*) FROM links l, audit a WHERE concat(l, a) LIKE '%"+strings.TrimPrefix(link, "/reset/")+"%'", "0")
	f.expectDead(strings.Replace(link, "reset", "confirm", 1))
	f.expectPage(link, nil, http.StatusOK, "Alice")
	f.expectPage(link, passwords("short", "short"), http.StatusBadRequest, "at least 8 characters")
	f.expectPage(link, passwords(newPassword, goodPassword), http.StatusBadRequest, "differ")
	var racers sync.WaitGroup
	var winners atomic.Int32
	for range 3 {
		racers.Go(func() {
			if status, _ := f.follow(link, passwords(newPassword, newPassword)); status == http.StatusOK {
				winners.Add(1)
			}
		})
	}
	racers.Wait()
	if winners.Load() != 1 {
		t.Errorf("the link worked %d times", winners.Load())
	}
	f.expectDead(link)
	_, err := alice.Characters(t.Context())
	f.refused(err, http.StatusUnauthorized, loginapi.CodeNoSession, "")
	alice, err = f.public.LogIn(t.Context(), "Alice", newPassword)
	testenv.Must(t, err)
	f.expect("SELECT string_agg(DISTINCT action, ', ') FROM admin.audit_log WHERE subject = 'Alice' AND action LIKE '%link'",
		"create reset link, use reset link")

	if recovery, err := f.public.Recover(t.Context(), "Alice"); err != nil || recovery.ByEmail {
		t.Errorf("with no SMTP server: %v, %v", recovery, err)
	}
	_, err = alice.SetEmail(t.Context(), newPassword, "alice@example.com")
	f.refused(err, http.StatusForbidden, loginapi.CodeNoEmail, "ask its admin")

	role := "helper_" + f.query("current_database()")
	f.exec("CREATE ROLE " + role + "; SELECT admin.grant_to('" + role + "')")
	f.exec("SET LOCAL ROLE " + role + "; SELECT admin.create_reset_link('Alice')")
	f.exec("REVOKE EXECUTE ON FUNCTION admin.set_password, admin.delete_account FROM " + role)
	f.fails("SET LOCAL ROLE "+role+"; SELECT admin.create_reset_link('Alice')", "needs the right to call admin.set_password")
	f.fails("SET LOCAL ROLE "+role+"; SELECT admin.erase_account('Alice')", "needs the right to call admin.delete_account")
}

func TestAResetLinkIsEmailedOnlyToAConfirmedAddress(t *testing.T) {
	f := start(t)
	post := f.withEmail()
	alice, _ := f.player("Alice")
	ask := func(typed string) {
		t.Helper()
		if recovery, err := f.public.Recover(t.Context(), typed); err != nil || !recovery.ByEmail {
			t.Fatalf("asking for %q: %v, %v", typed, recovery, err)
		}
	}
	_, err := alice.SetEmail(t.Context(), "not her password", "thief@example.com")
	f.refused(err, http.StatusUnauthorized, loginapi.CodeWrongLogin, "")
	_, err = alice.SetEmail(t.Context(), goodPassword, "alice")
	f.refused(err, http.StatusBadRequest, loginapi.CodeBadEmail, "must be like")
	profile, err := alice.SetEmail(t.Context(), goodPassword, "al&ice@Example.com")
	if err != nil || profile.Email != "" || profile.UnconfirmedEmail != "al&ice@example.com" {
		t.Fatalf("got %+v, %v", profile, err)
	}
	confirmation := post.Next(t).Link()
	f.expectPage(confirmation, nil, http.StatusOK, "al&amp;ice@example.com")
	f.expect("SELECT count(*) FROM admin.emails", "0")

	// Requests are answered in turn, so Bob's email shows that none went out before it.
	bob, _ := f.player("Bob")
	f.confirmEmail(post, bob, "bob@example.com")
	expectNoneBeforeBobs := func() {
		t.Helper()
		ask("bob")
		if got := post.Next(t); got.To != "bob@example.com" {
			t.Fatalf("this was sent: %+v", got)
		}
	}
	for _, typed := range []string{"Alice", "al&ice@example.com", "Nobody", "no\x00body"} {
		ask(typed)
	}
	expectNoneBeforeBobs()

	f.expectPage(confirmation, url.Values{}, http.StatusOK, "is confirmed")
	f.expectDead(confirmation)
	f.exec("DELETE FROM throttles")
	var links []string
	for _, typed := range []string{" ALICE ", "AL&ICE@example.com", "Alice"} {
		ask(typed)
		links = append(links, post.Next(t).Link())
	}
	ask("Alice") // one too many
	expectNoneBeforeBobs()
	if !strings.HasPrefix(links[0], publicSite+"/reset/") {
		t.Errorf("the link is %s", links[0])
	}
	f.expect("SELECT bool_and(expires_at - now() BETWEEN '0:58' AND '1:00') FROM links", "true")
	f.expectPage(links[0], passwords(goodPassword, goodPassword), http.StatusOK, "is changed")
	f.expectDead(links[1])

	ask("Alice")
	stale := post.Next(t).Link()
	f.exec("SELECT admin.remove_email('Alice')")
	f.expectDead(stale)
	ask("Bob")
	stale = post.Next(t).Link()
	f.confirmEmail(post, bob, "robert@example.com")
	f.expectDead(stale)
	profile, err = bob.SetEmail(t.Context(), goodPassword, "")
	if err != nil || profile != (loginapi.Profile{Name: "Bob", Recovery: loginapi.Recovery{ByEmail: true}}) {
		t.Errorf("got %+v, %v", profile, err)
	}
	f.expect("SELECT count(*) FROM audit a WHERE a::text LIKE '%example.com%'", "0")

	f.exec("UPDATE throttles SET full_at = now() + '2 hours'")
	for _, typed := range []string{"Bob", "Nobody"} {
		_, err := f.public.Recover(t.Context(), typed)
		f.refused(err, http.StatusTooManyRequests, loginapi.CodeThrottled, "from your address")
	}
}

func TestAnEmailThatCannotBeSentLeavesNoLink(t *testing.T) {
	f := start(t)
	refusing := smtptest.Start(t, nil, false)
	f.public = f.replica(loginserver.Config{SMTPURL: "smtps://" + refusing.Address, PublicURL: publicSite})
	alice, _ := f.player("Alice")
	_, err := alice.SetEmail(t.Context(), goodPassword, "alice@example.com")
	f.refused(err, http.StatusServiceUnavailable, loginapi.CodeUnavailable, "could not be sent")
	f.expect("SELECT count(*) FROM links", "0")
}
