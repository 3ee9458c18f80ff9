// Package webclient builds the game for browsers and serves it.
package webclient

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// A program that is built after this has been run carries the client.
//
//go:generate go run ./generate

//go:embed built
var embedded embed.FS

// The files of a built client.
const (
	programFile = "ridgeline.wasm.gz"
	brotliFile  = "ridgeline.wasm.br"
	runtimeFile = "wasm_exec.js"
)

// Client is the game, built for browsers.
type Client struct {
	Program []byte // WebAssembly, compressed by gzip
	Runtime []byte // the script that Go's WebAssembly needs
	// Brotli is the same program, about a fifth smaller. Browsers take it only over HTTPS.
	// It is slow to make, so only an embedded client has it.
	Brotli []byte
}

// Embedded returns the client that this program carries, or nil.
func Embedded() *Client {
	program, programErr := fs.ReadFile(embedded, "built/"+programFile)
	script, scriptErr := fs.ReadFile(embedded, "built/"+runtimeFile)
	if programErr != nil || scriptErr != nil {
		return nil
	}
	smaller, _ := fs.ReadFile(embedded, "built/"+brotliFile) // without it, every browser gets gzip
	return &Client{Program: program, Runtime: script, Brotli: smaller}
}

// Save writes the client, in both compressions, where a build will embed it.
func (c *Client) Save(dir string) error {
	smaller, err := toBrotli(c.Program)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, programFile), c.Program, 0o644),
		os.WriteFile(filepath.Join(dir, brotliFile), smaller, 0o644),
		os.WriteFile(filepath.Join(dir, runtimeFile), c.Runtime, 0o644),
	)
}

// Checkout returns the source that this program was built from, or "" if that or the
// go command is not on this machine.
func Checkout() string {
	file := thisFile()
	_, sourceErr := os.Stat(file)
	_, goErr := exec.LookPath("go")
	if sourceErr != nil || goErr != nil || !filepath.IsAbs(file) {
		return ""
	}
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// thisFile returns where this file was when it was compiled. -trimpath hides that, but an author's program still
// records the folder that its go.mod replaces the engine with.
func thisFile() string {
	_, file, _, _ := runtime.Caller(0)
	info, ok := debug.ReadBuildInfo()
	if filepath.IsAbs(file) || !ok {
		return file
	}
	for _, module := range info.Deps {
		if module.Path == "ridgeline" && module.Replace != nil {
			_, withinModule, _ := strings.Cut(file, "/")
			return filepath.Join(module.Replace.Path, withinModule)
		}
	}
	return file
}

// Build compiles the client in a checkout.
func Build(ctx context.Context, checkout string) (*Client, error) {
	dir, err := os.MkdirTemp("", "ridgeline-web-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	run := func(args ...string) (string, error) {
		var problems bytes.Buffer
		command := exec.CommandContext(ctx, "go", args...)
		command.Dir = checkout
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
		command.Stderr = &problems
		output, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w: %s", args[0], err, &problems)
		}
		return strings.TrimSpace(string(output)), nil
	}
	wasm := filepath.Join(dir, "ridgeline.wasm")
	_, err = run("build", "-race=false", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", wasm, "./client/internal/wasm")
	if err != nil {
		return nil, err
	}
	root, rootErr := run("env", "GOROOT")
	script, scriptErr := os.ReadFile(filepath.Join(root, "lib", "wasm", runtimeFile))
	program, programErr := os.ReadFile(wasm)
	if err := errors.Join(rootErr, scriptErr, programErr); err != nil {
		return nil, err
	}

	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err = compressor.Write(program)
	err = errors.Join(err, compressor.Close())
	return &Client{Program: compressed.Bytes(), Runtime: script}, err
}
