// Package spelling helps with names that people mistype.
package spelling

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown words a complaint about a name, such as `unknown key "sede"; the nearest
// valid one is "seed"`.
func Unknown(kind, name string, valid []string) string {
	complaint := fmt.Sprintf("unknown %s %.60q", kind, name)
	if len(valid) == 0 {
		return complaint + "; none is allowed here"
	}
	const longest = 60
	typed := strings.ToLower(name[:min(len(name), longest)])
	nearest := slices.MinFunc(slices.Sorted(slices.Values(valid)), func(a, b string) int {
		return levenshtein.ComputeDistance(typed, strings.ToLower(a)) - levenshtein.ComputeDistance(typed, strings.ToLower(b))
	})
	return fmt.Sprintf("%s; the nearest valid one is %q", complaint, nearest)
}
