package app

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"ridgeline/client/internal/gui"
	"ridgeline/internal/panel"
	"ridgeline/internal/stock"
	"ridgeline/shared/protocol"
)

// panels are the layouts that the server sends: those of its HUD, and the one that it has opened as a window.
type panels struct {
	app    *App
	hud    []*serverPanel
	window *serverPanel // nil for none
	// What is wrong with those.
	hudProblem, windowProblem string
}

// serverPanel has a scope of its own, which holds only what the server itself has told.
type serverPanel struct {
	guest       gui.Guest
	about       protocol.Window
	self, thing []fieldValue // by field
	counts      []float64    // in the bag, by kind
}

type fieldValue struct {
	number float64
	text   string
}

func (p *panels) bind(a *App) {
	p.app = a
	a.Scope.Texts["panel.hud-problem"] = &p.hudProblem
	a.Scope.Texts["panel.problem"] = &p.windowProblem
}

// showHUD replaces the HUD's panels with those named. Built-in parts are passed over.
func (p *panels) showHUD(names []string) {
	for _, old := range p.hud {
		p.app.UI.Close(old.guest.Key())
	}
	p.hud = nil
	p.hudProblem = ""
	for _, name := range names {
		_, sent := p.app.game.catalogue.Panels[name]
		if !sent || slices.Contains(stock.HUDParts, name) { // a newer server may name a part that this client lacks
			continue
		}
		opened, problem := p.open(protocol.Window{Panel: name}, true)
		p.hud = append(p.hud, opened)
		if p.hudProblem == "" {
			p.hudProblem = problem
		}
	}
}

func (p *panels) showWindow(wanted bool, about protocol.Window) {
	if old := p.window; old != nil {
		if wanted && old.about.Panel == about.Panel && old.about.Target == about.Target {
			return
		}
		p.app.UI.Close(old.guest.Key())
		p.window = nil
		p.windowProblem = ""
	}
	if wanted {
		p.window, p.windowProblem = p.open(about, false)
	}
}

func (p *panels) open(about protocol.Window, hud bool) (opened *serverPanel, problem string) {
	layout, sent := p.app.game.catalogue.Panels[about.Panel]
	opened = &serverPanel{about: about, guest: gui.Guest{Name: about.Panel, Content: []byte(layout), HUD: hud}}
	opened.bind(p.app)
	err := errors.New("the server has not sent it")
	if sent {
		err = p.app.UI.OpenGuest(opened.guest)
	}
	if err != nil {
		slog.Error("a server's panel is bad", "panel", about.Panel, "error", err)
		first, _, _ := strings.Cut(err.Error(), "\n")
		problem = fmt.Sprintf("This game's panel %.40q cannot be shown: %.300s", about.Panel, first)
	}
	return opened, problem
}

func (s *serverPanel) bind(a *App) {
	c := a.game.catalogue
	kind := a.game.kind(s.about.Kind)
	scope := gui.NewScope()
	scope.Icons = a.game.icon
	scope.Way = a.hud.way
	scope.Send = func(written string) { s.click(a, written) }

	// One panel may serve several kinds. The fields that this one lacks are 0 or empty.
	s.counts = make([]float64, len(c.Kinds))
	for i := range c.Kinds {
		scope.Numbers["bag."+c.Kinds[i].Name] = &s.counts[i]
		bindFields(scope, "thing.", c.Kinds[i].Fields)
	}
	s.self = bindFields(scope, "self.", c.Fields)
	s.thing = bindFields(scope, "thing.", kind.Fields)
	scope.Texts["thing.name"] = new(kind.Title)
	maps.DeleteFunc(scope.Numbers, func(name string, _ *float64) bool { return scope.Texts[name] != nil })
	s.guest.Scope = scope
}

func bindFields(scope *gui.Scope, prefix string, fields []protocol.Field) []fieldValue {
	values := make([]fieldValue, len(fields))
	for i, field := range fields {
		name := prefix + strings.ToLower(field.Name)
		delete(scope.Texts, name)
		if field.IsText {
			scope.Texts[name] = &values[i].text
		} else {
			scope.Numbers[name] = &values[i].number
		}
	}
	return values
}

func (s *serverPanel) click(a *App, written string) {
	action, text := panel.Click(written)
	if action == panel.Close {
		a.windows.close()
	} else {
		a.game.act(protocol.Action{Name: action, Target: s.about.Target, Text: text})
	}
}

// update takes the values of the character's fields, and of those of the thing that the window is about.
func (p *panels) update(self, thing []protocol.Value) {
	for _, s := range p.hud {
		s.update(&p.app.bag, self, nil)
	}
	if p.window != nil {
		p.window.update(&p.app.bag, self, thing)
	}
}

func (s *serverPanel) update(b *bag, self, thing []protocol.Value) {
	setFields(s.self, self)
	setFields(s.thing, thing)
	clear(s.counts)
	for _, stack := range b.carried() {
		if stack.Kind > 0 && int(stack.Kind) <= len(s.counts) {
			s.counts[stack.Kind-1] += float64(stack.Count)
		}
	}
}

func setFields(fields []fieldValue, told []protocol.Value) {
	clear(fields)
	for _, value := range told {
		if int(value.Field) < len(fields) {
			fields[value.Field] = fieldValue{float64(value.Number), value.Text}
		}
	}
}
