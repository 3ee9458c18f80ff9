package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
	"ridgeline/shared/movement"
	"ridgeline/shared/protocol"
)

var (
	codeBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	// fileName finds the name on a block's first line, whatever the language's comments look like.
	fileName = regexp.MustCompile(`^(?:#|//|<!--|---) (\S+\.(?:toml|go|xml))\b`)
)

// goIn runs the go command in an author's folder, with no network.
func goIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOPROXY=off")
	if testenv.All() { // as the programs were built, so that little is compiled again
		command.Env = append(command.Env, "CGO_ENABLED=0", "GOFLAGS="+os.Getenv("GOFLAGS")+" -race=false -trimpath")
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args, err, output)
	}
}

// followTutorial makes each of the page's files and changes, in order.
func followTutorial(t *testing.T, dir string) {
	for _, block := range codeBlock.FindAllStringSubmatch(readFile(t, "docs/tutorial.md"), -1) {
		language, text := block[1], block[2]
		if language == "sh" {
			continue
		}
		name := fileName.FindStringSubmatch(text)
		if name == nil {
			t.Fatalf("this block names no file:\n%s", text)
		}
		if language == "diff" {
			text = patched(t, filepath.Join(dir, name[1]), text)
		}
		testenv.Write(t, dir, name[1], []byte(text))
	}
}

func patched(t *testing.T, path, diff string) string {
	content, err := os.ReadFile(path)
	testenv.Must(t, err)
	_, changes, _ := strings.Cut(diff, "\n")
	var before, after strings.Builder
	for line := range strings.Lines(changes) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	if strings.Count(string(content), before.String()) != 1 {
		t.Fatalf("%s does not have exactly one of\n%s", path, &before)
	}
	return strings.Replace(string(content), before.String(), after.String(), 1)
}

func TestTheTutorialMakesAGameThatTwoCanPlay(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my warren")
	expectSuccess(t, ridgelined(t, "new", dir, "--engine", testenv.Root()))
	followTutorial(t, dir)
	goIn(t, dir, "test", "-vet=off", "./...") // vetting would go through the whole engine
	program := filepath.Join(t.TempDir(), "warren")
	goIn(t, dir, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program)
	checked := expectSuccess(t, testenv.Start(t, nil, program, "world", "check", filepath.Join(dir, "world.toml")))
	if !strings.Contains(checked, "Recipes: 2. Actions: 2. Panels: 2.") {
		t.Errorf("world check said %s", checked)
	}

	servers, r := plainUp(t, program, migrated.Copy(t))
	if summary := servers.Stdout.String(); !strings.Contains(summary, "Game servers:  1\n") {
		t.Errorf("the summary is\n%s", summary)
	}
	ann := r.join("Ann", r.serverID("local-1"))
	bob := r.join("Bob", r.serverID("local-1"))
	clover := ann.feedRabbit()
	bob.feedRabbit()
	bob.hears("It digs up a coin")
	bob.until("he has the coin", func() bool { return bob.carries("coin") })
	ann.until("her open panel shows his name", func() bool {
		isBob := func(v protocol.Value) bool { return v.Text == "Bob" }
		return ann.session.Window().Panel == "rabbit" && slices.ContainsFunc(ann.session.Look(clover).Values, isBob)
	})
}

// feedRabbit makes a treat, walks up to the nearest rabbit and feeds it. It returns the rabbit's id.
func (p *player) feedRabbit() (rabbit int64) {
	p.t.Helper()
	p.ask(protocol.Action{Name: protocol.ActionCraft, Text: "treat", Count: 1})
	p.until("the treat is made", func() bool { return p.carries("treat") })
	p.until("the rabbit is near", func() bool {
		nearest := float32(20) // only the tutorial's own lives so near the spawn
		for _, c := range p.session.AppendCreatures(nil) {
			way := c.Feet.Sub(p.report.Feet)
			if way.Len() < nearest {
				nearest = way.Len()
				rabbit = c.ID
				p.controls.Yaw, _ = movement.Towards(way)
				p.controls.Buttons = detours[p.report.Tick/movement.TickRate%3] // to get round the bell
			}
		}
		return nearest < 1.5
	})
	p.hold(movement.Input{})
	p.ask(protocol.Action{Name: "feed", Target: rabbit})
	p.until("the treat is eaten", func() bool { return !p.carries("treat") })
	return rabbit
}

func (p *player) ask(a protocol.Action) {
	p.t.Helper()
	p.do(func() {
		_, err := p.session.Act(a)
		testenv.Must(p.t, err)
	})
}

func (p *player) carries(kind string) bool {
	number := p.session.Catalogue().Number(kind)
	return slices.ContainsFunc(p.session.Bag().Slots, func(s protocol.Stack) bool { return s.Kind == number && s.Count > 0 })
}
