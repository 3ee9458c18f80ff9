package backup

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// keptVersions is how many upgrades can be undone.
const keptVersions = 3

var upgradeName = regexp.MustCompile(`^before-upgrade-\d{8}-\d{6}-schema-(\d+)\.dump$`)

// SaveBeforeUpgrade adds a backup to a folder that the caller has to itself, and removes those that it outdates.
func (d Database) SaveBeforeUpgrade(ctx context.Context, dir string) (file string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	err = d.with(ctx, func(s *session) error {
		file = s.datedName(dir, "before-upgrade")
		return s.save(ctx, file)
	})
	if err == nil {
		prune(dir, filepath.Base(file))
	}
	return file, err
}

// prune keeps the newest backup of each of a few versions. Were it to count files, an upgrade that fails half way
// and is tried again and again would push out the backup that undoes it.
func prune(dir, newest string) {
	kept := []string{upgradeName.FindStringSubmatch(newest)[1]}
	entries, _ := os.ReadDir(dir)
	for _, entry := range slices.Backward(entries) {
		name := entry.Name()
		match := upgradeName.FindStringSubmatch(name)
		switch {
		case name == newest:
		case match != nil && len(kept) < keptVersions && !slices.Contains(kept, match[1]):
			kept = append(kept, match[1])
		case match != nil || isDraft(name):
			_ = os.Remove(filepath.Join(dir, name)) // one too many does no harm
		}
	}
}
