// The postMessage interface for a page that holds the game in an iframe. See docs/hosting.md.
"use strict";

function createEmbed(send) {
  const VERSION = 1;
  const MOST_CHARACTERS = 1000;
  const START_FIELDS = ["mode", "seed", "view", "level", "difficulty", "quick", "endless", "rows", "strength"];
  const FIELDS = new Map([
    ["start", START_FIELDS],
    ["pause", []],
    ["resume", []],
    ["restart", []],
    ["mute", ["muted"]],
  ]);
  let last = null;

  // Nothing sent is private: it is what the embedding page's visitor can see on screen.
  function post(type, details) {
    if (parent !== window) parent.postMessage({ tetraglow: VERSION, type, ...details }, "*");
  }

  function fault({ tetraglow, type, ...details }) {
    if (tetraglow !== VERSION) return `this game speaks version ${VERSION} of the interface`;
    if (!FIELDS.has(type)) return `type must be one of ${[...FIELDS.keys()].join(", ")}`;
    for (const [name, value] of Object.entries(details)) {
      if (!FIELDS.get(type).includes(name)) return `${type} has no field ${name.slice(0, 30)}`;
      const plain = ["string", "number", "boolean"].includes(typeof value);
      if (!plain || String(value).length > MOST_CHARACTERS) {
        return `${name} must be a number, a boolean, or text of at most ${MOST_CHARACTERS} characters`;
      }
    }
    if (type === "start" && !("mode" in details)) return "start needs a mode";
    if ("muted" in details && typeof details.muted !== "boolean") return "muted must be true or false";
    return "";
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || parent === window || data?.tetraglow === undefined) return;
    const message = fault(data);
    if (message) return post("error", { message });
    const { tetraglow, type, ...details } = data;
    send("command", { code: type, text: new URLSearchParams(details).toString() });
  });

  return {
    ready: () => post("ready"),
    refuse: (message) => post("error", { message }),
    report(game) {
      const changed = (...names) => names.some((name) => game[name] !== last?.[name]);
      if (!game) return;
      const { status, round, ...figures } = game;
      if (changed("round", "score", "level", "lines")) post("score", figures);
      if (status !== "playing" && changed("round", "status")) post("gameover", { status, ...figures });
      last = game;
    },
  };
}
