package e2e

import (
	"context"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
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
		return b.eval("document.activeElement.id") == "typing" // the name box has the focus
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
	var answer []string
	if b.eval("isSecureContext") == "false" {
		answer = []string{"shift+Tab", "Return"} // send the password unencrypted
	}
	register(b, r, watcher, name, answer...)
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
// character, joins and walks north. The watcher is as for enterWorld, in testenv.RidgeFile's world.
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
		held := map[string]chromedp.KeyOption{
			"shift": chromedp.KeyModifiers(kb.ModifierShift),
			"ctrl":  chromedp.KeyModifiers(kb.ModifierCtrl),
		}
		b.do(chromedp.KeyEvent(strings.Replace(name, "Tab", kb.Tab, 1), held[modifier]))
	}
}

// awaitClient asks for the page until the stack has built the client.
func awaitClient(t *testing.T, url string) {
	t.Helper()
	giveUp := time.Now().Add(6 * time.Minute)
	for {
		response, err := http.Get(url)
		testenv.Must(t, err)
		html, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err == nil && strings.Contains(string(html), "ridgeline.wasm") {
			return
		}
		if !strings.Contains(string(html), "is building") || time.Now().After(giveUp) {
			t.Fatalf("the page is %s", html)
		}
		time.Sleep(time.Second)
	}
}

// before runs a script in every page that is loaded from now on, ahead of the page's own.
func (b browser) before(script string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	testenv.Must(b.t, err)
}

// compose is an input method that shows each step in turn, and then types its result.
func (b browser) compose(result string, steps ...string) {
	b.t.Helper()
	for _, step := range steps {
		_, err := chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: step})
		testenv.Must(b.t, err)
		b.write("")
	}
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: result})
	testenv.Must(b.t, err)
}

// likeSafari refuses a pointer lock that is not asked for within a click's own handler.
const likeSafari = `{
	const request = Element.prototype.requestPointerLock;
	Element.prototype.requestPointerLock = function () {
		if (window.event?.isTrusted && window.event.type === "mousedown") return request.call(this);
		setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
	};
}`

// spies note what the game has the page's fonts draw, and whether it makes sound.
const spies = `{
	window.drawn = [];
	const fillText = CanvasRenderingContext2D.prototype.fillText;
	CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
		drawn.push(text);
		fillText.call(this, text, x, y);
	};
	const copyToChannel = AudioBuffer.prototype.copyToChannel;
	AudioBuffer.prototype.copyToChannel = function (samples, channel, offset) {
		window.sounded ||= samples.some((sample) => sample !== 0);
		copyToChannel.call(this, samples, channel, offset);
	};
}`

// withinOneFrame presses keys, each given as its code and its meaning, with no frame between them.
func (b browser) withinOneFrame(keys string) {
	b.t.Helper()
	b.eval(`"` + keys + `".split(" ").forEach((pair) => {
		const [code, key = code] = pair.split("=");
		for (const type of ["keydown", "keyup"]) document.activeElement.dispatchEvent(new KeyboardEvent(type, {code, key}));
	})`)
}

func TestABrowserOnPlainHTTPPlaysComesBackFromBeingHiddenAndChats(t *testing.T) {
	testenv.Long(t)
	b := openBrowser(t)
	r := upFromSource(t, "--game-servers", "0")
	awaitClient(t, r.LoginURL)
	server, stop := r.game(gameserver.Config{Name: "a"})
	defer stop() // while the login server is still there to take its last saves
	watcher := r.join("Watcher", server)
	watcher.walkEast(4) // out of the way

	b.before(likeSafari + spies)
	b.play(byName(r.LoginURL), r, watcher, "Alice")
	if b.eval("isSecureContext") != "false" {
		t.Error("the page counts as secure, unlike one on another machine")
	}
	testenv.Eventually(t, "there is sound", func() bool { return b.eval("window.sounded") == "true" })

	// A hidden tab gets no frames.
	b.eval(`new Promise((done) => { const end = Date.now() + 12000; while (Date.now() < end); done(); })`)
	b.walk(watcher, "KeyS", func(z float32) bool { return z > 68 })

	lines := 0
	expectChat := func(want string) {
		t.Helper()
		lines++
		watcher.until("the chat comes", func() bool { return len(watcher.heard) >= lines })
		watcher.do(func() {
			if got := watcher.heard[lines-1]; got.From != "Alice" || got.Text != want {
				t.Errorf("heard %+v; want %q", got, want)
			}
		})
		b.write("")
	}
	b.write("t")
	b.eval(`(() => {
		const paste = new ClipboardEvent("paste", {clipboardData: new DataTransfer()});
		paste.clipboardData.setData("text/plain", "pasted\n");
		document.dispatchEvent(paste);
	})()`)
	b.write(" text")
	b.press("Return")
	expectChat("pasted text")

	b.withinOneFrame("KeyT=t KeyB=b KeyX=x Backspace KeyC=c Home KeyA=a Enter")
	expectChat("abc")

	b.write("t")
	b.write("")
	b.compose("日本", "に", "にほん")
	b.compose(" مرحبا")
	b.press("Return")
	expectChat("日本 مرحبا")
	drawn := strings.Fields(b.eval(`drawn.join(" ")`))
	for _, want := range []string{"ほ", "日", "مرحبا"} {
		if !slices.Contains(drawn, want) {
			t.Errorf("the page's fonts drew %q, and not %q", drawn, want)
		}
	}
}
