package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"ridgeline/internal/testenv"
)

// slowFrames draws frames of 80 ms, and gives the most of them that passed while a task was waiting for its turn.
const slowFrames = `new Promise((done) => {
	let frames = 0, longest = 0;
	function frame() {
		const posted = ++frames;
		setTimeout(() => longest = Math.max(longest, frames - posted));
		for (const end = performance.now() + 80; performance.now() < end;);
		frames < 15 ? requestAnimationFrame(frame) : setTimeout(() => done(longest));
	}
	requestAnimationFrame(frame);
})`

// A socket's messages reach the game as tasks, as timers do.
func TestAHeldKeyDoesNotStarveASlowPageOfItsMessages(t *testing.T) {
	testenv.Long(t)
	b := openBrowser(t)
	loader := readFile(t, "host/internal/webclient/loader.js")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><p id=cover><p id=bar><p id=status><script>%s</script>`, loader)
	}))
	defer site.Close()
	b.do(chromedp.Navigate(site.URL))

	held, release := context.WithCancel(b.ctx)
	var repeats sync.WaitGroup
	for range 3 { // each waits for its last key to be handled
		repeats.Go(func() {
			for held.Err() == nil {
				key := input.DispatchKeyEventParams{Type: "keyDown", Key: "w", Code: "KeyW", AutoRepeat: new(true)}
				_, _ = chromedp.Call(held, input.DispatchKeyEvent, key) // the last is cut short
			}
		})
	}
	waited := b.eval(slowFrames)
	release()
	repeats.Wait()
	if waited != "0" && waited != "1" {
		t.Errorf("a task waited for %s frames", waited)
	}
}
