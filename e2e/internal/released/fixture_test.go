package released

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ridgeline/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// release is the folder of one release's recordings.
type release string

// forEachRelease runs a test against every folder in testdata.
func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	folders, err := filepath.Glob(filepath.Join("testdata", "v*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("there are no recordings: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, release(folder)) })
	}
}

func (r release) path(name string) string { return filepath.Join(string(r), name) }

func (r release) read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(r.path(name))
	testenv.Must(t, err)
	return content
}

func (r release) conversation(t *testing.T) []Step {
	t.Helper()
	var steps []Step
	for line := range bytes.Lines(r.read(t, "conversation.jsonl")) {
		var step Step
		testenv.Must(t, json.Unmarshal(line, &step))
		steps = append(steps, step)
	}
	return steps
}

// surveys returns what the release made of each world file.
func (r release) surveys(t *testing.T) map[string]json.RawMessage {
	t.Helper()
	var surveys map[string]json.RawMessage
	testenv.Must(t, json.Unmarshal(r.read(t, "worlds.json"), &surveys))
	return surveys
}

// playedWorld is the world file of the recorded conversation.
const playedWorld = "world/outpost.toml"

// up runs today's `ridgelined up` on a database, and returns its login server's URL.
func (r release) up(t *testing.T, databaseURL string, gameServers int) string {
	t.Helper()
	dir := t.TempDir()
	p := testenv.Start(t, nil, testenv.Program(t, "ridgelined"), "up", "--data-dir", dir, "--listen", "127.0.0.1:0",
		"--database-url", databaseURL, "--world", r.path(playedWorld), "--game-servers", fmt.Sprint(gameServers))
	var addresses struct {
		LoginURL string `json:"login_url"`
	}
	testenv.Eventually(t, "up is ready", func() bool {
		if p.Ended() {
			t.Fatal("up has ended")
		}
		content, err := os.ReadFile(filepath.Join(dir, "local.json"))
		return err == nil && json.Unmarshal(content, &addresses) == nil
	})
	return addresses.LoginURL
}

// lost lists the values of one JSON document that another lacks or has changed. The later one may
// have more keys. The values of loose keys need only be there.
func lost(then, now json.RawMessage, loose ...string) []string {
	return lostUnder("", then, now, loose)
}

func lostUnder(path string, then, now json.RawMessage, loose []string) (losses []string) {
	var thenObject, nowObject map[string]json.RawMessage
	var thenList, nowList []json.RawMessage
	areObjects := json.Unmarshal(then, &thenObject) == nil && json.Unmarshal(now, &nowObject) == nil
	areLists := json.Unmarshal(then, &thenList) == nil && json.Unmarshal(now, &nowList) == nil
	switch {
	case areObjects && (thenObject == nil) == (nowObject == nil):
		for _, key := range slices.Sorted(maps.Keys(thenObject)) {
			if !slices.Contains(loose, key) || nowObject[key] == nil {
				losses = append(losses, lostUnder(path+"."+key, thenObject[key], nowObject[key], loose)...)
			}
		}
	case areLists && len(thenList) == len(nowList):
		for i := range thenList {
			losses = append(losses, lostUnder(fmt.Sprintf("%s[%d]", path, i), thenList[i], nowList[i], loose)...)
		}
	case !sameScalar(then, now):
		losses = append(losses, fmt.Sprintf("%s was %s and is %.300q", path, then, now))
	}
	return losses
}

// sameScalar takes 3 and 3.0 to be the same, and so two ways to escape one string.
func sameScalar(then, now json.RawMessage) bool {
	var thenNumber, nowNumber *float64
	if json.Unmarshal(then, &thenNumber) == nil && json.Unmarshal(now, &nowNumber) == nil && thenNumber != nil && nowNumber != nil {
		return *thenNumber == *nowNumber
	}
	var thenText, nowText *string
	if json.Unmarshal(then, &thenText) == nil && json.Unmarshal(now, &nowText) == nil && thenText != nil && nowText != nil {
		return *thenText == *nowText
	}
	return bytes.Equal(then, now)
}

// expectKept fails the test if today's value lacks any of a recorded one.
func expectKept[T any](t *testing.T, what string, then json.RawMessage, now T) {
	t.Helper()
	encoded, err := json.Marshal(now)
	testenv.Must(t, err)
	for _, loss := range lost(then, encoded) {
		t.Errorf("%s: %s", what, loss)
	}
}

func TestOnlyAdditionsAreNoLoss(t *testing.T) {
	const then = `{"a": [1, {"b": "é"}], "c": null, "d": true, "token": "x"}`
	for now, want := range map[string]int{
		`{"a": [1.0, {"b": "\u00e9", "new": 1}], "c": null, "d": true, "token": "y", "new": 2}`: 0,
		`{"a": [2, {"b": "e"}], "c": {}, "d": false, "token": "y"}`:                             4,
		`{"a": [1], "c": 0, "d": "true"}`:                                                       4,
		`{"a": ["1", {}], "d": true, "token": "x"}`:                                             3,
		`null`: 1,
		``:     1,
	} {
		if got := lost(json.RawMessage(then), json.RawMessage(now), "token"); len(got) != want {
			t.Errorf("%s: got %q, want %d losses", now, got, want)
		}
	}
}
