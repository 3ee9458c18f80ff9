package commands

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

type accountCommand struct {
	Database databaseFlags `embed:""`

	List         accountList         `cmd:"" help:"List the accounts, with their bans and mutes."`
	Create       accountCreate       `cmd:"" help:"Add an account. The password is asked for, or read from standard input."`
	Password     accountPassword     `cmd:"" aliases:"set-password" help:"Set a password, and log the account out everywhere."`
	Ban          accountBan          `cmd:"" help:"Disconnect an account and refuse its logins."`
	Unban        accountUnban        `cmd:"" help:"End a ban."`
	Mute         accountMute         `cmd:"" help:"Stop an account chatting."`
	Unmute       accountUnmute       `cmd:"" help:"End a mute."`
	Kick         accountKick         `cmd:"" help:"Disconnect an account from the game. It can join again."`
	Delete       accountDelete       `cmd:"" help:"Delete an account and its characters."`
	Registration accountRegistration `cmd:"" help:"Say whether players can make accounts themselves."`
}

type named struct {
	Name string `arg:"" help:"The account, or character:NAME for a character's."`
}

type reasoned struct {
	Name   string `arg:"" help:"The account, or character:NAME for a character's."`
	Reason string `arg:"" optional:"" help:"What the player is told."`
}

type timed struct {
	For span `placeholder:"TIME" help:"How long, such as 30m, 12h, 7d or '1 month' (default: for good)."`
}

// call runs one of the admin schema's functions, whose first argument is a name.
func (c *accountCommand) call(ctx context.Context, done, function string, given ...string) error {
	return c.Database.admin(ctx, `SELECT '`+done+` ' || given[1] FROM given, admin.`+function, given...)
}

// sanction bans or mutes, and says when that ends. The function reads the end as until.
func (c *accountCommand) sanction(ctx context.Context, done, function string, given accountBan) error {
	return c.Database.admin(ctx, `
		SELECT '`+done+` ' || given[1] || coalesce(to_char(until AT TIME ZONE 'UTC', '" until "YYYY-MM-DD HH24:MI" UTC"'), ' for good')
		FROM given, LATERAL (SELECT now() + nullif(given[3], '')::interval AS until) ending, admin.`+function,
		given.Name, given.Reason, string(given.For))
}

type (
	accountList   struct{}
	accountCreate struct {
		Name string `arg:"" help:"The new account's name."`
	}
	accountPassword named
	accountUnban    named
	accountUnmute   named
	accountDelete   named
	accountKick     reasoned
	accountBan      struct {
		reasoned
		timed
	}
	accountMute         accountBan
	accountRegistration struct {
		State string `arg:"" enum:"open,closed" help:"open or closed."`
	}
)

func (accountList) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.admin(ctx, `
		SELECT concat_ws('  ', created_at::date, name,
			CASE WHEN banned THEN format('banned until %s %s', banned_until::timestamptz(0), ban_reason) END,
			CASE WHEN muted THEN format('muted until %s %s', muted_until::timestamptz(0), mute_reason) END)
		FROM admin.accounts ORDER BY id`)
}

func (c accountCreate) Run(ctx context.Context, a *accountCommand) error {
	password, err := askPassword()
	if err != nil {
		return err
	}
	return a.call(ctx, "Created", `create_account(given[1], given[2])`, c.Name, password)
}

func (c accountPassword) Run(ctx context.Context, a *accountCommand) error {
	password, err := askPassword()
	if err != nil {
		return err
	}
	return a.call(ctx, "Set the password of", `set_password(given[1], given[2])`, c.Name, password)
}

func (c accountBan) Run(ctx context.Context, a *accountCommand) error {
	return a.sanction(ctx, "Banned", `ban(given[1], given[2], until)`, c)
}

func (c accountMute) Run(ctx context.Context, a *accountCommand) error {
	return a.sanction(ctx, "Muted", `mute(given[1], until, given[2])`, accountBan(c))
}

func (c accountUnban) Run(ctx context.Context, a *accountCommand) error {
	return a.call(ctx, "Unbanned", `unban(given[1])`, c.Name)
}

func (c accountUnmute) Run(ctx context.Context, a *accountCommand) error {
	return a.call(ctx, "Unmuted", `unmute(given[1])`, c.Name)
}

func (c accountKick) Run(ctx context.Context, a *accountCommand) error {
	return a.call(ctx, "Kicked", `kick(given[1], given[2])`, c.Name, c.Reason)
}

func (c accountDelete) Run(ctx context.Context, a *accountCommand) error {
	return a.call(ctx, "Deleted", `delete_account(given[1])`, c.Name)
}

func (c accountRegistration) Run(ctx context.Context, a *accountCommand) error {
	return a.call(ctx, "Registration is", `set_registration(given[1] = 'open')`, c.State)
}

// askPassword keeps a password off the command line, where others on the machine could read it.
func askPassword() (string, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // an empty one is refused for its length
		return strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\uFEFF"), nil
	}
	var typed [2]string
	for i, prompt := range [...]string{"Password: ", "Password again: "} {
		fmt.Fprint(os.Stderr, prompt)
		line, err := term.ReadPassword(int(os.Stdin.Fd()))
		fmt.Fprintln(os.Stderr)
		if err != nil {
			return "", err
		}
		typed[i] = string(line)
	}
	if typed[0] != typed[1] {
		return "", errors.New("the two passwords differ")
	}
	return typed[0], nil
}
