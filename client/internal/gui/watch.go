package gui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const watchInterval = 300 * time.Millisecond

// Watch has the folder's files read again whenever one is saved, until ctx ends. It
// may run on any goroutine. It polls, since the folder need not exist yet.
func (u *UI) Watch(ctx context.Context) {
	if u.Folder == "" {
		return
	}
	last := u.firstSeen
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
		if now := u.fingerprint(); now != last {
			last = now
			select {
			case u.saved <- struct{}{}:
			default:
			}
		}
	}
}

func (l *library) fingerprint() string {
	var all strings.Builder
	for _, name := range append([]string{SkinFile, SkinImage}, l.Layouts...) {
		if info, err := os.Stat(filepath.Join(l.Folder, name)); err == nil {
			fmt.Fprintln(&all, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return all.String()
}

func (u *UI) reloadIfSaved() {
	select {
	case <-u.saved:
		u.reload()
	default:
	}
}
