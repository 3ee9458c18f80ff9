package content

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"ridgeline/internal/markup"
	"ridgeline/internal/panel"
	"ridgeline/internal/stock"
)

// panelName returns the name of the panel that a file holds.
func panelName(file string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// findPanels notes which panels there are, and returns their files.
func (l *loader) findPanels() (files []string) {
	names, err := l.list("panels", ".xml")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.problems = append(l.problems, fmt.Errorf("%s: %w", l.shown("panels"), cause(err)))
	}
	for _, file := range names {
		name := panelName(file)
		_, taken := l.panels[name]
		problem := nameProblem(name)
		switch {
		case taken:
			problem = "another panel's name differs only in letter case; keep only one"
		case slices.Contains(stock.HUDParts, name):
			problem = fmt.Sprintf("%q is a built-in part of the HUD; choose another name", name)
		case len(files) == maxPanels:
			problem = fmt.Sprintf("over the limit of %d panels", maxPanels)
		}
		if problem != "" {
			l.problems = append(l.problems, fmt.Errorf("%s: %s", l.shown(file), problem))
			continue
		}
		l.panels[name] = ""
		files = append(files, file)
	}
	return files
}

func (l *loader) readPanels(files []string) {
	valid := l.panelNames()
	for _, file := range files {
		if err := l.readPanel(file, valid); err != nil {
			l.problems = append(l.problems, err)
		}
	}
}

func (l *loader) readPanel(file string, valid panel.Names) error {
	opened, err := l.files.Open(file)
	if err != nil {
		return fmt.Errorf("%s: %w", l.shown(file), cause(err))
	}
	defer opened.Close()
	text, err := io.ReadAll(io.LimitReader(opened, maxPanelBytes+1))
	if err != nil {
		return fmt.Errorf("%s: %w", l.shown(file), cause(err))
	}
	if len(text) > maxPanelBytes {
		return fmt.Errorf("%s: over the limit of %d bytes", l.shown(file), maxPanelBytes)
	}
	if err := panel.Check(l.shown(file), text, valid); err != nil {
		return err
	}
	l.panels[panelName(file)] = markup.Portable(text)
	return nil
}

// panelNames returns what a panel may name. A field that nobody is told of would always seem to be empty, so it is left out.
func (l *loader) panelNames() panel.Names {
	names := panel.Names{Texts: []string{"thing.name"}, Actions: slices.Collect(maps.Keys(l.Actions))}
	add := func(prefix string, fields []*Field) {
		for _, f := range fields {
			switch {
			case f.Told == ToldNobody:
			case f.Text != nil:
				names.Texts = append(names.Texts, prefix+f.Name)
			default:
				names.Numbers = append(names.Numbers, prefix+f.Name)
			}
		}
	}
	add("self.", l.Character.Listed)
	for _, k := range l.Numbered {
		add("thing.", k.Listed)
		names.Numbers = append(names.Numbers, "bag."+k.Name)
	}
	return names
}
