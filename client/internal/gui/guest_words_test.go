package gui

import (
	"maps"
	"slices"
	"testing"

	panels "ridgeline/internal/panel"
)

func TestAServerChecksPanelsForTheWordsThatTheGUIKnows(t *testing.T) {
	for attribute, known := range map[string][]string{
		"anchor": slices.Sorted(maps.Keys(anchors)),
		"align":  slices.Sorted(maps.Keys(alignments)),
	} {
		allowed := slices.Sorted(slices.Values(panels.Words[attribute]))
		if !slices.Equal(allowed, known) {
			t.Errorf("%s can be %v, and a server allows %v", attribute, known, allowed)
		}
	}
}
