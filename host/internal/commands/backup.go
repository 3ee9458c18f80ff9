package commands

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"ridgeline/host/internal/backup"
	"ridgeline/host/internal/localpg"
	"ridgeline/host/internal/stack"
)

// backupFlags choose a database. Unlike databaseFlags, they reach the local one while `up` is stopped.
type backupFlags struct {
	DatabaseURL string `env:"RIDGELINE_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"${database_help}"`
	DataDir     string `default:"${data_dir}" type:"path" placeholder:"DIR" help:"With no URL, the folder of 'up' (default: ${default})."`
}

func (f backupFlags) at(url string) backup.Database {
	return backup.Database{URL: url, Folders: localpg.Folders(f.DataDir)}
}

type backupCommand struct {
	Path     string      `arg:"" help:"A new file, or a folder in which to make one named after the time."`
	Database backupFlags `embed:""`
}

func (c backupCommand) Run(ctx context.Context) error {
	save := func(url string) error {
		file, err := c.Database.at(url).Save(ctx, c.Path)
		if err == nil {
			fmt.Println(file)
		}
		return err
	}
	if c.Database.DatabaseURL != "" {
		return save(c.Database.DatabaseURL)
	}

	dir := c.Database.DataDir
	idle := fmt.Errorf("--database-url is needed, since %s holds no database and no `ridgelined up` is running on it", dir)
	if localpg.Exists(dir) {
		err := stack.WithDatabase(ctx, dir, save)
		if !errors.Is(err, stack.ErrRunning) {
			return err
		}
		idle = fmt.Errorf("the Ridgeline on %s is starting, stopping or busy with a backup; try again when it has finished", dir)
	}
	addresses, err := stack.Find(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return idle
	}
	if err != nil {
		return err
	}
	return save(addresses.DatabaseURL)
}

type restoreCommand struct {
	File     string      `arg:"" type:"existingfile" help:"A backup. What it replaces is first saved beside it."`
	Database backupFlags `embed:""`
}

func (c restoreCommand) Run(ctx context.Context) error {
	dir := c.Database.DataDir
	if c.Database.DatabaseURL != "" {
		return c.restore(ctx, c.Database.DatabaseURL, "the database")
	}
	err := stack.WithDatabase(ctx, dir, func(url string) error {
		return c.restore(ctx, url, "the database in "+dir)
	})
	if errors.Is(err, stack.ErrRunning) {
		return fmt.Errorf("nothing was restored, since Ridgeline is running on %s; stop it and any other game servers first", dir)
	}
	return err
}

func (c restoreCommand) restore(ctx context.Context, url, where string) error {
	db := c.Database.at(url)
	archive, err := backup.Open(ctx, c.File, db.Folders)
	if err != nil {
		return err
	}
	result, err := db.Restore(ctx, archive, stack.StoredKey(c.Database.DataDir))
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Printf("Restored %s from %s\n", where, c.File)
	if result.Replaced != "" {
		fmt.Println("What it held before is in", result.Replaced)
	}
	for _, role := range result.MissingRoles {
		fmt.Printf("The role %s does not exist here, so its rights were left out. Create it, and call admin.grant_to.\n", role)
	}
	if archive.Version < backup.Latest() {
		fmt.Printf("The schema is at version %d. To stay there, start the release that you ran then: this one upgrades it to %d.\n",
			archive.Version, backup.Latest())
	}
	return nil
}
