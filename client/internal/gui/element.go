package gui

import (
	"maps"
	"slices"

	"ridgeline/client/internal/gui/paint"
	"ridgeline/internal/markup"
)

// maxPoints bounds every size in a layout.
const maxPoints = 10000

// element is a layout's element on its way to becoming a widget.
type element struct {
	*markup.Element
	scope *Scope
	skin  *paint.Skin
	sheet *sheet
}

// constructors is every element that a layout can hold. To add a widget, write its
// file and name it here.
func constructors() map[string]func(element) widget {
	return map[string]func(element) widget{
		"panel":    newPanel,
		"column":   newColumn,
		"row":      newRow,
		"scroll":   newScroll,
		"tabs":     newTabs,
		"window":   newWindow,
		"label":    newLabel,
		"image":    newImage,
		"progress": newProgress,
		"drawing":  newDrawing,
		"log":      newLog,
		"button":   newButton,
		"check":    newCheck,
		"choice":   newChoice,
		"slider":   newSlider,
		"edit":     newEdit,
		"list":     newList,
		"icon":     newIcon,
		"arrow":    newArrow,
		"distance": newDistance,
		"hints":    newHints,
		"grid":     newGrid,
	}
}

func (e element) child(m *markup.Element) element {
	e.Element = m
	return e
}

// build returns nil if the element is not one of those allowed.
func (e element) build(parent widget, allowed map[string]func(element) widget) widget {
	construct := e.sheet.allowed(allowed)[e.Name]
	if construct == nil {
		e.Unknown("element", e.Name, slices.Collect(maps.Keys(allowed)))
		return nil
	}
	if e.Name == "window" && parent != nil {
		e.Fail("a <window> must be directly within <layout>")
	}
	w := construct(e)
	b := w.base()
	b.read(e, parent)
	for _, m := range e.Children {
		if child := e.child(m).build(w, b.holds); child != nil {
			b.children = append(b.children, child)
		}
	}
	e.Finish()
	return w
}

func (e element) handler(attribute string) func() {
	if send := e.scope.Send; send != nil && e.Word(attribute) != "" {
		written := e.Text(attribute)
		return func() { send(written) }
	}
	return markup.Pick(e.Element, attribute, "handler", e.scope.Handlers, nil)
}

func (e element) font(absent string) paint.Font {
	return markup.Pick(e.Element, "font", "font", e.skin.Fonts, e.skin.Fonts[absent])
}

func (e element) part(attribute, absent string) paint.Part {
	return markup.Pick(e.Element, attribute, "part", e.skin.Parts, e.skin.Parts[absent])
}

func (e element) points(attribute string, absent float32) float32 {
	return e.Number(attribute, absent, 0, maxPoints)
}

func (e element) align(absent float32) float32 {
	return markup.Pick(e.Element, "align", "alignment", alignments, absent)
}

var alignments = map[string]float32{
	"left":   paint.Left,
	"centre": paint.Centre,
	"center": paint.Centre,
	"right":  paint.Right,
}

// call runs a handler, if there is one, and reports whether there was.
func call(handler func()) bool {
	if handler != nil {
		handler()
	}
	return handler != nil
}
