package email_test

import (
	"crypto/x509"
	"net/url"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/loginserver/internal/email"
	"ridgeline/loginserver/internal/smtptest"
)

const site = "https://play.example.com"

func TestAPasswordAndALinkTravelOnlyEncryptedToATrustedServer(t *testing.T) {
	certificate := testenv.NewCertificate(t, "127.0.0.1")
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(certificate.PEM))
	login := url.UserPassword(smtptest.User, smtptest.Password).String() + "@"
	send := func(address string, roots *x509.CertPool) error {
		sender, err := email.New(email.Config{SMTPURL: address, PublicURL: site + "/", Roots: roots})
		testenv.Must(t, err)
		return sender.Send(t.Context(), email.Letter{To: "li@example.org", Account: "李明", Purpose: "reset", Token: "T"})
	}
	for scheme, implicit := range map[string]bool{"smtp://": false, "smtps://": true} {
		server := smtptest.Start(t, &certificate, implicit)
		if send(scheme+login+server.Address, x509.NewCertPool()) == nil || send(scheme+"me:wrong@"+server.Address, trusted) == nil {
			t.Errorf("%s went through with an unknown certificate or a wrong password", scheme)
		}
		testenv.Must(t, send(scheme+login+server.Address, trusted))
		got := server.Next(t)
		isRight := got.From == "noreply@play.example.com" && got.To == "li@example.org" && got.Link() == site+"/reset/T"
		if !isRight || !got.Encrypted || !got.LoggedIn || got.Subject != "Choose a new password for 李明" {
			t.Errorf("%s sent %+v", scheme, got)
		}
	}
	err := send("smtp://"+login+smtptest.Start(t, nil, false).Address, trusted)
	if err == nil || !strings.Contains(err.Error(), "does not support STARTTLS") {
		t.Errorf("with no TLS on offer: %v", err)
	}
}

func TestABadSettingIsNamedWithoutThePassword(t *testing.T) {
	for config, words := range map[email.Config]string{
		{SMTPURL: "smtps://mail.invalid"}:                                  "needs --public-url",
		{SMTPURL: "smtps://mail.invalid", PublicURL: site, From: "nobody"}: "--email-from",
		{SMTPURL: "mail.invalid:587", PublicURL: site}:                     "must be like smtps://",
		{SMTPURL: "https://mail.invalid", PublicURL: site}:                 "must be like smtps://",
		{SMTPURL: "smtp://me:hunter2/@mail.invalid", PublicURL: site}:      "percent-encode",
		{SMTPURL: "smtp://me:12#hunter2@mail.invalid", PublicURL: site}:    "percent-encode",
		{SMTPURL: "smtp://mail.invalid:70000", PublicURL: site}:            "must be like smtps://",
	} {
		if _, err := email.New(config); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}

func TestAddressesAreTakenAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		" Al.Ice+game@Example.COM\r\n":       "Al.Ice+game@example.com",
		"\uFEFFAlice <alice@example.com>":    "alice@example.com",
		"o'hara@bücher.example":              "o'hara@xn--bcher-kva.example",
		"alice":                              "",
		"alice@localhost":                    "",
		"alice@[127.0.0.1]":                  "",
		"a@example.com, b@example.com":       "",
		"a@example.com\r\nBcc: b@example.io": "",
		`"a@b"@example.com`:                  "",
		"a%example.org@example.com":          "",
		strings.Repeat("a", 250) + "@b.com":  "",
	} {
		if got, err := email.CleanAddress(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q became %q, %v", typed, got, err)
		}
	}
}
