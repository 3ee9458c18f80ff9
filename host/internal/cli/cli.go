// Package cli is what the two programs' command lines have in common.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"ridgeline/host/internal/games"
	"ridgeline/host/internal/stack"
)

// DefaultListen is the login server's usual address.
const DefaultListen = "127.0.0.1:7770"

// version is set by the linker in a release.
var version string

// Options returns the parser options of a program. Each line of examples is a command and a # comment.
func Options(name, description, examples string, menu games.Menu) []kong.Option {
	return []kong.Option{
		kong.Help(func(options kong.HelpOptions, c *kong.Context) error {
			defer printExamples(c, examples)
			return kong.DefaultHelpPrinter(options, c)
		}),
		kong.Name(name),
		kong.Description(description),
		kong.DefaultEnvars("RIDGELINE"),
		kong.Vars{
			"data_dir":   stack.DefaultDataDir(),
			"listen":     DefaultListen,
			"local_help": localHelp,
		},
		gameHelp(menu),
		kong.Bind(menu),
		kong.WithHyphenPrefixedParameters(true), // a camera may start with a minus
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
}

// printExamples shows those of the command in question, or the first few.
func printExamples(c *kong.Context, examples string) {
	const most = 5
	path := ""
	for node := c.Selected(); node != nil && node.Parent != nil; node = node.Parent {
		path = " " + node.Name + path
	}
	command := c.Model.Name + path

	shown := 0
	for line := range strings.Lines(examples) {
		example, comment, _ := strings.Cut(line, "# ")
		if !strings.HasPrefix(example, command+" ") || shown == most {
			continue
		}
		if shown == 0 {
			fmt.Fprint(c.Stdout, "\nExamples:")
		}
		fmt.Fprintf(c.Stdout, "\n  # %s  %s\n", comment, strings.TrimSpace(example))
		shown++
	}
}

// Run runs the chosen command with a context that Ctrl-C or SIGTERM ends, and
// exits. A failure is one line on standard error. A second signal kills.
func Run(parser *kong.Kong) {
	fail := func(status int, problem string) {
		words := strings.Fields(strings.ReplaceAll(problem, "\n", "; "))
		fmt.Fprintf(os.Stderr, "%s: %s\n", parser.Model.Name, strings.Join(words, " "))
		os.Exit(status)
	}
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fail(2, fmt.Sprintf("%v; see %s --help", err, parser.Model.Name))
	}

	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, restore := signal.NotifyContext(context.Background(), signals...)
	// Supervisors often signal a process and its group at once, which counts as one.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, restore) })
	command.BindTo(ctx, (*context.Context)(nil))

	err = command.Run()
	if errors.Is(err, context.Canceled) {
		fail(1, "interrupted")
	}
	if err != nil {
		fail(1, err.Error())
	}
}

// Version is the command that prints the build's version.
type Version struct{}

// Run implements the command.
func (Version) Run(k *kong.Kong) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this program was built without version information")
	}
	fmt.Println(k.Model.Name, cmp.Or(version, info.Main.Version), info.GoVersion)
	return nil
}
