package session

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ridgeline/internal/plain"
	"ridgeline/shared/protocol"
	"ridgeline/shared/world"
)

// WorldCache keeps worlds and catalogues by content hash: the latest of each in memory,
// and the last few in Dir if that is set, along with games' art. It is safe for concurrent use.
type WorldCache struct {
	Dir string

	mu      sync.Mutex // held through a download, so that a crowd of bots makes one
	hash    protocol.WorldHash
	latest  *landscape
	content *content
}

// landscape is a world and its props, sorted.
type landscape struct {
	world *world.World
	props propsByCell
}

// shelf is one sort of cached file.
type shelf struct {
	name string // also the files' extension
	// kept stops a server that has a new file for every join from filling the disk.
	kept int
}

var (
	worldShelf = shelf{name: "world", kept: 8}
	assetShelf = shelf{name: "asset", kept: 32}
	artShelf   = shelf{name: "art", kept: 512} // all that one game can have
)

func (c *WorldCache) get(hash protocol.WorldHash, fetch func() ([]byte, error)) (*landscape, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest != nil && c.hash == hash {
		return c.latest, nil
	}
	packed, err := c.packed(worldShelf, hash, fetch)
	if err != nil {
		return nil, err
	}
	w, err := world.Unpack(packed)
	if err != nil {
		return nil, plain.Wrap(err, "This game cannot read that server's world. Update the game, or choose another server.")
	}
	c.hash = hash
	c.latest = &landscape{world: w, props: sortProps(w)}
	return c.latest, nil
}

func (c *WorldCache) getContent(hash protocol.AssetHash, fetch func() ([]byte, error)) (*content, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.content != nil && c.content.hash == hash {
		return c.content, nil
	}
	packed, err := c.packed(assetShelf, hash, fetch)
	if err != nil {
		return nil, err
	}
	catalogue, err := protocol.UnpackCatalogue(packed)
	if err != nil {
		return nil, plain.Wrap(err, "This game cannot read that server's content. Update the game, or choose another server.")
	}
	c.content = contentOf(catalogue)
	c.content.hash = hash
	return c.content, nil
}

func (c *WorldCache) packed(s shelf, hash [sha256.Size]byte, fetch func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(c.Dir, fmt.Sprintf("%x.%s", hash, s.name))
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
		return nil, fmt.Errorf("%w: the %s does not match its hash", protocol.ErrMalformed, s.name)
	}
	if c.Dir != "" {
		if err := c.write(path, packed); err != nil {
			slog.Warn("cannot cache the "+s.name+"; it will be fetched again next time", "error", err)
		}
		c.prune(s)
	}
	return packed, nil
}

func (c *WorldCache) write(path string, packed []byte) error {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, packed, 0o600)
}

// prune deletes all but the newest files of a shelf. It ignores errors, since it runs again after the next download.
func (c *WorldCache) prune(s shelf) {
	entries, _ := os.ReadDir(c.Dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(info.Name()) == "."+s.name {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), s.kept):] {
		_ = os.Remove(filepath.Join(c.Dir, old.Name()))
	}
}
