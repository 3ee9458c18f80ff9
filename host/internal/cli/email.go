package cli

// Email is the flags that let a login server help with forgotten passwords.
type Email struct {
	SMTPURL   string `name:"smtp-url" placeholder:"URL" help:"Email reset links by way of smtps://user:password@host, or smtp://."`
	EmailFrom string `placeholder:"ADDRESS" help:"Who those emails are from (default: noreply at the host of --public-url)."`
}
