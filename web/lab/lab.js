// The Lab's page: its controls, and the messages between the game and the bot.
"use strict";

(() => {
  const MOST_BYTES = 1_000_000;
  const MOST_OUTPUT = 20_000;
  const SEEDS = [1, 2, 3];
  const PIECES = 150;
  const RIVALS = ["easy", "medium", "expert"];
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  const $ = (id) => document.getElementById(id);
  const editor = createEditor($("code"), manifest.examples.simple, (words) => say(words, true));
  const rivals = new Map();
  let filename = "mybot.py";
  let saved = "";
  let parts = null;
  let spare = null;
  let running = null;
  let printed = "";
  let progress = () => {};
  let gameIsUp;
  const gameReady = new Promise((resolve) => (gameIsUp = resolve));

  function say(words, isBad = false) {
    $("status").textContent = words;
    $("status").className = isBad ? "bad" : "";
  }

  function notice(news) {
    if ("placed" in news) progress(news.placed);
    if (typeof news.print !== "string") return;
    if (printed === $("output").textContent) requestAnimationFrame(showOutput);
    printed = (printed + news.print).slice(-MOST_OUTPUT);
  }

  function showOutput() {
    $("output").textContent = printed;
    $("results").scrollTop = $("results").scrollHeight;
  }

  async function fetchParts() {
    const bytes = async (name) => {
      const response = await fetch(name).catch(() => null);
      if (!response?.ok) throw new BotError(`${name} could not be loaded. Check the connection, and press Run again`);
      return new Uint8Array(await response.arrayBuffer());
    };
    const { glue, api, wasm, stdlib, game } = manifest.files;
    const names = [glue.name, api.name, "boot/interpreter.js", wasm.name, stdlib.name, game.name, "lab/library.zip"];
    const got = await Promise.all(names.map(bytes));
    const archives = await Promise.all(got.slice(4).map(unzip));
    return {
      scripts: [...got.slice(0, 3), manifest.worker].flatMap((script) => [script, ";\n"]),
      files: { wasm: got[3], lock: manifest.lock, stdlib: archives[0], game: archives[1], library: archives[2] },
    };
  }

  /** Each run has a new interpreter, so nothing of the last is left. The next one starts meanwhile. */
  function newSandbox() {
    parts ??= gameReady.then(fetchParts);
    parts.catch(() => (parts = null));
    return new Sandbox(parts, notice);
  }

  const speed = () => 2 ** $("speed").valueAsNumber;
  const tellGame = (fields) => $("game").contentWindow.postMessage({ tetraglow: 1, type: "lab", ...fields }, location.origin);

  function stop(words = "Stopped.", isBad = false) {
    if (!running) return;
    running.close();
    running = null;
    tellGame({});
    $("stop").disabled = true;
    say(words, isBad);
    if (!spare || spare.closed) spare = newSandbox();
  }

  function fail(sandbox, error) {
    if (sandbox !== running) return;
    editor.mark(error.line);
    const words = error.message[0].toUpperCase() + error.message.slice(1);
    const advice = words.includes("ModuleNotFoundError") ? " “What a bot can see” lists what can be imported." : "";
    stop((/[.?]$/.test(words) ? words : `${words}.`) + advice, true);
  }

  async function run() {
    running?.close();
    const sandbox = (running = spare && !spare.closed ? spare : newSandbox());
    const [task, mode] = $("task").value.split(" ");
    [spare, printed, $("stop").disabled] = [null, "", false];
    showOutput();
    editor.mark(0);
    $("scores").hidden = true;
    tellGame({});
    say("Starting Python…");
    try {
      await sandbox.call({ kind: "load", source: editor.code(), filename: "your code" });
      if (task === "score") return await score(sandbox);
      tellGame({ mode, players: task === "watch" ? "computer" : "human,computer", speed: speed() });
      say(task === "watch" ? "Your bot is playing." : "You are player 1, and your bot is player 2.");
      $("game").scrollIntoView({ block: "nearest" });
      if (task !== "watch") $("game").contentDocument.getElementById("canvas").focus();
      spare = newSandbox();
    } catch (error) {
      fail(sandbox, error);
    }
  }

  async function score(sandbox) {
    const rows = $("scores").tBodies[0];
    rows.replaceChildren();
    $("scores").hidden = false;
    for (const strength of ["", ...RIVALS]) {
      const name = strength ? strength[0].toUpperCase() + strength.slice(1) : "Your bot";
      const total = rivals.get(strength) ?? { pieces: 0, lines: 0, score: 0, sent: 0 };
      for (const [number, seed] of rivals.has(strength) ? [] : SEEDS.entries()) {
        progress = (placed) => say(`${name}: game ${number + 1} of ${SEEDS.length}, piece ${placed - (placed % 10)}`);
        const result = await sandbox.call({ kind: "trial", strength, seed, pieces: PIECES });
        for (const key in total) total[key] += Number(result?.[key]);
      }
      if (strength) rivals.set(strength, total);
      const means = [total.pieces, total.lines, total.score].map((sum) => Math.round(sum / SEEDS.length));
      const row = rows.insertRow();
      for (const value of [name, ...means, (total.sent / total.pieces).toFixed(2)]) {
        row.insertCell().textContent = value.toLocaleString("en");
      }
    }
    stop(`The mean of ${SEEDS.length} games of up to ${PIECES} pieces. Everyone gets the same pieces.`);
  }

  async function answer({ number, question }) {
    const sandbox = running;
    if (!sandbox || !(question.setup || sandbox.hasGame)) return; // It is from the run before.
    sandbox.hasGame = true;
    try {
      const place = await sandbox.call({ kind: "ask", question });
      if (sandbox === running) tellGame({ number, place: Number(place) });
    } catch (error) {
      fail(sandbox, error);
    }
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== $("game").contentWindow) return;
    if (data.type === "ready") gameIsUp();
    if (data.type === "lab") answer(data);
    if (data.type === "error") stop(`The game cannot start: ${data.message}.`, true);
    if (data.type === "gameover" && running) say(`The game is over: ${data.lines} lines, ${data.score} points.`);
  });

  /** What was typed is given up only by choice. */
  function load(text, name) {
    const isSafe = [saved, "", ...Object.values(manifest.examples)].includes(editor.code());
    if (!isSafe && !confirm("Replace your code? It has not been saved as a file.")) return;
    editor.replace(text);
    [saved, filename] = [editor.code(), name];
    say(`${name} is open. Press Run.`);
  }

  function open(file) {
    if (!file) return;
    if (file.size > MOST_BYTES) return say("That file is too large: the limit is 1 MB.", true);
    const reader = new FileReader();
    reader.onload = () => (reader.result.includes("\0") ? say("That file is not Python text.", true) : load(reader.result, file.name));
    reader.onerror = () => say("That file could not be read.", true);
    reader.readAsText(file);
  }

  function save() {
    const href = URL.createObjectURL(new Blob([(saved = editor.code())], { type: "text/x-python" }));
    Object.assign(document.createElement("a"), { href, download: filename.replace(/(\.py)?$/i, ".py") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  function showSpeed() {
    $("pace").hidden = !$("task").value.startsWith("watch");
    $("times").textContent = `${speed()}×`;
  }

  for (const name in manifest.examples) $("examples").add(new Option(`${name}.py`, name));
  $("examples").onchange = ({ target }) => (load(manifest.examples[target.value], `${target.value}.py`), (target.value = ""));
  $("open").onclick = () => $("file").click();
  $("file").onchange = ({ target }) => (open(target.files[0]), (target.value = ""));
  $("save").onclick = save;
  $("run").onclick = run;
  $("stop").onclick = () => stop();
  $("task").onchange = () => (showSpeed(), history.replaceState($("task").value, ""));
  if (history.state) $("task").value = history.state;
  $("speed").oninput = () => (showSpeed(), tellGame({ speed: speed() }));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => event.dataTransfer.files[0] && (event.preventDefault(), open(event.dataTransfer.files[0])), true);
  addEventListener("keydown", (event) => {
    const act = (event.ctrlKey || event.metaKey) && { Enter: run, s: save }[event.key];
    if (act) event.preventDefault(), act();
  });
  addEventListener("pageshow", showSpeed);

  $("game").src = "./"; // Only now, so that its first message is not missed.
  spare = newSandbox();
  // The game in the frame has set the offline worker up. It keeps the Lab only for those who come here.
  gameReady.then(() => navigator.serviceWorker?.ready).then((ready) => ready?.active.postMessage("lab"), () => {});
})();
