// Command release builds the archives of a release, with their checksums. Run it in the checkout:
//
//	go run ./host/internal/release -version v1.0.0
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"ridgeline/host/internal/webclient"
)

// embeddedDir is the folder that package webclient embeds, from the top of the checkout.
const embeddedDir = "host/internal/webclient/built"

func main() {
	version := flag.String("version", "dev", "the release's name")
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", "linux/amd64,linux/arm64,windows/amd64,darwin/arm64,darwin/amd64", "systems to build for")
	flag.Parse()
	log.SetFlags(0)
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(*version) {
		log.Fatal("the version may have only letters, digits and . _ + -")
	}
	if err := release(context.Background(), *version, *out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, version, out string, targets []string) error {
	scratch, err := os.MkdirTemp("", "ridgeline-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	log.Print("building the browser client")
	overlay, err := browserOverlay(ctx, scratch)
	if err != nil {
		return err
	}

	var sums []byte
	for _, target := range targets {
		log.Print("building for ", target)
		system, processor, _ := strings.Cut(target, "/")
		name := strings.Join([]string{"ridgeline", version, strings.Replace(system, "darwin", "macos", 1), processor}, "-")
		root := filepath.Join(scratch, name)
		build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-overlay", overlay,
			"-ldflags", "-s -w -X ridgeline/host/internal/cli.version="+version, "-o", filepath.Join(root, name)+"/", "./cmd/...")
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			return fmt.Errorf("cannot build for %s: %w", target, err)
		}

		if err := addManual(ctx, filepath.Join(root, name), build.Env); err != nil {
			return err
		}
		archive, extension, err := compress(os.DirFS(root), system == "windows")
		if err != nil {
			return err
		}
		if err := os.MkdirAll(out, 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name+extension), archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// browserOverlay returns a file that has the go command embed the browser client. Left in the
// checkout, it would go stale in every later build.
func browserOverlay(ctx context.Context, scratch string) (string, error) {
	client, err := webclient.Build(ctx, ".")
	if err != nil {
		return "", err
	}
	if err := client.Save(scratch); err != nil {
		return "", err
	}
	files, err := os.ReadDir(scratch)
	replace := map[string]string{}
	for _, file := range files {
		replace[filepath.Join(embeddedDir, file.Name())] = filepath.Join(scratch, file.Name())
	}
	content, _ := json.Marshal(map[string]map[string]string{"Replace": replace}) // strings always encode
	path := filepath.Join(scratch, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, content, 0o600))
}
