package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestOnlyADeclarationForTheConditionIsAllowed(t *testing.T) {
	for code, want := range map[string]int{
		"if ready {}":                          0,
		"if err := f(); err != nil {}":         0,
		"if v, ok := m[k]; ok { use(v) }":      0,
		"switch x := f(); { case x > 0: }":     0,
		"if run(); ready {}":                   1,
		"if err = f(); err != nil {}":          1,
		"if n++; n > 1 {}":                     1,
		"if x := f(); ready { use(x) }":        1,
		"if a, b := f(), g(); a { use(b) }":    1,
		"if ready {} else if x = 1; x > 0 {}":  1,
		"switch x := f(); y { case 1: use(x)}": 1,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() { "+code+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(hiddenSteps(file)); got != want {
			t.Errorf("%s hides %d steps; want %d", code, got, want)
		}
	}
}
