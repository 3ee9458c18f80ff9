package commands

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"ridgeline/internal/staff"
)

type accountCommand struct {
	Database databaseFlags `embed:""`

	List         accountList         `cmd:"" help:"List the accounts, with their roles, bans and mutes."`
	Create       accountCreate       `cmd:"" help:"Add an account. The password is asked for, or read from standard input."`
	Password     accountPassword     `cmd:"" aliases:"set-password" help:"Set a password, and log the account out everywhere."`
	ResetLink    accountResetLink    `cmd:"" help:"Print a link at which a player can choose a new password, once."`
	RemoveEmail  accountRemoveEmail  `cmd:"" help:"Forget an account's email address, as when a thief has changed it."`
	Ban          accountBan          `cmd:"" help:"Disconnect an account and refuse its logins."`
	Unban        accountUnban        `cmd:"" help:"End a ban."`
	Mute         accountMute         `cmd:"" help:"Stop an account chatting."`
	Unmute       accountUnmute       `cmd:"" help:"End a mute."`
	Kick         accountKick         `cmd:"" help:"Disconnect an account from the game. It can join again."`
	Delete       accountDelete       `cmd:"" help:"Delete an account and its characters."`
	Data         accountData         `cmd:"" help:"Print, as JSON, what the player would get from Download my data."`
	Erase        accountErase        `cmd:"" help:"Delete an account, and take its names and addresses out of every record."`
	Registration accountRegistration `cmd:"" help:"Say whether players can make accounts themselves."`
	Role         accountRole         `cmd:"" aliases:"set-role" help:"Make an account an admin, a moderator, or neither."`
	Rename       accountRename       `cmd:"" help:"Rename a character or, with --account, an account."`
	Visits       accountVisits       `cmd:"" help:"List an account's last 100 visits."`
	Alts         accountAlts         `cmd:"" help:"List other accounts that have played from the same addresses."`
}

type named struct {
	Name string `arg:"" help:"The account, or character:NAME for a character's."`
}

type reasoned struct {
	Name   string `arg:"" help:"The account, or character:NAME for a character's."`
	Reason string `arg:"" optional:"" help:"What the player is told."`
}

type timed struct {
	For staff.Span `placeholder:"TIME" help:"How long, such as 30m, 12h, 7d or '1 month' (default: for good)."`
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
	accountRole struct {
		named
		Role staff.Role `arg:"" enum:"admin,moderator,none" help:"admin, moderator or none."`
	}
	accountRename struct {
		Name    string `arg:"" help:"Its name now."`
		NewName string `arg:"" help:"The name to give it."`
		Account bool   `help:"Rename the account, which changes the name that it logs in with."`
		Bar     bool   `help:"Keep anyone from taking the old name."`
	}
	accountVisits named
	accountAlts   named
)

func (accountList) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.admin(ctx, `
		SELECT concat_ws('  ', created_at::date, name, role,
			CASE WHEN banned THEN format('banned until %s %s', banned_until::timestamptz(0), ban_reason) END,
			CASE WHEN muted THEN format('muted until %s %s', muted_until::timestamptz(0), mute_reason) END)
		FROM admin.accounts ORDER BY id`)
}

func (c accountCreate) Run(ctx context.Context, a *accountCommand) error {
	password, err := askPassword()
	if err != nil {
		return err
	}
	return a.Database.obey(ctx, staff.CreateAccount(c.Name, password))
}

func (c accountPassword) Run(ctx context.Context, a *accountCommand) error {
	password, err := askPassword()
	if err != nil {
		return err
	}
	return a.Database.obey(ctx, staff.SetPassword(c.Name, password))
}

func (c accountBan) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.Ban(c.Name, c.Reason, c.For))
}

func (c accountMute) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.Mute(c.Name, c.Reason, c.For))
}

func (c accountUnban) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.Unban(c.Name))
}

func (c accountUnmute) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.Unmute(c.Name))
}

func (c accountKick) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.Kick(c.Name, c.Reason))
}

func (c accountDelete) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.DeleteAccount(c.Name))
}

func (c accountRegistration) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.SetRegistration(c.State == "open"))
}

func (c accountRole) Run(ctx context.Context, a *accountCommand) error {
	if c.Role == "none" {
		c.Role = ""
	}
	return a.Database.obey(ctx, staff.SetRole(c.Name, c.Role))
}

func (c accountRename) Run(ctx context.Context, a *accountCommand) error {
	if c.Account {
		return a.Database.obey(ctx, staff.RenameAccount(c.Name, c.NewName, c.Bar))
	}
	return a.Database.obey(ctx, staff.RenameCharacter(c.Name, c.NewName, c.Bar))
}

func (c accountVisits) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.admin(ctx, `
		SELECT format('%s  %s  %s', started_at::timestamptz(0), coalesce((ended_at - started_at)::interval(0)::text, 'playing '), address)
		FROM admin.visits WHERE account_id = (SELECT admin.account_id(given[1]) FROM given) ORDER BY started_at DESC LIMIT 100`, c.Name)
}

func (c accountAlts) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.admin(ctx, `
		SELECT concat_ws('  ', last_visit::timestamptz(0), account, abbrev(household::inet), CASE WHEN banned THEN 'banned' END)
		FROM given, admin.same_address(given[1])`, c.Name)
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
