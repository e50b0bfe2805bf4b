// A real text field over the one that the game draws, so that the device's own keyboard, input
// method and clipboard all work.
"use strict";

/** Returns a function that shows the field that the game describes, or removes it. */
function createTextField(canvas, send) {
  let input = null;
  let field = null;
  let isComposing = false;

  /** The game may have cut or changed what was typed. A word in the making is left alone. */
  function showText() {
    if (input && !isComposing && input.value !== field.text) input.value = field.text;
  }

  function edited() {
    if (input) send("Edited", input.value.normalize());
    showText();
  }

  function open() {
    input = Object.assign(document.createElement("input"), { id: "field", spellcheck: false, autocomplete: "off", enterKeyHint: "done" });
    input.style.cssText = `position: fixed; z-index: 1; padding: 0 14px; border: 1px solid #ffd666; border-radius: 11px; outline-offset: 0;
      background: var(--night); color: var(--text); font: 20px Letters, system-ui, sans-serif`;
    input.addEventListener("input", edited);
    input.addEventListener("compositionstart", () => (isComposing = true));
    input.addEventListener("compositionend", () => {
      isComposing = false;
      edited();
    });
    // The first tap selects a text that was only offered, so that typing replaces it.
    input.addEventListener("mousedown", (event) => {
      if (!field.selected || document.activeElement === input) return;
      event.preventDefault();
      input.focus();
      input.select();
    });
    input.addEventListener("paste", (event) => event.stopPropagation());
    input.addEventListener("keydown", (event) => {
      // Safari ends a composition before the Enter that ended it, and marks that key with 229.
      const isTyping = event.isComposing || event.keyCode === 229;
      if (isTyping || !field.keys.includes(event.code || event.key)) event.stopPropagation();
      else if (!event.code) input.blur(); // A phone's Enter has no code, and puts its keyboard away.
    });
    canvas.before(input); // So Tab leads from the field to the menu.
    isComposing = false;
    // On a phone the keyboard would cover the menu, so it waits for a tap on the field.
    if (document.hasFocus() && !matchMedia("(pointer: coarse)").matches) input.focus({ preventScroll: true });
  }

  function close() {
    const closing = input;
    input = null;
    if (document.activeElement === closing) canvas.focus({ preventScroll: true });
    closing.remove();
  }

  return function show(described) {
    const was = field;
    field = described;
    if (!field) return void (input && close());
    if (!input) open();
    const [left, top, width, height] = field.box.map((side) => `${(side * canvas.clientWidth) / canvas.width}px`);
    Object.assign(input.style, { left, top, width, height, fontSize: `max(16px, ${height} * 0.42)` });
    input.setAttribute("aria-label", (input.placeholder = field.label));
    showText();
    if (field.selected && !was?.selected) input.setSelectionRange(0, input.value.length);
  };
}
