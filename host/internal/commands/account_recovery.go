package commands

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"ridgeline/host/internal/cli"
	"ridgeline/host/internal/stack"
	"ridgeline/internal/staff"
)

type (
	accountResetLink struct {
		named
		PublicURL string `placeholder:"URL" help:"How players reach the login server (default: as the running 'up' says)."`
	}
	accountRemoveEmail named
	accountData        named
	accountErase       named
)

func (c accountResetLink) Run(ctx context.Context, a *accountCommand) error {
	site, err := cli.SiteURL(c.PublicURL)
	if err != nil {
		return err
	}
	if site == "" {
		site = a.Database.localSite()
	}
	if err := a.Database.obey(ctx, staff.CreateResetLink(c.Name, site)); err != nil {
		return err
	}
	if site == "" {
		fmt.Fprintln(os.Stderr, "Put the login server's address before that path, or give it as --public-url.")
	}
	fmt.Fprintln(os.Stderr, "The link works once, within 24 hours. Give it only to someone who you are sure owns the account.")
	return nil
}

// localSite returns the address of the running `up`, or "" if there is none that uses this database.
func (f databaseFlags) localSite() string {
	addresses, err := stack.Find(f.DataDir)
	if err != nil || (f.DatabaseURL != "" && f.DatabaseURL != addresses.DatabaseURL) {
		return ""
	}
	return cmp.Or(addresses.PublicURL, addresses.LoginURL)
}

func (c accountRemoveEmail) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.RemoveEmail(c.Name))
}

func (c accountData) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.admin(ctx, `SELECT admin.account_data(given[1])::text FROM given`, c.Name)
}

func (c accountErase) Run(ctx context.Context, a *accountCommand) error {
	return a.Database.obey(ctx, staff.EraseAccount(c.Name))
}
