// Keyboard and pointer events, passed on to the game with the time at which they happened.
"use strict";

/** `told` gives what the game last said of itself, or nothing once it has stopped. */
function watchInput(canvas, { send, sendInGesture, told }) {
  const BROWSER_KEYS = /^(Tab|F\d+|(Control|Alt|Meta|OS)(Left|Right)|(Audio|Media|Browser|Launch).*|PrintScreen|)$/;
  const down = new Set();
  let clicked = false;

  function isOurs({ code, ctrlKey, metaKey, altKey, target }) {
    const keys = told()?.keys;
    if (!keys || target.closest?.("dialog")) return false;
    if (keys.includes("*")) return true;
    if (metaKey || altKey) return false;
    return keys.includes(code) || !(ctrlKey || BROWSER_KEYS.test(code));
  }

  // In a frame, the host page scrolls unless the game has a use for the gesture.
  const holdsPointer = () => parent === window || told()?.playing || (clicked && told()?.scrolls);

  function restyle() {
    const action = holdsPointer() ? "" : "pan-y";
    if (canvas.style.touchAction !== action) canvas.style.touchAction = action;
  }

  for (const element of parent === window ? [] : [document.documentElement, document.body]) {
    element.style.overscrollBehavior = "auto";
  }
  addEventListener("blur", () => ((clicked = false), restyle()));
  canvas.addEventListener("pointerup", () => ((clicked = true), restyle()));

  addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    down.add(event.code);
    sendInGesture("Down", event.timeStamp, "keys", event.code, event.key ?? "");
  });

  addEventListener("keyup", (event) => {
    // macOS sends no key-up for a key let go while Command is down.
    for (const code of event.key === "Meta" ? [...down] : [event.code]) {
      if (down.delete(code)) send("Up", event.timeStamp, "keys", code);
    }
  });

  // Only Chromium can say what the keys are called before they are pressed, and not in every frame.
  navigator.keyboard?.getLayoutMap?.().then(
    (layout) => layout.forEach((text, code) => send("KeyLabel", code, text)),
    () => {},
  );

  function pointer(phase, event) {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    const device = event.pointerType === "mouse" ? "mouse" : "touch";
    (phase === "release" ? sendInGesture : send)("Pointer", event.timeStamp, device, phase, event.pointerId, x, y);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.focus({ preventScroll: true });
    // So that a slider is let go of, even outside the frame.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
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
      if (event.ctrlKey || !holdsPointer()) return;
      event.preventDefault();
      scrolled += event.deltaMode ? event.deltaY * 40 : event.deltaY;
      if (Math.abs(scrolled) < 40) return;
      send("Wheel", Math.sign(scrolled));
      scrolled = 0;
    },
    { passive: false },
  );
  return restyle;
}
