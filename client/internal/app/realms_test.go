package app

import (
	"slices"
	"testing"

	"ridgeline/shared/loginapi"
)

func TestARealmIsListedAsOneEntryWithItsTotals(t *testing.T) {
	servers := []loginapi.Server{
		{ID: 1, Name: "a", Realm: "home", World: "Isle", Players: 5, Capacity: 5, Busy: true},
		{ID: 2, Name: "b", World: "Isle", Players: 1, Capacity: 10},
		{ID: 3, Name: "c", Realm: "home", World: "Isle", Players: 2, Capacity: 10},
		{ID: 4, Name: "d", Realm: "home", World: "Moor", Capacity: 10},
		{ID: 5, Name: "e", Realm: "home", World: "Isle", Players: 3, Capacity: 10},
		{ID: 6, Name: "f", World: "Isle", Capacity: 10},
	}
	for preferred, id := range map[int64]int64{0: 3, 1: 3, 5: 5} {
		want := []loginapi.Server{
			{ID: id, Name: "home", Realm: "home", World: "Isle", Players: 10, Capacity: 25},
			servers[1],
			{ID: 4, Name: "home", Realm: "home", World: "Moor", Capacity: 10},
			servers[5],
		}
		if got := mergeRealms(servers, preferred); !slices.Equal(got, want) {
			t.Errorf("preferring %d, the list is %+v; want %+v", preferred, got, want)
		}
	}
}
