//go:build !js

package stage

import (
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
)

// inputMethod is the system's way to type Chinese, Japanese or Korean. It is on only
// while there is a caret, so that it leaves the game's keys alone.
type inputMethod struct {
	composer    textinput.Composer
	on, broken  bool
	caret       image.Rectangle
	composition string
	committed   string
	characters  []rune
}

// typed returns the frame's text. A click ends a composition, and keeps what it had.
func (m *inputMethod) typed(clicked bool) string {
	m.committed = ""
	if m.on {
		m.update()
		if clicked {
			m.composer.Confirm()
		}
	}
	// Depending on the system and the character, text comes by either way or by both.
	m.characters = ebiten.AppendInputChars(m.characters[:0])
	if text := string(m.characters); len(text) > len(m.committed) {
		return text
	}
	return m.committed
}

// follow tells the input method where the caret is, if there is one.
func (m *inputMethod) follow(caret image.Rectangle, ok bool) {
	if m.on && (!ok || caret.Min.Y != m.caret.Min.Y) {
		m.composer.Cancel()
		m.on = false
	}
	m.caret = caret
	if ok && !m.on && !m.broken {
		m.start()
	}
}

func (m *inputMethod) start() {
	m.on = true
	m.composer = textinput.Composer{
		OnNewSession:  func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: m.caret} },
		OnComposition: func(c *textinput.Composition) { m.composition = c.Text() },
		OnCommit:      func(c *textinput.Commit) { m.committed += c.Text() },
	}
	m.update() // it repeats this frame's text, which the next frame throws away
}

func (m *inputMethod) update() {
	if _, err := m.composer.Update(); err != nil {
		slog.Warn("the input method failed; typing goes on without it", "error", err)
		m.composer.Cancel()
		m.on = false
		m.broken = true
	}
}
