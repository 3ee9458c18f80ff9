package backup

import (
	"context"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// passedOn are the settings of an address that PostgreSQL's programs are given as they are. The programs refuse those
// that only pgx knows, such as pool_max_conns.
var passedOn = []string{
	"channel_binding",
	"krbsrvname",
	"options",
	"require_auth",
	"service",
	"sslcert",
	"sslkey",
	"sslmode",
	"sslnegotiation",
	"sslrootcert",
	"sslsni",
	"target_session_attrs",
}

// client prepares a program that connects where the session did. The password is in its environment, which unlike
// its arguments is hidden from other users.
func (s *session) client(ctx context.Context, p programs, program string, args ...string) *exec.Cmd {
	config := &s.conn.Config().Config
	cmd := p.command(ctx, program, append(args, "--no-password", "--dbname="+conninfo(s.URL, config))...)
	cmd.Env = append(cmd.Env, "PGPASSWORD="+config.Password)
	return cmd
}

// conninfo words an address for libpq, without its password. Of two values for a setting, the later counts.
func conninfo(address string, config *pgconn.Config) string {
	hosts := []string{config.Host}
	ports := []string{strconv.Itoa(int(config.Port))}
	for _, other := range config.Fallbacks {
		port := strconv.Itoa(int(other.Port))
		isRetry := other.Host == hosts[len(hosts)-1] && port == ports[len(ports)-1] // with or without TLS
		if !isRetry {
			hosts = append(hosts, other.Host)
			ports = append(ports, port)
		}
	}
	settings := []string{
		setting("host", strings.Join(hosts, ",")),
		setting("port", strings.Join(ports, ",")),
		setting("hostaddr", ""), // pgx ignores PGHOSTADDR, so it must not lead the programs to another server
		setting("user", config.User),
		setting("dbname", config.Database),
		setting("connect_timeout", strconv.Itoa(int(config.ConnectTimeout.Seconds()))),
	}
	if len(hosts) > 1 {
		settings = append(settings, setting("target_session_attrs", "read-write")) // as in database.Open
	}
	for _, given := range settingsOf(address) {
		name, _, _ := strings.Cut(given, "=")
		if slices.Contains(passedOn, name) {
			settings = append(settings, given)
		}
	}
	return strings.Join(settings, " ")
}

var keywordAndValue = regexp.MustCompile(`(\w+)\s*=\s*('(?:\\.|[^'\\])*'|(?:\\.|\S)*)`)

// settingsOf returns the name=value pairs of a URL's query, or of an address that is made of such pairs.
func settingsOf(address string) (settings []string) {
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		for _, match := range keywordAndValue.FindAllStringSubmatch(address, -1) {
			settings = append(settings, match[1]+"="+match[2])
		}
		return settings
	}
	_, rest, _ := strings.Cut(address, "://")
	_, query, _ := strings.Cut(rest[strings.IndexAny(rest, "@/")+1:], "?") // a password may hold a ?
	for pair := range strings.SplitSeq(query, "&") {
		name, encoded, _ := strings.Cut(pair, "=")
		value, _ := url.PathUnescape(encoded) // pgx has accepted it
		settings = append(settings, setting(name, value))
	}
	return settings
}

func setting(name, value string) string {
	return name + "='" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(value) + "'"
}
