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
  let told = { items: [], keys: [] };
  let restyle = null;
  let askedToKeep = false;
  let playStopped;

  const mirror = createMirror(canvas, sendInGesture);
  const embed = createEmbed(send);
  const tab = createTab(send);
  const sound = createSound();
  const exchange = createExchange(send, canvas);
  const pollGamepads = createGamepads(send, wake, () => (sound.wakeSound(), exchange.closeBox()));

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
    if (!shown && window.earlyHome) signals.push(["Chose", ...earlyHome.choice()], ["Unannounced"]);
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

  // Safari opens a file picker or the clipboard only from within the event, so a menu acts at once.
  function sendInGesture(...signal) {
    (told.items.length ? sendNow : send)(...signal);
  }

  // Otherwise a browser may clear the saves to make room. Firefox asks the player, so this waits
  // until there is a record to lose.
  function save(key, text) {
    localStorage.setItem(key, text);
    if (key !== "tetraglow.records" || askedToKeep) return;
    askedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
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
    ...sound,
    ...exchange,
    ...tab,
    ...createNetwork((...signal) => (document.hidden ? sendNow : send)(...signal)),
    start(callback) {
      resume = callback;
      calm.addEventListener("change", () => send("DisplayChanged"));
      addEventListener("storage", () => send("StorageChanged"));
      display.watch();
      watchFocus();
      restyle = watchInput(canvas, { send, sendInGesture, told: () => resume && told });
      if (window === top) canvas.focus();
      wake();
    },
    stop() {
      resume = null;
      cancelAnimationFrame(request);
    },
    /** Resolves at the first menu or pause. */
    outOfPlay: new Promise((resolve) => (playStopped = resolve)),
    fail: onError,
    expose: (callback) => void (readState = callback),
    state,
    reducedMotion: () => calm.matches,
    byTouch: () => matchMedia("(pointer: coarse)").matches,
    isEmbedded: () => window !== top,
    toggleFullscreen,
    refuse: embed.refuse,
    askLab: embed.askLab,
    narrate(text) {
      told = JSON.parse(text);
      if (!told.playing) playStopped();
      restyle();
      mirror(told);
      embed.report(told.game);
    },
    measure: display.measure,
    present: display.present,
    point: (clickable) => void (canvas.style.cursor = clickable ? "pointer" : ""),
    load: (key) => localStorage.getItem(key),
    save,
    storedNames: () => JSON.stringify(Object.keys(localStorage)),
    forget: (key) => localStorage.removeItem(key),
  };
}
