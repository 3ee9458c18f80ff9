package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ridgeline/internal/gltf"
	"ridgeline/internal/stock"
	"ridgeline/internal/tomlfile"
	"ridgeline/shared/protocol"
)

// file is what one TOML file may hold.
type file struct {
	Game      Game               `toml:"game"`
	Character Character          `toml:"character"`
	Kinds     map[string]*Kind   `toml:"kind"`
	Recipes   map[string]*Recipe `toml:"recipe"`
	Actions   map[string]*Action `toml:"action"`
	Models    map[string]*Model  `toml:"model"`
	Looks     map[string]*Look   `toml:"look"`
}

// loader gathers a folder's content, and what is wrong with it.
type loader struct {
	*Content
	files fs.FS
	dir   string

	documents []*tomlfile.Document
	tables    map[string]table // by key, such as kind.wood
	recipes   []*Recipe        // in the order of the files
	actions   []*Action        // likewise
	panels    map[string]string
	scenery   map[string]string // the kind that each sort of prop is
	// suggestions is how many more unknown names are looked up among the valid ones.
	suggestions int
	problems    []error // besides those that the documents hold
	studio
}

// studio is the part of a loader that gathers art.
type studio struct {
	modelNames        []string // of the tables, in the order of the files
	looks             []*Look  // likewise
	baked, modelBytes int      // of the models so far
	lastRead          struct {
		name string
		file *gltf.File
	}
	soundFiles map[string]protocol.Asset // by path

	// These are for the catalogue.
	used            map[string]protocol.FileModel
	offered         []protocol.OfferedLook
	characterSounds protocol.Sounds
}

// Load reads a content folder. Errors name its files as being in dir, and have a line for each mistake.
func Load(files fs.FS, dir string) (*Content, error) {
	l := &loader{
		Content: &Content{
			Kinds:   map[string]*Kind{},
			Recipes: map[string]*Recipe{},
			Actions: map[string]*Action{},
			Models:  map[string]*Model{},
			Looks:   map[string]*Look{},
			Files:   Files{},
		},
		studio:      studio{soundFiles: map[string]protocol.Asset{}, used: map[string]protocol.FileModel{}},
		files:       files,
		dir:         dir,
		tables:      map[string]table{},
		panels:      map[string]string{},
		scenery:     map[string]string{},
		suggestions: mostTold,
	}
	l.readFiles()
	if len(l.problems) > 0 { // what a file that was not read defines would all seem to be missing
		return nil, l.err()
	}
	l.findStrays()
	panelFiles := l.findPanels()
	for _, name := range l.modelNames {
		l.settleModel(name)
	}
	for _, look := range l.looks {
		l.settleLook(look)
	}
	l.settleGame()
	l.settleCharacter()
	for _, kind := range l.Numbered {
		l.settleKind(kind)
	}
	for _, recipe := range l.recipes {
		l.settleRecipe(recipe)
	}
	for _, action := range l.actions {
		l.settleAction(action)
	}
	l.checkCrowding()
	l.checkPrices()
	l.readPanels(panelFiles)
	if err := l.err(); err != nil {
		return nil, err
	}
	l.Catalogue = l.catalogue()
	if err := l.checkCatalogueSize(); err != nil {
		return nil, err
	}
	return l.Content, nil
}

// Plain returns the content of rules that have none: the first release's blaster, HUD and leaderboard.
func Plain() *Content {
	l := &loader{Content: &Content{}}
	l.Game = Game{
		Hand:        "blaster",
		HUD:         []string{stock.HUDHealth, stock.HUDLevel, stock.HUDMinimap, stock.HUDMatch, stock.HUDFeed},
		AbsenceDays: usualAbsenceDays,
		Columns: []Column{
			{Title: "Tags", Stat: "tags"},
			{Title: "Outs", Stat: "outs"},
			{Title: "Accuracy", Stat: "hits", Of: "shots"},
			{Title: "Wins", Stat: "wins"},
		},
	}
	l.Catalogue = l.catalogue()
	return l.Content
}

// shown returns a file's name as errors give it.
func (l *loader) shown(name string) string { return filepath.Join(l.dir, filepath.FromSlash(name)) }

// list returns the files of a folder that have an extension, in any letter case. It leaves out those that editors and
// archivers hide there.
func (l *loader) list(folder, extension string) ([]string, error) {
	entries, err := fs.ReadDir(l.files, folder)
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && strings.EqualFold(path.Ext(name), extension) {
			names = append(names, path.Join(folder, name))
		}
	}
	return names, err
}

