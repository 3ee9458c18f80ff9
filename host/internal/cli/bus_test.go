package cli

import (
	"fmt"
	"strings"
	"testing"

	"ridgeline/internal/testenv"
)

func TestTheBusIsReadFromItsFlags(t *testing.T) {
	file := func(text string) string { return testenv.Write(t, t.TempDir(), "file", []byte(text)) }
	const bare = "nats://127.0.0.1:1"
	for _, c := range []struct {
		flags Bus
		want  string // the result, or words of the error
	}{
		{Bus{}, "{[]    }"},
		{Bus{Bus: []string{" "}}, "{[]    }"},
		{Bus{Bus: []string{"NATS://me:hunter%2F@a:1", " nats://b:2"}}, "{[nats://a:1 nats://b:2] me hunter/  }"},
		{Bus{Bus: []string{"tls://hunter@a"}, BusCA: file("PEM\r\n")}, "{[tls://a]   hunter PEM}"},
		{Bus{Bus: []string{bare}, BusCredentials: file("\uFEFFme:hunter:/,#\r\n")}, "{[" + bare + "] me hunter:/,#  }"},
		{Bus{Bus: []string{bare}, BusCredentials: file("\xff\xfet\x00k\x00\r\x00\n\x00")}, "{[" + bare + "]   tk }"},
		{Bus{Bus: []string{bare}}, "needs credentials"},
		{Bus{Bus: []string{"nats://me:@a"}}, "needs credentials"},
		{Bus{Bus: []string{"nats://:hunter@a"}}, "needs credentials"},
		{Bus{Bus: []string{"nats://me:hunter@a", "nats://me:hunter2@b"}}, "different credentials"},
		{Bus{Bus: []string{"nats://me:hunter/2@a"}}, "--bus-credentials"},
		{Bus{Bus: []string{"nats://hunter#2@a"}}, "--bus-credentials"},
		{Bus{Bus: []string{"me:hunter@a:4222"}}, "must be like"},
		{Bus{Bus: []string{bare}, BusCredentials: file("\n")}, "is empty"},
		{Bus{Bus: []string{bare}, BusCredentials: file("-----BEGIN NATS USER JWT-----\nhunter")}, "one line"},
		{Bus{Bus: []string{bare}, BusCredentials: "missing"}, "cannot read --bus-credentials"},
		{Bus{BusCA: file("PEM")}, "there is no --bus"},
	} {
		b, err := c.flags.read()
		got := fmt.Sprint(b)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (err != nil && strings.Contains(got, "hunter")) {
			t.Errorf("%v: got %s; want %s", c.flags, got, c.want)
		}
	}
}
