// The page's half of game/host/browser.py: frames, input, pixels and storage. No rules, no drawing.
"use strict";

function createHost({ canvas, pyodide, onReady, onError }) {
  const MOST_PIXELS = 3840 * 2160;
  const FRAME_MS = 1000 / 60;
  const EARLY_MS = 4;
  const context = canvas.getContext("2d", { alpha: false });
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const notches = document.body.appendChild(document.createElement("div"));
  const edges = ["top", "right", "bottom", "left"].map((side) => `env(safe-area-inset-${side})`);
  notches.style.cssText = `position: fixed; visibility: hidden; padding: ${edges.join(" ")}`;
  let resume = null;
  let readState = null;
  let signals = [];
  let request = 0;
  let sleepsUntil = 0;
  let ranAt = 0;
  let frameAt = 0;
  let shown = false;
  let scratch = new ArrayBuffer(0);

  const mirror = createMirror(canvas, send);
  const embed = createEmbed(send);
  const pollGamepads = createGamepads(send, wake);

  function run(now) {
    const batch = signals.length ? JSON.stringify(signals) : "";
    signals = [];
    ranAt = now;
    sleepsUntil = now + resume(now, batch) - EARLY_MS;
  }

  function frame(now) {
    request = 0;
    frameAt = now;
    // Dated a frame back, when it may have happened, so that this frame's tick takes it.
    const hasGamepad = pollGamepads(now - FRAME_MS);
    // Python is left asleep through frames in which it has said that nothing will happen.
    if (signals.length || now >= sleepsUntil) run(now);
    // With nothing to wait for, no frames are asked for at all: the next signal wakes it.
    if (sleepsUntil < Infinity || hasGamepad) wake();
    if (!shown && resume) {
      shown = true;
      onReady();
      embed.ready();
    }
  }

  function state() {
    const behind = ranAt < frameAt && sleepsUntil < Infinity && !signals.length;
    if (resume && behind) run(frameAt); // Play the ticks that were slept through.
    return readState ? JSON.parse(readState()) : { screen: "loading" };
  }

  function wake() {
    if (resume && !request) request = requestAnimationFrame(frame);
  }

  function send(kind, { time = performance.now(), device = "", code = "", text = "", x = 0, y = 0 } = {}) {
    if (!resume) return;
    signals.push([kind, time, device, code, text, x, y]);
    wake();
  }

  // A hidden page gets no frames, and may never get another, so it is told at once.
  function sendNow(kind, details) {
    send(kind, details);
    if (!resume) return;
    cancelAnimationFrame(request);
    frame(performance.now());
  }

  function measure() {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [Math.max(box.width, 64), Math.max(box.height, 64)];
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const padding = getComputedStyle(notches);
    const insets = ["Left", "Top", "Right", "Bottom"].map((side) => parseFloat(padding[`padding${side}`]) || 0);
    const pixels = (length) => Math.round(length * density);
    return JSON.stringify([pixels(width), pixels(height), density, insets.map(pixels)]);
  }

  async function toggleFullscreen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    } catch {
      send("notice", { text: "Fullscreen is not allowed here. On an iPhone, add the game to the Home Screen." });
    }
  }

  // pygame keeps pixels as blue, green, red, unused; a canvas wants red, green, blue, alpha.
  function present(address, frameWidth, frameHeight, left, top, width, height) {
    if (canvas.width !== frameWidth || canvas.height !== frameHeight) {
      [canvas.width, canvas.height] = [frameWidth, frameHeight];
      scratch = new ArrayBuffer(frameWidth * frameHeight * 4);
    }
    if (scratch.byteLength < width * height * 4) scratch = new ArrayBuffer(width * height * 4);
    const heap = pyodide._module.HEAP32;
    const pixels = new Int32Array(scratch);
    for (let y = 0, to = 0; y < height; y++) {
      let from = (address >>> 2) + (top + y) * frameWidth + left;
      for (const end = to + width; to < end; to++, from++) {
        const pixel = heap[from];
        pixels[to] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
      }
    }
    const bytes = new Uint8ClampedArray(scratch, 0, width * height * 4);
    context.putImageData(new ImageData(bytes, width, height), left, top);
  }

  function watchSize() {
    calm.addEventListener("change", () => send("motion"));
    const observer = new ResizeObserver(() => send("resize"));
    observer.observe(canvas);
    observer.observe(notches, { box: "border-box" });
    screen.orientation?.addEventListener("change", () => send("resize"));
    (function watchDensity() {
      const changed = () => (send("resize"), watchDensity());
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
    })();
  }

  function watchFocus() {
    addEventListener("blur", () => send("blur"));
    addEventListener("pagehide", () => sendNow("hide"));
    document.addEventListener("visibilitychange", () => sendNow(document.hidden ? "hide" : "show"));
    addEventListener("pageshow", () => document.hidden || send("show"));
  }

  return {
    ...createSound(),
    ...createExchange(send),
    ...createNetwork((kind, details) => (document.hidden ? sendNow : send)(kind, details)),
    start(callback) {
      resume = callback;
      watchSize();
      watchFocus();
      watchInput(canvas, send, () => resume !== null);
      if (window === top) canvas.focus();
      wake();
    },
    stop() {
      resume = null;
      cancelAnimationFrame(request);
    },
    fail: onError,
    expose: (callback) => void (readState = callback),
    state,
    reducedMotion: () => calm.matches,
    byTouch: () => matchMedia("(pointer: coarse)").matches,
    toggleFullscreen,
    refuse: embed.refuse,
    narrate(text) {
      const told = JSON.parse(text);
      mirror(told);
      embed.report(told.game);
    },
    measure,
    present,
    point: (clickable) => void (canvas.style.cursor = clickable ? "pointer" : ""),
    load: (key) => localStorage.getItem(key),
    save: (key, text) => localStorage.setItem(key, text),
    storedNames: () => JSON.stringify(Object.keys(localStorage)),
    forget: (key) => localStorage.removeItem(key),
  };
}
