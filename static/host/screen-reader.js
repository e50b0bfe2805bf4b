// A screen reader cannot read a canvas, so the game's menu and figures are mirrored in hidden
// elements. All their words come from the game.
"use strict";

/** Adds the hidden elements, and returns a function that updates them from a description. */
function createScreenReaderMirror(canvas, send) {
  const SLIDER_STEPS = 100;
  // Screen readers nudge a slider by up to a tenth of its length, which may be too little to reach
  // a setting's next value. A nudge is therefore one step of the setting, and only more is a slide.
  const LONGEST_NUDGE = SLIDER_STEPS / 10;

  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
    }
    return element;
  }

  const add = (parent, tag, attributes = {}) => set(parent.appendChild(document.createElement(tag)), attributes);

  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function addClickable(parent, attributes, ...signal) {
    const element = add(parent, "div", attributes);
    element.addEventListener("click", () => send("Picked", ...signal));
    return element;
  }

  const main = add(document.body, "main", { id: "mirror" });
  main.style.cssText = "position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); contain: strict";
  const heading = add(main, "h1");
  const note = add(main, "p");
  const figures = add(main, "p", { id: "figures" });
  const menu = add(main, "div", { id: "menu", role: "group" });
  const wayOut = addClickable(main, { id: "way-out", role: "button" }, 0, "back");
  const news = add(main, "p", { id: "news", role: "status" });
  const change = add(main, "p", { id: "change", "aria-live": "polite", "aria-atomic": true });
  set(canvas, { role: "application", "aria-owns": "menu way-out", "aria-describedby": "figures" });

  // Each of these adds one item's elements, and returns a function that brings them up to date.
  const builders = {
    item(n) {
      // A menu may hold nothing but its items, so each run of them between settings is one.
      const run = menu.lastChild?.getAttribute("role") === "menu" ? menu.lastChild : add(menu, "div", { role: "menu" });
      const item = addClickable(run, { id: `item-${n}`, role: "menuitem" }, n);
      return (words) => write(item, words);
    },

    // Only a real range input can be adjusted by the gestures of a phone's screen reader.
    slider(n) {
      const slider = add(menu, "input", { id: `item-${n}`, type: "range", max: SLIDER_STEPS, tabindex: -1 });
      let shown = 0;
      slider.addEventListener("focus", () => send("Picked", n, "select"));
      slider.addEventListener("input", () => {
        const wanted = slider.valueAsNumber;
        slider.value = shown;
        if (Math.abs(wanted - shown) > LONGEST_NUDGE) send("Picked", n, "slide", wanted / SLIDER_STEPS);
        else send("Picked", n, wanted < shown ? "left" : "right");
      });
      return (_, control) => {
        slider.value = shown = Math.round(control.share * SLIDER_STEPS);
        describe(slider, control);
      };
    },

    stepper(n) {
      const stepper = addClickable(menu, { id: `item-${n}`, role: "spinbutton" }, n);
      const [less, more] = ["left", "right"].map((move) => addClickable(menu, { role: "button" }, n, move));
      return (_, control) => {
        describe(stepper, control);
        write(stepper, control.value);
        write(less, control.less);
        write(more, control.more);
      };
    },
  };

  function describe(element, { label, value, detail }) {
    set(element, { "aria-label": label, "aria-valuetext": value, "aria-description": detail });
  }

  const kindOf = (control) => (!control ? "item" : "share" in control ? "slider" : "stepper");
  let built = []; // Each item's kind, and the function that updates it.

  function showMenu({ title, items, controls, languages, selected }) {
    const kinds = items.map((_, n) => kindOf(controls[n]));
    const focused = menu.contains(document.activeElement) && document.activeElement;
    if (String(kinds) !== String(built.map(({ kind }) => kind))) {
      menu.replaceChildren();
      built = kinds.map((kind, n) => ({ kind, update: builders[kind](n) }));
    }
    menu.hidden = !items.length;
    for (const named of [menu, ...menu.querySelectorAll("[role=menu]")]) set(named, { "aria-label": title });
    built.forEach(({ update }, n) => {
      update(items[n], controls[n]);
      set(document.getElementById(`item-${n}`), { "aria-current": n === selected, lang: languages[n] || document.documentElement.lang });
    });
    if (selected in items) set(canvas, { "aria-activedescendant": `item-${selected}` });
    else canvas.removeAttribute("aria-activedescendant");
    // A slider keeps the focus that a screen reader gave it only while it is the selected item.
    if (focused && !(focused.isConnected && focused.id === `item-${selected}`)) canvas.focus({ preventScroll: true });
  }

  return function mirror(description) {
    write(heading, description.title);
    write(note, description.note);
    write(figures, description.figures);
    if (description.items.length || !menu.hidden) showMenu(description);
    write(wayOut, description.way_out);
    if (wayOut.hidden === Boolean(description.way_out)) wayOut.hidden = !description.way_out;
    write(change, description.change);
    const parts = [description.title, description.note, description.progress, description.message];
    write(news, parts.filter(Boolean).join(". ").replace(/([.!?…。！？])\. /g, "$1 "));
  };
}
