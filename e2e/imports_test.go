package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

// mayImport is the table in docs/architecture.md. A folder may also import itself and the helpers in internal.
var mayImport = map[string][]string{
	"internal":    {},
	"terrain":     {},
	"migrations":  {},
	"shared":      {"terrain"},
	"loginserver": {"shared/loginapi", "migrations"},
	"gameserver":  {"shared", "terrain"},
	"client":      {"shared", "terrain"},
	"host":        {"client", "gameserver", "loginserver", "migrations", "shared", "terrain"},
	"cmd":         {"host"},
}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

// Reading the files, rather than asking the go tool, covers every platform's.
func TestImportRules(t *testing.T) {
	for folder, allowed := range mayImport {
		allowed = append(allowed, folder, "internal")
		files := 0
		testenv.Must(t, filepath.WalkDir(filepath.Join(testenv.Root(), folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			files++
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				ours, isOurs := strings.CutPrefix(imported, "ridgeline/")
				if isOurs && !slices.ContainsFunc(allowed, func(a string) bool { return within(ours, a) }) {
					t.Errorf("%s may not import %s", path, imported)
				}
			}
			return nil
		}))
		if files == 0 {
			t.Errorf("%s has no Go files", folder)
		}
	}
}

func TestHeavyDependenciesStayWhereTheyBelong(t *testing.T) {
	for pkg, forbidden := range map[string][]string{
		"./cmd/ridgelined": {"github.com/hajimehoshi/ebiten"},
		"./client/session": {"github.com/hajimehoshi/ebiten", "github.com/jackc"},
		"./gameserver":     {"github.com/hajimehoshi/ebiten", "github.com/jackc"},
		"./terrain":        {"github.com", "net"},
	} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", pkg)
		list.Dir = testenv.Root()
		output, err := list.Output()
		testenv.Must(t, err)
		for dependency := range strings.FieldsSeq(string(output)) {
			if slices.ContainsFunc(forbidden, func(f string) bool { return within(dependency, f) }) {
				t.Errorf("%s depends on %s", pkg, dependency)
			}
		}
	}
}
