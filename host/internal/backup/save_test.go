package backup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"ridgeline/internal/testenv"
)

// expectEveryObjectKnown checks the latest schema. What objectsAt overlooks would be left out of backups.
func (s *site) expectEveryObjectKnown() {
	s.Helper()
	made := objectsAt(Latest())
	const inPublic = `
		SELECT string_agg(name, ' ' ORDER BY name COLLATE "C") FROM (
			SELECT DISTINCT (pg_identify_object_as_address(classid, objid, 0)).object_names[2] AS name FROM pg_depend d
			WHERE refclassid = 'pg_namespace'::regclass AND refobjid = 'public'::regnamespace AND classid <> 'pg_extension'::regclass
				AND NOT EXISTS (SELECT FROM pg_depend part WHERE (part.classid, part.objid, part.objsubid) = (d.classid, d.objid, 0)
					AND deptype IN ('e', 'i', 'a'))) made`
	found := strings.Fields(testenv.Query(s, s.db, inPublic))
	for _, name := range found {
		if !slices.Contains(made.relations, name) && !slices.Contains(made.functions, name) {
			s.Errorf("backups would leave out %s", name)
		}
	}
	for _, name := range made.relations {
		if !slices.Contains(found, name) {
			s.Errorf("backups would be refused for lacking %s", name)
		}
	}
	s.expect(`SELECT string_agg(nspname, ' ' ORDER BY nspname) FROM pg_namespace WHERE nspname !~ '^(pg_|information_)'`, "admin public")
}

func TestABackupIsPrivateAndWholeOrAbsent(t *testing.T) {
	s := newSite(t, firstWithAdmin)
	good := s.save()
	if info, err := os.Stat(good); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info, err)
	}
	path := filepath.Join(s.dir, "next.dump")
	expectRefused := func(path, words string) {
		t.Helper()
		_, err := s.Save(t.Context(), path)
		expectError(t, err, words)
	}
	expectRefused(good, "never overwrites")
	expectRefused(path+"/", "cannot write in "+path)

	s.replace("pg_dump", `[ "$1" = --version ] || { echo "No space left on device" >&2; exit 1; }`)
	expectRefused(path, "No space left")
	s.replace("pg_dump", `[ "$1" = --version ] && { echo "pg_dump (PostgreSQL) 13.4"; exit; }`)
	expectRefused(path, "the newest pg_dump here is 13")
	s.Folders = []string{t.TempDir()}
	expectRefused(path, "apt install postgresql-client")

	started := filepath.Join(t.TempDir(), "started")
	s.replace("pg_dump", `[ "$1" = --version ] || { touch '`+started+`'; exec sleep 60; }`)
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := s.Save(ctx, path)
		ended <- err
	}()
	testenv.Eventually(t, "pg_dump runs", func() bool { return checkFree(started) != nil })
	interrupt()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if names := namesIn(t, s.dir); !slices.Equal(names, []string{filepath.Base(good)}) {
		t.Errorf("the folder holds %v", names)
	}

	s.replace("pg_dump", `[ "$1" = --version ] || { echo theirs > '`+path+`'; exit; }`)
	expectRefused(path, "never overwrites")
	s.exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	expectRefused(s.dir, "the database has schema version 9999")
	_, err := siteAt(t, testenv.DatabaseURL(t)).Save(t.Context(), s.dir)
	expectError(t, err, "nothing of Ridgeline's")
}

func TestAnAddressIsPassedOnWithoutItsPassword(t *testing.T) {
	for address, wanted := range map[string][]string{
		"postgres://al:hunter2?sslmode=x@db:6/game?sslmode=require&pool_max_conns=9": {"port='6'", "user='al'", "sslmode='require'"},
		"postgresql://db/it%27s?password=hunter2&options=-c%20a%3Db":                 {`dbname='it\'s'`, "options='-c a=b'"},
		"postgres://al:hunter2@a:1,b:2/game":                                         {"host='a,b' port='1,2'", "attrs='read-write'"},
		`host=db password='a\' sslmode=hunter2' pool_max_conns=9 sslmode = disable`:  {"host='db'", "sslmode=disable"},
	} {
		config, err := pgxpool.ParseConfig(address)
		testenv.Must(t, err)
		got := conninfo(address, &config.ConnConfig.Config)
		lacks := func(part string) bool { return !strings.Contains(got, part) }
		if slices.ContainsFunc(wanted, lacks) || !lacks("hunter2") || !lacks("pool_") || !lacks("'x") {
			t.Errorf("%s became %s", address, got)
		}
	}
}

func TestOnlyTheNewestBackupOfEachOfAFewVersionsIsKept(t *testing.T) {
	dir := t.TempDir()
	kept := []string{
		"before-restore-20200101-000000-schema-9.dump",
		"before-upgrade-20200102-000000-schema-10.dump",
		"before-upgrade-20200103-000000-schema-11.dump",
		"before-upgrade-20200107-000000-schema-14.dump",
		"mine.dump",
	}
	outdated := []string{
		draftPrefix + "123",
		"before-upgrade-20200101-000000-schema-9.dump",
		"before-upgrade-20200104-000000-schema-14.dump",
		"before-upgrade-20200105-000000-schema-14.dump",
		"before-upgrade-20200108-000000-schema-14.dump", // by a clock that has since been put back
	}
	for _, name := range slices.Concat(kept, outdated) {
		testenv.Write(t, dir, name, nil)
	}
	prune(dir, kept[3])
	if names := namesIn(t, dir); !slices.Equal(names, kept) {
		t.Errorf("kept %v", names)
	}
}
