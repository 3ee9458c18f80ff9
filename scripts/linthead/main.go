// Command linthead reports if and switch headers that hide work, in every Go file under a folder. A header may
// declare a value for its own condition, and do nothing else. golangci-lint has no such check.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: linthead FOLDER")
	}
	files := token.NewFileSet()
	found := 0
	err := filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, step := range hiddenSteps(file) {
			fmt.Printf("%s: put this step on a line of its own, not in the header\n", files.Position(step.Pos()))
			found++
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	if found > 0 {
		os.Exit(1)
	}
}

func hiddenSteps(file *ast.File) []ast.Stmt {
	var hidden []ast.Stmt
	for node := range ast.Preorder(file) {
		step, conditions := headerOf(node)
		if step != nil && !declaresFor(step, conditions) {
			hidden = append(hidden, step)
		}
	}
	return hidden
}

func headerOf(node ast.Node) (step ast.Stmt, conditions []ast.Expr) {
	switch statement := node.(type) {
	case *ast.IfStmt:
		return statement.Init, []ast.Expr{statement.Cond}
	case *ast.SwitchStmt:
		if statement.Tag != nil {
			return statement.Init, []ast.Expr{statement.Tag}
		}
		for _, clause := range statement.Body.List {
			conditions = append(conditions, clause.(*ast.CaseClause).List...)
		}
		return statement.Init, conditions
	}
	return nil, nil
}

// declaresFor reports whether a step is a declaration, and the conditions use something of each value that it works out.
func declaresFor(step ast.Stmt, conditions []ast.Expr) bool {
	declaration, ok := step.(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE {
		return false
	}
	mentioned := map[string]bool{}
	for _, condition := range conditions {
		for node := range ast.Preorder(condition) {
			if name, ok := node.(*ast.Ident); ok {
				mentioned[name.Name] = true
			}
		}
	}
	used := 0
	for _, name := range declaration.Lhs {
		if mentioned[name.(*ast.Ident).Name] {
			used++
		}
	}
	return used >= len(declaration.Rhs)
}
