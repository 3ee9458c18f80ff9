package email

import (
	"errors"
	"net/mail"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// maxAddressBytes is the most that SMTP carries.
const maxAddressBytes = 254

var errBadAddress = errors.New("an email address must be like alice@example.com")

// CleanAddress returns an address as it is stored. It takes one that was pasted with a name, as in Alice <alice@example.com>.
func CleanAddress(typed string) (string, error) {
	parsed, err := mail.ParseAddress(strings.Trim(typed, " \t\r\n\uFEFF"))
	if err != nil {
		return "", errBadAddress
	}
	user, host, _ := strings.Cut(parsed.Address, "@")
	host, err = idna.Lookup.ToASCII(host)
	address := user + "@" + host
	if err != nil || !strings.Contains(host, ".") || strings.ContainsFunc(user, needsQuotes) || len(address) > maxAddressBytes {
		return "", errBadAddress
	}
	return address, nil
}

// needsQuotes also covers % and !, by which old mail servers pass a message on to another address.
func needsQuotes(r rune) bool {
	return !unicode.IsGraphic(r) || unicode.IsSpace(r) || strings.ContainsRune(`"(),:;<>[\]%!`, r)
}
