package stack

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/host/internal/backup"
	"ridgeline/host/internal/localpg"
)

// WithDatabase runs a data folder's PostgreSQL, and nothing else, for the length of some work. It fails with
// ErrRunning if the folder is in use.
func WithDatabase(ctx context.Context, dataDir string, work func(url string) error) (err error) {
	s := &Stack{config: Config{DataDir: dataDir}}
	defer func() { err = errors.Join(err, s.Stop()) }()
	if err := s.lockDataDir(); err != nil {
		return err
	}
	pg, err := localpg.Start(ctx, localpg.Config{Dir: dataDir, Download: true})
	if err != nil {
		return err
	}
	s.undo = append(s.undo, pg.Stop)
	return work(pg.URL)
}

// backUpBeforeUpgrade leaves a way back, if the login server is about to change the schema. It stops the upgrade only
// if the database is the data folder's own, and has the programs for a backup. One that is elsewhere may be out of
// their reach for good, and has other ways to be backed up.
func (s *Stack) backUpBeforeUpgrade(ctx context.Context, pool *pgxpool.Pool) error {
	if s.config.NoBackup || !backup.IsOutdated(ctx, pool) {
		return nil
	}
	s.config.Log.Info("backing the database up before upgrading it")
	db := backup.Database{URL: s.DatabaseURL, Folders: localpg.Folders(s.config.DataDir)}
	file, err := db.SaveBeforeUpgrade(ctx, filepath.Join(s.config.DataDir, "backups"))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && (s.config.DatabaseURL != "" || errors.Is(err, backup.ErrNoPrograms)):
		s.config.Log.Warn("upgrading the database WITHOUT a backup, since none could be taken", "cause", err)
		return nil
	case err != nil:
		return fmt.Errorf("the database was not upgraded, since it could not be backed up first: %w; "+
			"to upgrade without a backup, add --no-backup", err)
	}
	s.config.Log.Info("to undo the upgrade, restore this backup", "file", file)
	return nil
}
