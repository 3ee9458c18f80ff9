package commands

import (
	"cmp"
	"context"
	"strings"

	"github.com/alecthomas/kong"
)

type keyFlags struct {
	Key     string               `placeholder:"KEY" help:"A server key, as from 'ridgelined key create'."`
	KeyFile kong.FileContentFlag `placeholder:"FILE" help:"A file that holds the key."`
}

func (f keyFlags) value() string {
	return strings.Trim(cmp.Or(f.Key, string(f.KeyFile)), " \t\r\n\uFEFF")
}

type keyCommand struct {
	Database databaseFlags `embed:""`

	Create keyCreate `cmd:"" help:"Print a new key. It cannot be shown again."`
	Add    keyAdd    `cmd:"" help:"Accept a key that you made, of 32 or more random characters. Adding it again does nothing."`
	List   keyList   `cmd:"" help:"List the keys in force."`
	Revoke keyRevoke `cmd:"" help:"Revoke a key, which stops the game servers that use it."`
}

type keyCreate struct {
	Name string `arg:"" help:"A name to revoke it by."`
}

func (c keyCreate) Run(ctx context.Context, key *keyCommand) error {
	return key.Database.admin(ctx, `SELECT admin.create_server_key(given[1]) FROM given`, c.Name)
}

type keyAdd struct {
	Name string   `arg:"" help:"A name to revoke it by."`
	Key  keyFlags `embed:""`
}

func (c keyAdd) Run(ctx context.Context, key *keyCommand) error {
	const query = `SELECT 'Added ' || given[1] FROM given, admin.add_server_key(given[1], given[2])`
	return key.Database.admin(ctx, query, c.Name, c.Key.value())
}

type keyList struct{}

func (keyList) Run(ctx context.Context, key *keyCommand) error {
	const query = `SELECT created_at::date || '  ' || name FROM admin.server_keys WHERE revoked_at IS NULL ORDER BY created_at`
	return key.Database.admin(ctx, query)
}

type keyRevoke struct {
	Name string `arg:"" help:"The key's name."`
}

func (c keyRevoke) Run(ctx context.Context, key *keyCommand) error {
	return key.Database.admin(ctx, `SELECT 'Revoked ' || given[1] FROM given, admin.revoke_server_key(given[1])`, c.Name)
}
