package main

import "context"

type keyCommand struct {
	Database databaseFlags `embed:""`

	Create keyCreate `cmd:"" help:"Print a new key. It cannot be shown again."`
	List   keyList   `cmd:"" help:"List the keys in force."`
	Revoke keyRevoke `cmd:"" help:"Revoke a key, which stops the game servers that use it."`
}

type keyCreate struct {
	Name string `arg:"" help:"A name to revoke it by."`
}

func (c keyCreate) Run(ctx context.Context, key *keyCommand) error {
	return key.Database.admin(ctx, `SELECT admin.create_server_key(given[1]) FROM given`, c.Name)
}

type keyList struct{}

func (keyList) Run(ctx context.Context, key *keyCommand) error {
	return key.Database.admin(ctx, `SELECT created_at::date || '  ' || name FROM admin.server_keys WHERE revoked_at IS NULL ORDER BY created_at`)
}

type keyRevoke struct {
	Name string `arg:"" help:"The key's name."`
}

func (c keyRevoke) Run(ctx context.Context, key *keyCommand) error {
	return key.Database.admin(ctx, `SELECT 'Revoked ' || given[1] FROM given, admin.revoke_server_key(given[1])`, c.Name)
}
