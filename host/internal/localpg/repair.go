package localpg

import (
	"os"
	"runtime"
)

// emptyFolders are those that a cluster needs even when nothing is in them.
var emptyFolders = []string{
	"pg_commit_ts",
	"pg_dynshmem",
	"pg_logical/mappings",
	"pg_logical/snapshots",
	"pg_notify",
	"pg_replslot",
	"pg_serial",
	"pg_snapshots",
	"pg_stat",
	"pg_stat_tmp",
	"pg_tblspc",
	"pg_twophase",
}

// repairCopy puts back what copying a cluster can lose: its empty folders, its mode and its owner.
// What it cannot mend is left for PostgreSQL to name, which may not mind it at all.
func (s *Server) repairCopy() {
	// A link in the folder must not lead root's changes outside it.
	home, err := os.OpenRoot(s.home())
	if err != nil {
		return
	}
	defer home.Close()
	for _, name := range emptyFolders {
		_ = home.MkdirAll("data/"+name, 0o700)
	}
	const forbidden = 0o027 // PostgreSQL lets the group read, and nobody else do anything
	if info, err := home.Stat("data"); err == nil && info.Mode()&forbidden != 0 && runtime.GOOS != "windows" {
		_ = home.Chmod(".", 0o700)
		_ = home.Chmod("data", 0o700)
	}
	s.runner.giveAll(home)
}
