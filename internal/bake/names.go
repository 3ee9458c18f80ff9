package bake

import (
	"slices"
	"strings"

	"ridgeline/internal/gltf"
)

// Parts returns the names by which some of a file's triangles can be picked: those of objects, of the objects and bones that
// they hang from, and of materials.
func Parts(file *gltf.File) (names []string) {
	seen := map[*gltf.Node]bool{}
	for _, n := range file.Nodes {
		for _, p := range n.Primitives {
			names = append(names, p.Material.Name)
		}
		for above := n; above != nil && len(n.Primitives) > 0 && !seen[above]; above = above.Parent {
			seen[above] = true
			names = append(names, above.Name)
		}
	}
	return tidy(names)
}

// Bones returns the names of all that can hold an item, which is any node.
func Bones(file *gltf.File) (names []string) {
	for _, n := range file.Nodes {
		names = append(names, n.Name)
	}
	return tidy(names)
}

func tidy(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Matches reports whether a name fits a pattern, in which * stands for any letters.
func Matches(pattern, name string) bool {
	first, rest, starred := strings.Cut(pattern, "*")
	name, fits := strings.CutPrefix(name, first)
	if !starred || !fits {
		return fits && name == ""
	}
	pieces := strings.Split(rest, "*")
	for _, piece := range pieces[:len(pieces)-1] {
		_, name, fits = strings.Cut(name, piece)
		if !fits {
			return false
		}
	}
	return strings.HasSuffix(name, pieces[len(pieces)-1])
}

func anyMatches(patterns []string, name string) bool {
	return name != "" && slices.ContainsFunc(patterns, func(pattern string) bool { return Matches(pattern, name) })
}

// treatment is what the recipe does to a part.
type treatment struct {
	hidden bool
	tint   uint8
}

// treat returns the treatment of a part with a name, which is within one that has had another.
func (r *Recipe) treat(name string, outer treatment) treatment {
	outer.hidden = outer.hidden || anyMatches(r.Hide, name)
	for i, patterns := range r.Tints {
		if anyMatches(patterns, name) {
			outer.tint = uint8(i + 1)
		}
	}
	return outer
}
