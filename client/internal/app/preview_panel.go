package app

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ridgeline/client/internal/gui"
	"ridgeline/internal/panel"
)

const panelWatchInterval = 300 * time.Millisecond

// panelPreview is the part of a preview that shows one of a game's panels, as a server would send it.
type panelPreview struct {
	panel   string // its file, or "" for a layout
	content []byte // as last read
	readAt  time.Time
}

// isPanel reports whether a file is in the folder of a game's panels.
func isPanel(file string) bool {
	whole, err := filepath.Abs(file)
	return err == nil && strings.EqualFold(filepath.Base(filepath.Dir(whole)), "panels")
}

func (p *preview) startPanel() error {
	if err := p.StartGUI(p.ctx, "", nil); err != nil {
		return err
	}
	p.game.begin(sampleCatalogue())
	return p.readPanel()
}

// followPanel shows the panel anew whenever it is saved.
func (p *preview) followPanel() {
	if p.panel != "" && p.Now.Sub(p.readAt) > panelWatchInterval {
		p.complain(p.readPanel())
	}
}

func (p *preview) readPanel() error {
	p.readAt = p.Now
	content, err := os.ReadFile(p.panel)
	if err != nil || (p.content != nil && bytes.Equal(content, p.content)) {
		return err
	}
	p.content = content
	used, err := panel.Used(p.panel, content)
	if err != nil {
		return err
	}
	scope := p.samplePanel(used)
	scope.Send = p.announce
	return p.UI.OpenGuest(gui.Guest{Name: strings.TrimSuffix(p.layout, ".xml"), Content: content, Scope: scope})
}
