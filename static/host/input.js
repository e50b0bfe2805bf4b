// Keyboard and pointer events, passed on to the game with the time at which they happened.
"use strict";

function watchInput(canvas, send, running) {
  const BROWSER_KEYS = /^(Tab|F\d+|(Control|Alt|Meta|OS)(Left|Right)|(Audio|Media|Browser|Launch).*|PrintScreen|)$/;
  const down = new Set();

  function key(kind, event, code = event.code) {
    send(kind, { time: event.timeStamp, device: "keys", code, text: event.key });
  }

  addEventListener("keydown", (event) => {
    if (!running() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (BROWSER_KEYS.test(event.code)) return;
    event.preventDefault();
    if (event.repeat) return;
    down.add(event.code);
    key("down", event);
  });

  addEventListener("keyup", (event) => {
    // macOS sends no key-up for a key let go while Command is down.
    for (const code of event.key === "Meta" ? [...down] : [event.code]) {
      if (down.delete(code)) key("up", event, code);
    }
  });

  // Only Chromium can say what the keys are called before they are pressed, and not in every frame.
  navigator.keyboard?.getLayoutMap?.().then(
    (layout) => layout.forEach((text, code) => send("label", { device: "keys", code, text })),
    () => {},
  );

  function pointer(kind, event) {
    const box = canvas.getBoundingClientRect();
    send(kind, {
      time: event.timeStamp,
      device: event.pointerType === "mouse" ? "mouse" : "touch",
      code: String(event.pointerId),
      x: ((event.clientX - box.left) * canvas.width) / box.width,
      y: ((event.clientY - box.top) * canvas.height) / box.height,
    });
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.focus({ preventScroll: true });
    pointer("press", event);
  });
  canvas.addEventListener("pointermove", (event) => pointer("move", event));
  addEventListener("pointerup", (event) => event.button === 0 && pointer("release", event));

  canvas.addEventListener("pointercancel", (event) => pointer("cancel", event));
  // Safari zooms on a double tap or a pinch, and magnifies on a long press, whatever the CSS says.
  for (const kind of ["touchend", "gesturestart", "contextmenu"]) {
    canvas.addEventListener(kind, (event) => event.cancelable && event.button !== 2 && event.preventDefault());
  }

  let scrolled = 0;
  canvas.addEventListener(
    "wheel",
    (event) => {
      scrolled += event.deltaMode ? event.deltaY * 40 : event.deltaY;
      if (event.ctrlKey || Math.abs(scrolled) < 40) return;
      send("wheel", { device: "mouse", y: Math.sign(scrolled) });
      scrolled = 0;
    },
    { passive: true },
  );
}
