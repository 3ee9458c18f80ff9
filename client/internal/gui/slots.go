package gui

import (
	"slices"
)

// Slots are places for items, which a grid shows. The GUI changes nothing in them: it tells the program what was asked for.
type Slots struct {
	Columns  int
	Selected int // -1 for none

	// OnClick is told of a click on a slot, empty or not.
	OnClick func(index int, how Click)
	// OnDrag is told where a slot's items were let go. If that was outside every window, to is nil.
	OnDrag func(index int, to *Slots, toIndex int)

	all     []Slot
	version int
}

// Slot is how one of them looks.
type Slot struct {
	Icon  string // "" if it is empty
	Count string
	Left  float32 // the share of its uses, which is shown between 0 and 1
	Label string  // its key, or what it is for
	Faded bool
	Tip   Tip
}

// Click is a way to click on a slot.
type Click uint8

// The ways.
const (
	PlainClick Click = iota
	ShiftClick
	RightClick
)

// All returns the slots. To change them, call Set.
func (s *Slots) All() []Slot { return s.all }

// Set replaces the slots with a copy of those given.
func (s *Slots) Set(all []Slot) {
	if !slices.Equal(all, s.all) {
		s.all = slices.Clone(all)
		s.version++
	}
}

func (s *Slots) click(index int, how Click) {
	if s.OnClick != nil && index >= 0 && index < len(s.all) {
		s.OnClick(index, how)
	}
}

// at returns an empty slot for an index that there is not.
func (s *Slots) at(index int) Slot {
	if index < 0 || index >= len(s.all) {
		return Slot{}
	}
	return s.all[index]
}
