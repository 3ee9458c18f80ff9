package e2e

import (
	"regexp"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestEveryCommandHasAnExampleAndEveryExampleRealFlags(t *testing.T) {
	t.Parallel()
	listed := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)(?:  | \()`)
	flags := regexp.MustCompile(` --[a-z-]+`)
	for _, program := range []string{"ridgeline", "ridgelined"} {
		help := func(command string) (usage, examples string) {
			p := testenv.Start(t, nil, testenv.Program(t, program), strings.Fields(command+" --help")...)
			usage, examples, _ = strings.Cut(expectSuccess(t, p), "Examples:")
			return usage, examples
		}
		top, _ := help("")
		commands := listed.FindAllStringSubmatch(top, -1)
		if len(commands) < 6 {
			t.Fatalf("%s lists %v", program, commands)
		}
		for _, command := range commands {
			usage, examples := help(command[1])
			if !strings.Contains(examples, program+" "+command[1]) {
				t.Errorf("%s %s has no example", program, command[1])
			}
			for _, flag := range flags.FindAllString(examples, -1) {
				if !strings.Contains(usage, flag+"=") && !strings.Contains(usage, flag+" ") {
					t.Errorf("%s %s has no%s", program, command[1], flag)
				}
			}
		}
	}
}
