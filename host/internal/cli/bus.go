package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ridgeline/internal/bus"
	"ridgeline/shared/loginapi"
)

// Bus is the flags that give a login server's realms a NATS of their own.
type Bus struct {
	Bus            []string `placeholder:"URL" help:"Each NATS node for realms, as nats://host:4222 or tls://... (default: embedded)."`
	BusCredentials string   `type:"path" placeholder:"FILE" help:"A file with its user:password or token, to keep them out of the URL."`
	BusCA          string   `name:"bus-ca" type:"path" placeholder:"FILE" help:"The authority that signed its certificate, in PEM."`
}

// Config returns loginserver.Config's Bus, which is nil for the embedded one. It tries the bus in the background, so that a
// mistake is in the log before the first game server meets it.
func (f Bus) Config(ctx context.Context) (func(*http.Request) (loginapi.Bus, error), error) {
	outside, err := f.read()
	if err != nil || outside.URLs == nil {
		return nil, err
	}
	trial := bus.Config{
		Address: bus.Address(outside),
		Name:    "ridgeline login server",
	}
	if err := trial.Check(); err != nil {
		return nil, fmt.Errorf("check --bus and --bus-ca: %w", err)
	}
	go bus.Probe(ctx, trial)
	return func(*http.Request) (loginapi.Bus, error) { return outside, nil }, nil
}

// read returns no URLs if none was given. No error quotes a URL, since it may hold a password.
func (f Bus) read() (b loginapi.Bus, err error) {
	var credentials []*url.Userinfo
	for _, typed := range f.Bus {
		typed = strings.TrimSpace(typed)
		if typed == "" {
			continue
		}
		u, err := url.Parse(typed)
		strayAt := err == nil && strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") // the end of a password that was cut short
		if err != nil || u.Host == "" || strayAt {
			return b, errors.New("--bus must be like nats://user:password@host:4222; " +
				"if the password has punctuation, put it in a file and give that as --bus-credentials")
		}
		if u.User != nil {
			credentials = append(credentials, u.User)
		}
		u.User = nil
		b.URLs = append(b.URLs, u.String())
	}
	if b.URLs == nil {
		if f.BusCredentials != "" || f.BusCA != "" {
			return b, errors.New("--bus-credentials and --bus-ca are for the NATS that --bus names, and there is no --bus")
		}
		return b, nil
	}

	if f.BusCredentials != "" {
		stored, err := readCredentials(f.BusCredentials)
		if err != nil {
			return b, err
		}
		credentials = append(credentials, stored)
	}
	if err := setCredentials(&b, credentials); err != nil {
		return b, err
	}
	if f.BusCA != "" {
		b.Authority, err = readText("--bus-ca", f.BusCA)
	}
	return b, err
}

func setCredentials(b *loginapi.Bus, given []*url.Userinfo) error {
	missing := errors.New("the bus knows where every player is, so it needs credentials: " +
		"give --bus as nats://user:password@host:4222, or add --bus-credentials FILE")
	if len(given) == 0 {
		return missing
	}
	for _, other := range given {
		if other.String() != given[0].String() {
			return errors.New("the bus was given different credentials in two places; give them once")
		}
	}
	password, hasPassword := given[0].Password()
	switch {
	case given[0].Username() == "", hasPassword && password == "":
		return missing
	case hasPassword:
		b.User = given[0].Username()
		b.Password = password
	default:
		b.Token = given[0].Username()
	}
	return nil
}

func readCredentials(path string) (*url.Userinfo, error) {
	text, err := readText("--bus-credentials", path)
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, "\n") {
		const problem = "--bus-credentials: %s must hold one line, user:password or a token; NKeys and .creds files do not work"
		return nil, fmt.Errorf(problem, path)
	}
	user, password, hasPassword := strings.Cut(text, ":")
	if hasPassword {
		return url.UserPassword(user, password), nil
	}
	return url.User(text), nil
}

// readText takes UTF-8 or, with a byte order mark, UTF-16. An empty file is an error.
func readText(flag, path string) (string, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", flag, err)
	}
	text := strings.TrimSpace(string(content))
	if text == "" {
		return "", fmt.Errorf("%s: %s is empty", flag, path)
	}
	return text, nil
}
