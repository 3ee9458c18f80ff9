package gameserver

import "testing"

func TestACharacterHasOnlyItsLatestFetch(t *testing.T) {
	var all fetches
	stopped := 0
	newFetch := func() *fetch { return &fetch{stop: func(error) { stopped++ }} }
	first := newFetch()
	all.begin(0, first)
	for character := range int64(maxFetches - 1) {
		all.begin(1+character, newFetch())
	}

	second := newFetch()
	if !all.begin(0, second) || stopped != 1 {
		t.Fatalf("a character that tries again is kept waiting by its own fetch; %d were stopped", stopped)
	}
	all.end(0, first)
	if all.begin(maxFetches, newFetch()) {
		t.Error("the end of a fetch that was replaced has made room")
	}
	all.end(0, second)
	if !all.begin(maxFetches, newFetch()) {
		t.Error("the end of a fetch has made no room")
	}
}
