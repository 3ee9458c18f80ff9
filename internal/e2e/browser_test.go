package e2e

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"ridgeline/gameserver"
	"ridgeline/internal/testenv"
)

// browser is a tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// pageHost is the name by which a browser reaches loopback. A browser counts 127.0.0.1
// and localhost as secure even over plain http, and a friend's link is not.
const pageHost = "play.test"

// byName returns a URL on loopback as a browser on another machine would have it.
func byName(url string) string { return strings.Replace(url, "127.0.0.1", pageHost, 1) }

// openBrowser starts Chromium, with any more flags, on an empty page. Every name that
// ends in .test leads to loopback, and no other leads anywhere.
func openBrowser(t *testing.T, flags ...chromedp.ExecAllocatorOption) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Need(t, "chromium")),
		chromedp.WindowSize(800, 600),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(options, flags...)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

// load starts the game that a login server offers, at low quality.
func (b browser) load(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url + "/healthz"))
	b.eval(`localStorage.setItem("ridgeline/settings.toml", "[graphics]\nquality = 'low'")`)
	b.do(chromedp.Navigate(url))
	testenv.Eventually(b.t, "the game starts", func() bool {
		b.expectRunning()
		return b.eval("document.activeElement.tagName") == "CANVAS"
	})
}

func (b browser) expectRunning() {
	b.t.Helper()
	if status := b.eval(`document.getElementById("status")?.textContent`); strings.Contains(status, "has stopped") {
		b.t.Fatal(status)
	}
}

// enterWorld goes from the login screen into the world, as a new player with the mouse
// captured. The watcher must be alone on the only game server, and out of the way.
func (b browser) enterWorld(r *realm, watcher *player, name string) {
	b.t.Helper()
	register(b, r, watcher, name)
	dismissControls(b.t, b, func() string { return b.eval(`localStorage.getItem("ridgeline/settings.toml")`) })
	testenv.Eventually(b.t, "the pointer is locked", func() bool {
		b.do(chromedp.MouseClickXY(400, 300))
		return b.eval("document.pointerLockElement !== null") == "true"
	})
}

// walk holds a key until the watcher sees the browser's character arrive.
func (b browser) walk(watcher *player, code string, arrived func(z float32) bool) {
	b.t.Helper()
	b.hold(code, "keydown")
	watcher.until("the browser's character walks", func() bool {
		others := watcher.others()
		return len(others) == 1 && arrived(others[0].Feet.Z)
	})
	b.hold(code, "keyup")
}

// play is a newcomer's whole visit to a login server's page: it registers, makes a
// character, joins and walks north. The watcher is as for enterWorld, in ridgeWorld.
func (b browser) play(url string, r *realm, watcher *player, name string) {
	b.t.Helper()
	b.load(url)
	b.enterWorld(r, watcher, name)
	b.walk(watcher, "KeyW", func(z float32) bool { return z < 60 })
}

// eval returns a script's value as text, once it has settled.
func (b browser) eval(script string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+script+").then(String)", chromedp.EvalAwaitPromise))
	testenv.Must(b.t, err)
	return text
}

func (b browser) do(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	testenv.Must(b.t, chromedp.Do(b.ctx, action))
	b.eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

func (b browser) write(text string) { b.do(chromedp.KeyEvent(text)) }

func (b browser) hold(code, event string) {
	b.eval("document.querySelector('canvas').dispatchEvent(new KeyboardEvent('" + event + "', {code: '" + code + "', key: 'Dead'}))")
}

func (b browser) press(keys ...string) {
	for _, key := range keys {
		modifier, name, modified := strings.Cut(key, "+")
		if !modified {
			b.write(map[string]string{"Escape": kb.Escape, "Return": kb.Enter}[key])
			continue
		}
		code := map[string]string{"shift": "ShiftLeft", "ctrl": "ControlLeft"}[modifier]
		b.hold(code, "keydown")
		b.write(strings.Replace(name, "Tab", kb.Tab, 1))
		b.hold(code, "keyup")
		b.write("")
	}
}

// awaitClient asks for the page until the stack has built the client.
func awaitClient(t *testing.T, url string) {
	t.Helper()
	for giveUp := time.Now().Add(6 * time.Minute); ; time.Sleep(time.Second) {
		response, err := http.Get(url)
		testenv.Must(t, err)
		page, err := io.ReadAll(response.Body)
		if response.Body.Close(); err == nil && strings.Contains(string(page), "ridgeline.wasm") {
			return
		}
		if !strings.Contains(string(page), "is building") || time.Now().After(giveUp) {
			t.Fatalf("the page is %s", page)
		}
	}
}

func TestABrowserRegistersJoinsMovesAndComesBackFromBeingHidden(t *testing.T) {
	testenv.Long(t)
	b := openBrowser(t)
	r := startRealmAlone(t)
	awaitClient(t, r.LoginURL)
	server, _ := r.game(gameserver.Config{Name: "a", Origins: []string{byName(r.LoginURL)}})
	watcher := r.join("Watcher", server)
	watcher.walkEast(4) // out of the way

	b.play(byName(r.LoginURL), r, watcher, "Alice")
	if b.eval("isSecureContext") != "false" {
		t.Error("the page counts as secure, unlike one on another machine")
	}

	// A hidden tab gets no frames.
	b.eval(`new Promise((done) => { const end = Date.now() + 12000; while (Date.now() < end); done(); })`)
	b.walk(watcher, "KeyS", func(z float32) bool { return z > 68 })

	b.write("t")
	b.eval(`document.dispatchEvent(((e) => (e.clipboardData.setData("text/plain", "pasted\n"), e))(new ClipboardEvent("paste", {clipboardData: new DataTransfer()})))`)
	b.write(" text")
	b.press("Return")
	watcher.until("the chat comes", func() bool { return len(watcher.heard) > 0 })
	watcher.do(func() {
		if got := watcher.heard[0]; got.From != "Alice" || got.Text != "pasted text" {
			t.Errorf("heard %+v", got)
		}
	})
}
