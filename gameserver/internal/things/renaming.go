package things

import (
	"cmp"
	"slices"

	"ridgeline/shared/loginapi"
)

// followRenames gives things the new names of their owners, and of those who may open them.
func (w *World) followRenames() {
	renamed := w.store.vault.TakeRenamed()
	if len(renamed) == 0 {
		return
	}
	names := map[int64]string{}
	for _, person := range renamed {
		names[person.ID] = person.Name
	}
	current := func(p loginapi.Person) loginapi.Person {
		return loginapi.Person{ID: p.ID, Name: cmp.Or(names[p.ID], p.Name)}
	}
	outdated := func(p loginapi.Person) bool { return p != current(p) }
	for _, t := range w.made {
		hasOldName := outdated(t.owner) || slices.ContainsFunc(t.allowed, outdated)
		if !hasOldName || t.remote() {
			continue
		}
		t.touch()
		t.owner = current(t.owner)
		t.allowed = slices.Clone(t.allowed) // the vault may have the old list
		for i, person := range t.allowed {
			t.allowed[i] = current(person)
		}
	}
}
