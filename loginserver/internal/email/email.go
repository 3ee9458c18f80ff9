// Package email sends players their links, through the operator's SMTP server.
package email

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/wneessen/go-mail"
)

// stepTimeout is how long the SMTP server may take to answer. A player's request, which has ten seconds, may be waiting.
const stepTimeout = 7 * time.Second

//go:embed *.txt
var files embed.FS

// texts are whole messages, whose first line is the subject.
var texts = template.Must(template.ParseFS(files, "*.txt"))

// errBadURL does not quote the URL, since it may hold a password.
var errBadURL = errors.New("--smtp-url must be like smtps://user:password@host:465 or smtp://user:password@host:587; " +
	"percent-encode any of @ / ? # % and space in the user's name and password, as in me%40example.com")

// Config describes a Sender.
type Config struct {
	SMTPURL   string
	From      string         // "" for noreply at the host of PublicURL
	PublicURL string         // what links start with
	Roots     *x509.CertPool // nil for the system's
}

// Sender is safe for concurrent use.
type Sender struct {
	host    string
	options []mail.Option
	from    string
	site    *url.URL
}

// New checks a configuration, and connects to nothing.
func New(c Config) (*Sender, error) {
	site, err := url.Parse(strings.TrimRight(c.PublicURL, "/"))
	if err != nil || site.Hostname() == "" || (site.Scheme != "http" && site.Scheme != "https") {
		return nil, errors.New("--smtp-url needs --public-url too, such as https://play.example.com, for the links that are sent")
	}
	s := &Sender{site: site, from: cmp.Or(strings.TrimSpace(c.From), "noreply@"+site.Hostname())}
	if err := mail.NewMsg().From(s.from); err != nil {
		return nil, fmt.Errorf("--email-from must be like noreply@example.com or \"My Game <noreply@example.com>\", and %q is not", s.from)
	}
	server, err := url.Parse(strings.TrimSpace(c.SMTPURL))
	if err != nil || server.Hostname() == "" || strings.Trim(server.Path, "/")+server.RawQuery+server.Fragment != "" {
		return nil, errBadURL
	}
	s.host = server.Hostname()
	s.options, err = optionsFor(server, c.Roots)
	return s, err
}

// optionsFor encrypts all but what goes, with no password, to a relay on this machine.
func optionsFor(server *url.URL, roots *x509.CertPool) ([]mail.Option, error) {
	host := server.Hostname()
	options := []mail.Option{
		mail.WithTimeout(stepTimeout),
		mail.WithTLSConfig(&tls.Config{ServerName: host, RootCAs: roots}),
	}
	isLocalRelay := server.User == nil && (strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback())
	var usualPort string
	switch {
	case server.Scheme == "smtps":
		usualPort = "465"
		options = append(options, mail.WithSSL())
	case server.Scheme == "smtp" && isLocalRelay:
		usualPort = "25"
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
	case server.Scheme == "smtp":
		usualPort = "587"
		options = append(options, mail.WithTLSPolicy(mail.TLSMandatory))
	default:
		return nil, errBadURL
	}
	port, err := strconv.ParseUint(cmp.Or(server.Port(), usualPort), 10, 16)
	if err != nil || port == 0 {
		return nil, errBadURL
	}
	options = append(options, mail.WithPort(int(port)))
	if server.User != nil {
		password, _ := server.User.Password()
		options = append(options,
			mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover), mail.WithUsername(server.User.Username()), mail.WithPassword(password))
	}
	return options, nil
}

// Probe connects and logs in, and sends nothing.
func (s *Sender) Probe(ctx context.Context) error {
	client, err := mail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	if err := client.DialWithContext(ctx); err != nil {
		return err
	}
	return client.Close()
}

// Letter is a link for a player.
type Letter struct {
	To      string
	Account string
	Purpose string // "reset" or "confirm", which names both the text and the link's path
	Token   string
}

// Send returns once the SMTP server has taken the letter.
func (s *Sender) Send(ctx context.Context, l Letter) error {
	message, err := s.compose(l)
	if err != nil {
		return err
	}
	client, err := mail.NewClient(s.host, s.options...)
	if err != nil {
		return err
	}
	return client.DialAndSendWithContext(ctx, message)
}

func (s *Sender) compose(l Letter) (*mail.Msg, error) {
	var text strings.Builder
	err := texts.ExecuteTemplate(&text, l.Purpose+".txt", map[string]string{
		"Account": l.Account,
		"Site":    s.site.Host,
		"Link":    s.site.JoinPath(l.Purpose, l.Token).String(),
	})
	subject, body, _ := strings.Cut(text.String(), "\n")
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.Subject(strings.TrimSpace(subject))
	message.SetMessageIDWithValue(rand.Text() + "@" + s.site.Hostname()) // or it would give this machine's name
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, strings.TrimLeft(body, "\r\n"))
	return message, errors.Join(err, message.From(s.from), message.To(l.To))
}
