package gameserver

import (
	"io/fs"
	"maps"
	"slices"

	"ridgeline/gameserver/internal/content"
	"ridgeline/gameserver/rules"
	"ridgeline/shared/world"
)

// ownContentDir is what errors call the folder that rules bring with them.
const ownContentDir = "content"

// CheckContent reads the content that a server of this world and these rules would play. The error has a line for each
// mistake, with its file and line. The rules may be nil.
func CheckContent(w *world.World, r rules.Rules) error {
	_, err := SummariseContent(w, r)
	return err
}

// ContentSummary is a game's name and title, and how much content it has. Both texts are "" for rules that give none.
type ContentSummary struct {
	Name, Title                     string
	Kinds, Recipes, Actions, Panels int
}

// SummariseContent is CheckContent that also says what it found.
func SummariseContent(w *world.World, r rules.Rules) (ContentSummary, error) {
	if r == nil {
		r = impliedRules(w)
	}
	c, err := loadContent(w, r)
	if err != nil {
		return ContentSummary{}, err
	}
	return ContentSummary{
		Name:    c.Game.Name,
		Title:   c.Game.Title,
		Kinds:   len(c.Kinds),
		Recipes: len(c.Recipes),
		Actions: len(c.Actions),
		Panels:  len(c.Catalogue.Panels),
	}, nil
}

func loadContent(w *world.World, r rules.Rules) (*content.Content, error) {
	files, dir := contentFolder(w, r)
	if files == nil {
		return content.Plain(), nil
	}
	loaded, err := content.Load(files, dir)
	if err != nil {
		return nil, err
	}
	if preparer, ok := r.(rules.Preparer); ok {
		actions := slices.Sorted(maps.Keys(loaded.Actions))
		if err := preparer.Prepare(rules.Content{Files: files, Dir: dir, Catalogue: loaded.Catalogue, Actions: actions}); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

// contentFolder returns the world's folder if it names one, or else the rules' own, or else nil.
func contentFolder(w *world.World, r rules.Rules) (files fs.FS, dir string) {
	if w.Content != "" {
		return content.Disk(w.Content), w.Content
	}
	if own, ok := r.(rules.WithContent); ok {
		return own.Content(), ownContentDir
	}
	return nil, ""
}
