package loginserver_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"

	"ridgeline/internal/testenv"
)

// desk is a browser at the console.
type desk struct {
	f      *fixture
	client *http.Client
	proof  string // from the last page that had a form
	header http.Header
}

var (
	proofField = regexp.MustCompile(`name="proof" value="(\w+)"`)
	nextLink   = regexp.MustCompile(`<a href="/admin/([^"]*)">(More|Older)</a>`)
	markup     = regexp.MustCompile(`<[^>]*>`)
)

func (f *fixture) desk() *desk {
	jar, _ := cookiejar.New(nil) // it has no options to be wrong
	return &desk{f: f, client: &http.Client{Jar: jar}, header: http.Header{}}
}

// official makes an account that has a role and a character, and seats it at the console without hashing a password.
func (f *fixture) official(name, role string) *desk {
	f.Helper()
	f.quickPlayer(name)
	f.exec("SELECT admin.set_role('" + name + "', '" + role + "')")
	f.exec("INSERT INTO sessions VALUES (secret_hash('console-" + name + "'), admin.account_id('" + name + "'), 'infinity')")
	d := f.desk()
	d.setCookie("console-" + name)
	d.sees("", http.StatusOK, role)
	return d
}

func (d *desk) setCookie(token string) {
	at, err := url.Parse(d.f.public.URL + "/admin/")
	testenv.Must(d.f, err)
	d.client.Jar.SetCookies(at, []*http.Cookie{{Name: "ridgeline_console", Value: token, Path: "/admin/"}})
}

// request follows redirects, and returns the last page.
func (d *desk) request(method, path, body string) (status int, page string) {
	d.f.Helper()
	request, err := http.NewRequestWithContext(d.f.Context(), method, d.f.public.URL+"/admin/"+path, strings.NewReader(body))
	testenv.Must(d.f, err)
	request.Header = d.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := d.client.Do(request)
	testenv.Must(d.f, err)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	testenv.Must(d.f, err)
	if match := proofField.FindSubmatch(read); match != nil {
		d.proof = string(match[1])
	}
	return response.StatusCode, string(read)
}

// textOf returns what a person would read on a page.
func textOf(page string) string {
	inline := strings.NewReplacer("<bdi>", "", "</bdi>", "").Replace(page)
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(inline, " "))), " ")
}

func (d *desk) expect(method, path, body string, want int, words string) (page string) {
	d.f.Helper()
	status, page := d.request(method, path, body)
	if status != want || !strings.Contains(textOf(page), words) {
		d.f.Errorf("%s %s %s: got %d, %s; want %d with %q", method, path, body, status, textOf(page), want, words)
	}
	return page
}

func (d *desk) sees(path string, status int, words string) (page string) {
	d.f.Helper()
	return d.expect(http.MethodGet, path, "", status, words)
}

// orders sends a form of the console's own.
func (d *desk) orders(order, fields string, status int, words string) (page string) {
	d.f.Helper()
	return d.expect(http.MethodPost, "do/"+order, "proof="+d.proof+"&"+fields, status, words)
}

func (f *fixture) report(reporter, reported, reason string) {
	f.Helper()
	f.exec("SELECT file_report((character_named('" + reporter + "')).id, (character_named('" + reported + "')).id, '" + reason + "', 0)")
}

// nextPage returns the path that a list goes on at, or "".
func nextPage(page string) string {
	match := nextLink.FindStringSubmatch(page)
	if match == nil {
		return ""
	}
	return html.UnescapeString(match[1])
}
