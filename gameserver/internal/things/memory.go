package things

import (
	"cmp"
	"maps"
	"slices"

	"ridgeline/shared/loginapi"
	"ridgeline/shared/protocol"
)

// Memory is a Vault for a world with no database. What it is given is stored at once. The zero value is empty.
type Memory struct {
	Characters map[int64]loginapi.Belongings
	Things     map[int64]loginapi.Thing

	runs, changes int64
}

// TakeStored implements Vault. Each call starts a run.
func (m *Memory) TakeStored() loginapi.Stored {
	m.runs++
	byID := func(a, b loginapi.Thing) int { return cmp.Compare(a.ID, b.ID) }
	stored := slices.SortedFunc(maps.Values(m.Things), byID)
	return loginapi.Stored{FirstID: protocol.FirstThingID + m.runs*loginapi.IDsPerRun, Things: stored}
}

// Store implements Vault.
func (m *Memory) Store(changes loginapi.Changes) int64 {
	if m.Things == nil {
		m.Characters = map[int64]loginapi.Belongings{}
		m.Things = map[int64]loginapi.Thing{}
	}
	for _, c := range changes.Characters {
		m.Characters[c.CharacterID] = c
	}
	for _, t := range changes.Things {
		m.Things[t.ID] = t
	}
	for _, id := range changes.Removed {
		delete(m.Things, id)
	}
	m.changes++
	return m.changes
}

// Belongings returns what a character has, or nil if it has never played.
func (m *Memory) Belongings(id int64) *loginapi.Belongings {
	if had, ok := m.Characters[id]; ok {
		return &had
	}
	return nil
}

// StoredUpTo implements Vault.
func (m *Memory) StoredUpTo() int64 { return m.changes }

// Hurry implements Vault.
func (m *Memory) Hurry() {}

// Backlogged implements Vault.
func (m *Memory) Backlogged() bool { return false }

// TakeAbsent implements Vault.
func (m *Memory) TakeAbsent() []int64 { return nil }

// TakeRenamed implements Vault.
func (m *Memory) TakeRenamed() []loginapi.Person { return nil }
