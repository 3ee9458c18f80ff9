package released

import (
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/world"
)

// Saved positions are kept by a world's name, so even the default world must stay as it was.
func TestWorldsLoadAsTheyDid(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		for name, survey := range r.surveys(t) {
			path := r.path(name)
			if name == "" {
				path = ""
			}
			w, err := world.Load(path)
			testenv.Must(t, err)
			expectKept(t, w.Name, survey, SurveyOf(w))
		}
	})
}
