// Starts the game, and does for it what only a page can.
"use strict";

const [cover, bar, statusLine] = ["cover", "bar", "status"].map((id) => document.getElementById(id));

// A browser can forbid storage, and then throws.
function orElse(fallback, work) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

// Called from client/internal/platform.
window.ridgeline = {
  read: (name) => orElse(null, () => localStorage.getItem(name)),
  write: (name, text) => orElse(false, () => (localStorage.setItem(name, text), true)),
  // Unlike navigator.clipboard, this also works on a page served by plain http.
  copy(text) {
    document.addEventListener("copy", (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    document.execCommand("copy");
  },
  fail(cause) {
    cover.hidden = false;
    bar.hidden = true;
    statusLine.textContent = `The game has stopped: ${cause}. Reload the page to try again.`;
  },
};

// The game cancels every key that it sees. These stay the browser's.
window.addEventListener("keydown", (event) => {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if ((shortcut && /^[vrl]$/i.test(event.key)) || (event.shiftKey && event.key === "Insert") || event.key === "F11" || event.key === "F12") {
    event.stopPropagation();
  }
}, true);

// After a key, Chromium puts off every other task until the next frame has been drawn. A held key repeats faster than slow
// frames come, so the socket's messages would never get a turn. So a slow frame asks for the next from behind them in the queue.
const slowFrameMilliseconds = 30;
const requestFrame = window.requestAnimationFrame.bind(window);
let requestedAt = 0;
window.requestAnimationFrame = (draw) => {
  const slow = performance.now() - requestedAt > slowFrameMilliseconds;
  requestedAt = performance.now();
  if (slow) {
    setTimeout(requestFrame, 0, draw);
  } else {
    requestFrame(draw);
  }
};

async function start(url) {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("this browser has no WebGL 2, or has it turned off");
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  // The browser keeps compiled code only for a response that it fetched itself, so
  // the bar counts a copy.
  const counting = response.clone().body.pipeTo(new WritableStream({ write: (chunk) => { bar.value += chunk.length; } }));
  const go = new Go();
  const [{ instance }] = await Promise.all([WebAssembly.instantiateStreaming(response, go.importObject), counting]);
  go.exit = (code) => code && window.ridgeline.fail("it crashed; the browser's console has the details");
  cover.hidden = true;
  await go.run(instance);
}

start(document.currentScript.dataset.program).catch((error) => window.ridgeline.fail(error.message));
