// The page's half of game/host/browser.py: frames, input, pixels and storage. No rules, no drawing.
"use strict";

function createHost({ canvas, pyodide, onReady, onError }) {
  const FRAME_MS = 1000 / 60;
  const EARLY_MS = 4;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const display = createDisplay(canvas, pyodide, send);
  let resume = null;
  let readState = null;
  let signals = [];
  let request = 0;
  let sleepsUntil = 0;
  let ranAt = 0;
  let alarm = 0;
  let shown = false;

  const mirror = createMirror(canvas, send);
  const embed = createEmbed(send);
  const tab = createTab(send);
  const pollGamepads = createGamepads(send, wake);

  function run(now) {
    const batch = signals.length ? JSON.stringify(signals) : "";
    signals = [];
    ranAt = now;
    sleepsUntil = now + resume(now, batch) - EARLY_MS;
  }

  function frame(now) {
    request = 0;
    // Dated a frame back, when it may have happened, so that this frame's tick takes it.
    const hasGamepad = pollGamepads(now - FRAME_MS);
    if (signals.length || now >= sleepsUntil) run(now);
    // Even an empty frame costs half of what play does, so a sleeping game asks for none.
    const left = sleepsUntil - now - FRAME_MS;
    clearTimeout(alarm);
    if (left <= 0 || hasGamepad) wake();
    else if (left < Infinity) alarm = setTimeout(wake, left);
    if (!shown && resume) {
      shown = true;
      onReady();
      embed.ready();
    }
  }

  function state() {
    // The ticks slept through are played first, so that the clock that is reported is true.
    const frames = Math.floor((performance.now() - ranAt) / FRAME_MS);
    if (resume && !request && frames > 0 && sleepsUntil < Infinity) {
      run(ranAt + frames * FRAME_MS);
      wake();
    }
    return readState ? JSON.parse(readState()) : { screen: "loading" };
  }

  function wake() {
    if (resume && !request) request = requestAnimationFrame(frame);
  }

  /** Takes the name of a class in game/host/signals.py, then its fields. */
  function send(...signal) {
    if (!resume) return;
    signals.push(signal);
    // Letting go shows nothing, and has its time on it, so it can wait for the alarm.
    if (signal[0] !== "Up" || sleepsUntil === Infinity) wake();
  }

  // A hidden page gets no frames, and may never get another, so it is told at once.
  function sendNow(...signal) {
    send(...signal);
    if (!resume) return;
    cancelAnimationFrame(request);
    frame(performance.now());
  }

  async function toggleFullscreen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    } catch {
      send("Notice", "Fullscreen is not allowed here. On an iPhone, add the game to the Home Screen.");
    }
  }

  function watchFocus() {
    addEventListener("blur", () => send("Blurred"));
    addEventListener("pagehide", () => sendNow("Hidden"));
    document.addEventListener("visibilitychange", () => sendNow(document.hidden ? "Hidden" : "Shown"));
    addEventListener("pageshow", () => document.hidden || send("Shown"));
  }

  return {
    ...createSound(),
    ...createExchange(send),
    ...tab,
    ...createNetwork((...signal) => (document.hidden ? sendNow : send)(...signal)),
    start(callback) {
      resume = callback;
      calm.addEventListener("change", () => send("DisplayChanged"));
      addEventListener("storage", () => send("StorageChanged"));
      display.watch();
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
    measure: display.measure,
    present: display.present,
    point: (clickable) => void (canvas.style.cursor = clickable ? "pointer" : ""),
    load: (key) => localStorage.getItem(key),
    save: (key, text) => localStorage.setItem(key, text),
    storedNames: () => JSON.stringify(Object.keys(localStorage)),
    forget: (key) => localStorage.removeItem(key),
  };
}