// cause leaves out the name that a file system gives a file, which lacks the folder.
func cause(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok {
		return named.Err
	}
	return err
}

func (l *loader) readFiles() {
	names, err := l.list(".", ".toml")
	switch {
	case err != nil:
		l.problems = append(l.problems, fmt.Errorf("cannot read the content folder %s: %w", l.dir, cause(err)))
		return
	case len(names) == 0:
		l.problems = append(l.problems, fmt.Errorf("the content folder %s has no file whose name ends in .toml", l.dir))
		return
	case len(names) > maxFiles:
		l.problems = append(l.problems, fmt.Errorf("the content folder %s is over the limit of %d TOML files", l.dir, maxFiles))
		return
	}
	for _, name := range names {
		var f file
		document, err := Read(l.files, l.dir, name, &f)
		if err != nil {
			l.problems = append(l.problems, err)
			continue
		}
		l.documents = append(l.documents, document)
		l.merge(&f, table{loader: l, document: document, file: l.shown(name)})
		if max(len(l.Kinds), len(l.Recipes), len(l.Actions)) > maxKinds {
			const problem = "%s: over the limit of %d kinds, and as many recipes and actions"
			l.problems = append(l.problems, fmt.Errorf(problem, l.shown(name), maxKinds))
			return
		}
	}
}

// Read fills a struct from one of a content folder's TOML files, as [tomlfile.Read] does.
func Read[T any](files fs.FS, dir, name string, into *T) (*tomlfile.Document, error) {
	shown := filepath.Join(dir, filepath.FromSlash(name))
	opened, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, cause(err))
	}
	defer opened.Close()
	return tomlfile.Read(opened, shown+": ", into)
}

func (l *loader) merge(f *file, top table) {
	if top.has("game") && l.define(top.within("game")) {
		l.Game = f.Game
	}
	if top.has("character") && l.define(top.within("character")) {
		l.Character = f.Character
	}
	for _, name := range inFileOrder(top.within("kind"), f.Kinds) {
		if l.define(top.within("kind." + name)) {
			kind := cmp.Or(f.Kinds[name], &Kind{})
			kind.Name = name
			l.Kinds[name] = kind
			l.Numbered = append(l.Numbered, kind)
		}
	}
	for _, name := range inFileOrder(top.within("recipe"), f.Recipes) {
		if l.define(top.within("recipe." + name)) {
			recipe := cmp.Or(f.Recipes[name], &Recipe{})
			recipe.Name = name
			l.Recipes[name] = recipe
			l.recipes = append(l.recipes, recipe)
		}
	}
	for _, name := range inFileOrder(top.within("action"), f.Actions) {
		if l.define(top.within("action." + name)) {
			action := cmp.Or(f.Actions[name], &Action{})
			action.Name = name
			l.Actions[name] = action
			l.actions = append(l.actions, action)
		}
	}
	l.mergeArt(f, top)
}

func (l *loader) mergeArt(f *file, top table) {
	for _, name := range inFileOrder(top.within("model"), f.Models) {
		if l.define(top.within("model." + name)) {
			l.Models[name] = cmp.Or(f.Models[name], &Model{})
			l.modelNames = append(l.modelNames, name)
		}
	}
	for _, name := range inFileOrder(top.within("look"), f.Looks) {
		if l.define(top.within("look." + name)) {
			look := cmp.Or(f.Looks[name], &Look{})
			look.Name = name
			l.Looks[name] = look
			l.looks = append(l.looks, look)
		}
	}
}

// define notes where a table is, and reports whether it is the first of its name.
func (l *loader) define(t table) bool {
	if first, taken := l.tables[t.key]; taken {
		t.fail("", "it is already defined in %s, line %d; keep only one", first.file, first.line(""))
		return false
	}
	l.tables[t.key] = t
	return true
}

// inFileOrder returns the names of the tables within one, from the top of the file down.
func inFileOrder[T any](t table, named map[string]T) []string {
	names := slices.Sorted(maps.Keys(named))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(t.line(a), t.line(b)) })
	return names
}

// err joins the problems, one a line.
func (l *loader) err() error {
	var all []error
	for _, document := range l.documents {
		all = append(all, document.Err())
	}
	err := errors.Join(append(all, l.problems...)...)
	if err == nil {
		return nil
	}
	lines := strings.Split(err.Error(), "\n")
	if len(lines) <= mostTold {
		return err
	}
	return fmt.Errorf("%s\nand %d more", strings.Join(lines[:mostTold], "\n"), len(lines)-mostTold)
}
