package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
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

// sharedRules are the folders of internal that are no helpers, but rules which two programs need and users do not. Each lists
// what it may import, and only a folder that may import all of that may use it.
var sharedRules = map[string][]string{
	"internal/affine":        {"terrain"},
	"internal/art":           {"terrain"},
	"internal/bake":          {"terrain"},
	"internal/gltf":          {"terrain"},
	"internal/gltf/gltftest": {"terrain"},
	"internal/dealer":        {"shared/loginapi"},
	"internal/social":        {"shared/loginapi"},
	"internal/siting":        {"shared/protocol", "shared/world", "terrain"},
}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

// eachImport visits what a folder's files, other than tests, import from this module. Both paths are from its root.
// Reading the files, rather than asking the go tool, covers every platform's.
func eachImport(t *testing.T, folder string, visit func(file, imported string)) {
	files := 0
	testenv.Must(t, fs.WalkDir(os.DirFS(testenv.Root()), folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		files++
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testenv.Root(), name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if ours, isOurs := strings.CutPrefix(imported, "ridgeline/"); isOurs {
				visit(name, ours)
			}
		}
		return nil
	}))
	if files == 0 {
		t.Errorf("%s has no Go files", folder)
	}
}

func TestImportRules(t *testing.T) {
	for folder, allowed := range mayImport {
		allowed = append(allowed, folder, "internal")
		eachImport(t, folder, func(file, imported string) {
			permitted := slices.Concat(allowed, sharedRules[path.Dir(file)])
			for _, needed := range append([]string{imported}, sharedRules[imported]...) {
				if !slices.ContainsFunc(permitted, func(a string) bool { return within(needed, a) }) {
					t.Errorf("%s may not import %s", file, imported)
				}
			}
		})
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

// TestGamesAreApartFromTheEngine keeps the built-in games to what an outside author can use, and the engine ignorant of them.
func TestGamesAreApartFromTheEngine(t *testing.T) {
	const games, adapter = "gameserver/games", "gameserver/released.go"
	for _, folder := range []string{games, "examples"} {
		eachImport(t, folder, func(file, imported string) {
			isInternal := slices.Contains(strings.Split(imported, "/"), "internal")
			isOwn := within(imported, path.Dir(file))
			if isInternal && !isOwn {
				t.Errorf("%s imports %s, which an author's own game could not", file, imported)
			}
		})
	}
	for _, folder := range []string{"gameserver", "client", "loginserver", "shared", "internal"} {
		eachImport(t, folder, func(file, imported string) {
			if within(imported, games) && !within(file, games) && file != adapter {
				t.Errorf("%s imports the game %s", file, imported)
			}
		})
	}
}
