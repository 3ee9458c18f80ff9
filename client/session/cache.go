package session

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ridgeline/internal/plain"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// WorldCache keeps worlds by content hash: the latest in memory, and the last few
// in Dir if that is set. It is safe for concurrent use.
type WorldCache struct {
	Dir string

	mu     sync.Mutex // held through a download, so that a crowd of bots makes one
	hash   protocol.WorldHash
	latest *world.World
}

func (c *WorldCache) get(hash protocol.WorldHash, fetch func() ([]byte, error)) (*world.World, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest != nil && c.hash == hash {
		return c.latest, nil
	}
	packed, err := c.packed(hash, fetch)
	if err != nil {
		return nil, err
	}
	w, err := world.Unpack(packed)
	if err != nil {
		return nil, plain.Wrap(err, "This game cannot read that server's world. Update the game, or choose another server.")
	}
	c.hash = hash
	c.latest = w
	return w, nil
}

func (c *WorldCache) packed(hash protocol.WorldHash, fetch func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(c.Dir, fmt.Sprintf("%x.world", hash))
	if c.Dir != "" {
		// The hash also catches a file that was left half written.
		if packed, err := os.ReadFile(path); err == nil && sha256.Sum256(packed) == hash {
			return packed, nil
		}
	}
	packed, err := fetch()
	if err != nil {
		return nil, err
	}
	if sha256.Sum256(packed) != hash {
		return nil, fmt.Errorf("%w: the world does not match its hash", protocol.ErrMalformed)
	}
	if c.Dir != "" {
		if err := c.write(path, packed); err != nil {
			slog.Warn("cannot cache the world; it will be fetched again next time", "error", err)
		}
		c.prune()
	}
	return packed, nil
}

func (c *WorldCache) write(path string, packed []byte) error {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, packed, 0o600)
}

// keptWorlds stops a server that has a new world for every join from filling the disk.
const keptWorlds = 8

// prune deletes all but the newest worlds. It ignores errors, since it runs again after the next download.
func (c *WorldCache) prune() {
	entries, _ := os.ReadDir(c.Dir)
	var worlds []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(info.Name(), ".world") {
			worlds = append(worlds, info)
		}
	}
	slices.SortFunc(worlds, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range worlds[min(len(worlds), keptWorlds):] {
		_ = os.Remove(filepath.Join(c.Dir, old.Name()))
	}
}
