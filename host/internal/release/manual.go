package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// addManual puts the docs beside the programs, and the licences of the libraries in them.
func addManual(ctx context.Context, dir string, env []string) error {
	licences, err := licences(ctx, env)
	if err != nil {
		return err
	}
	err = os.Mkdir(filepath.Join(dir, "deploy"), 0o755)
	for _, name := range []string{"README.md", "CONTRIBUTING.md", "LICENSE", "deploy/nginx.conf", "deploy/ridgeline.service"} {
		content, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	licencesErr := os.WriteFile(filepath.Join(dir, "THIRD-PARTY.txt"), licences, 0o644)
	docsErr := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs"))
	return errors.Join(err, licencesErr, docsErr)
}

func licences(ctx context.Context, env []string) (all []byte, err error) {
	const form = `{{with .Module}}{{if not .Main}}{{.Path}}|{{.Dir}}{{end}}{{else}}Go|{{context.GOROOT}}{{end}}`
	list := exec.CommandContext(ctx, "go", "list", "-deps", "-f", form, "./cmd/...")
	list.Env = env
	list.Stderr = os.Stderr
	output, err := list.Output()
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(string(output)))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), "|")
		files, _ := os.ReadDir(dir) // the checkout itself has no line
		for _, file := range files {
			if isLicence(file.Name()) && !file.IsDir() {
				text, readErr := os.ReadFile(filepath.Join(dir, file.Name()))
				all = fmt.Appendf(all, "==== %s: %s\n\n%s\n", name, file.Name(), text)
				err = errors.Join(err, readErr)
			}
		}
	}
	return all, err
}

func isLicence(fileName string) bool {
	upper := strings.ToUpper(fileName)
	return strings.HasPrefix(upper, "LICEN") || strings.HasPrefix(upper, "NOTICE") || strings.HasPrefix(upper, "COPYING")
}
