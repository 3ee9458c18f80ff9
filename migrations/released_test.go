package migrations_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"ridgeline/internal/testenv"
)

// released has the SHA-256 of each migration that has been released.
var released = map[string]string{
	"00001_accounts.sql":         "5fb1216280a5630dc29118ae5f6e7507badaacf53a1000f4059b97c7ed546d1d",
	"00002_servers.sql":          "02f44441af6a472e630ced93ce4e2c053c3125f2acc48f4b927c1df9d902aca8",
	"00003_progress.sql":         "32ce011807e8270f8a01deba891b18cbce8ec8af9fe8ba9a14868985f748b498",
	"00004_account_rules.sql":    "2245e861512de205c37f253745ff2cd42101a6b665a182a2a49b4d306c9ccaf4",
	"00005_admin.sql":            "2891888491b71f5e4c45e45bf303d40d474a54c45ff816e5c0ab756791bccbc9",
	"00006_joining.sql":          "bdda90812386b03662907f97a2ac037dcccc2f0add38de7de206b1a974a44fb4",
	"00007_never_waiting.sql":    "50b2eca6772e4de2e5da8cc35ac88b5711a315fb70dc7809a0363bbedcb7c996",
	"00008_names.sql":            "f69a127362d651f1a9b948b8cd16411ab3328db50bc40ead573bed139cac4df1",
	"00009_grants_and_audit.sql": "079cc90c8262d72f862afdfb3857eff2ee84d3acf4ea9f4ba29bafd66fa35309",
	"00010_banned_sessions.sql":  "1b01d723c30061dd08cf03adb209eed4b60865a19eda8a9e5545aed32f6559c1",
	"00011_busy_servers.sql":     "301319674ca52c3a61a834a391defe36c6ca76f17cace8ceebcbb1ae0e46f2ec",
}

// A database that has run a migration never runs it again, so an edit would reach only new ones.
func TestReleasedMigrationsAreUnchanged(t *testing.T) {
	for name, want := range released {
		content, err := os.ReadFile(name)
		testenv.Must(t, err)
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) // as Git may check it out on Windows
		if fmt.Sprintf("%x", sha256.Sum256(content)) != want {
			t.Errorf("%s has been released; undo the edit, and make the change in a new file", name)
		}
	}
}
