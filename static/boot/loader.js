// Finds the runtime, fetches it with the game, and hands over to the game's own browser host.
"use strict";

(() => {
  const MARKER = "assets/prepared.json";
  const GAME_FOLDER = "/tetraglow";
  // It must not touch the page, so that its result can be kept.
  const PREPARE = `
import gc, os, sys
gc.disable()  # Imports make much to walk and little to free.
sys.path.insert(0, "${GAME_FOLDER}/assets")
import game.app
game.app.prepare()
`;
  const BOOT = `
os.chdir("${GAME_FOLDER}/assets")
import game.host.browser
game.host.browser.boot()
gc.enable()
`;

  /**
   * pygbag's server does not say how long a file stays good, so the browser guesses, and may run a
   * script that has since been edited. Fetching the page's files afresh replaces its copies.
   */
  async function isStale() {
    const read = async (url, cache) => (await fetch(url, { cache })).text();
    const changed = async (url) => (await read(url, "force-cache")) !== (await read(url, "reload"));
    const urls = [location.href, ...overlay.ownScripts().map((script) => script.src)];
    let stale = false;
    // One at a time: that server queues only five connections.
    for (const url of urls) stale = (await changed(url).catch(() => false)) || stale;
    return stale;
  }

  /** Returns the runtime's manifest and the game's files if it took them to find it. */
  async function locate() {
    const built = JSON.parse(document.getElementById("manifest").textContent);
    if (built) return { manifest: built };

    // Bare pygbag served this page. Set-up, if it has run, left its manifest among the game's files.
    if (await isStale()) await new Promise(() => location.reload());
    const game = await downloads.archive({ name: document.body.dataset.archive });
    overlay.advice = " To prepare a local runtime, run “make build”, then start pygbag again.";
    if (game.has(MARKER)) {
      return { manifest: JSON.parse(new TextDecoder().decode(game.get(MARKER))), game };
    }
    const release = await downloads.json({ name: "release.json" });
    for (const file of Object.values(release.files)) file.base = release.base;
    return { manifest: release, game };
  }

  /** Python starts as soon as its own files are in, so the game's do not take the line from them. */
  function fetchAll({ files, lock }, game, isKept) {
    const optional = async (file) => (file ? downloads.archive(file) : new Map());
    const wasm = downloads.wasm(files.wasm);
    const parts = [wasm, downloads.archive(files.stdlib), downloads.script(files.glue), downloads.script(files.api)];
    const libraries = Promise.all([downloads.archive(files.pygame), optional(files.qr)]);
    const turn = isKept ? null : wasm;
    return {
      runtime: Promise.all(parts).then(([module, stdlib, ...scripts]) => ({ module, stdlib, scripts, lock })),
      packages: libraries.then((each) => new Map(each.flatMap((library) => [...library]))),
      modules: game ?? downloads.archive(files.game, turn),
      fonts: optional(files.fonts),
    };
  }

  function run(pyodide, source) {
    try {
      return pyodide.runPython(source);
    } catch (error) {
      // A Python error's message is its traceback; its stack is only WebAssembly addresses.
      throw error instanceof pyodide.ffi.PythonError ? error.message : error;
    }
  }

  /** Python with the game imported, and `store` if there is a new snapshot of it. */
  async function startPython(coming, snapshots) {
    const [kept, runtime, packages] = await Promise.all([snapshots?.read(), coming.runtime, coming.packages]);
    const restored = kept && (await snapshots.restore(runtime, packages, kept).catch(() => null));
    const pyodide =
      restored || (await (snapshots?.startAfresh(runtime, packages) ?? startInterpreter({ ...runtime, packages })));
    installFiles(pyodide.FS, GAME_FOLDER, await coming.modules);
    installFiles(pyodide.FS, "/fonts", await coming.fonts);
    window.tetraglow.startedFrom = restored ? "snapshot" : "nothing";
    if (restored) {
      // Whatever goes wrong from here, the next visit starts afresh.
      overlay.signal.addEventListener("abort", snapshots.discard);
      return { pyodide };
    }
    run(pyodide, PREPARE);
    return { pyodide, store: snapshots?.take(pyodide) };
  }

  async function load() {
    if (typeof WebAssembly !== "object") {
      throw new LoadError("This game needs WebAssembly, which is switched off in this browser.");
    }
    const { manifest, game } = await locate();
    const hasWorker = hasOfflineWorker();
    const registering = manifest.offline && registerWorker();
    const coming = fetchAll(manifest, game, !manifest.offline || hasWorker);
    coming.fonts.then((files) => window.earlyHome?.useFonts(files)).catch(() => {});
    const starting = Promise.resolve(manifest.offline && openSnapshots(manifest)).then((each) => startPython(coming, each));
    const [{ pyodide, store }] = await Promise.all([starting, ...Object.values(coming)]);
    if (overlay.signal.aborted) return;

    const canvas = document.getElementById("canvas");
    const host = createHost({ canvas, pyodide, onReady: overlay.finish, onError: overlay.fail });
    Object.assign(host, createWorker(await coming.runtime, await coming.modules));
    overlay.attach(host);
    pyodide.registerJsModule("tetraglow_page", host);
    run(pyodide, BOOT);
    keepForLater(registering, downloads.release(), store).catch(() => {});
  }

  function hasOfflineWorker() {
    try {
      return Boolean(navigator.serviceWorker?.controller);
    } catch {
      return false; // A sandboxed frame may not even ask.
    }
  }

  /**
   * Offline play is a bonus: a frame without storage, or plain HTTP, goes without it in silence.
   * Gives the host's headers if there is a worker.
   */
  async function registerWorker() {
    try {
      if (!navigator.serviceWorker) return false;
      // A browser refuses a worker that is not served as a script, and logs an error.
      const { headers } = await fetch("boot/loader.js", { cache: "force-cache" });
      if (!/script/.test(headers.get("Content-Type"))) return false;
      await navigator.serviceWorker.register("offline-worker.js");
      return headers;
    } catch {
      return false;
    }
  }

  /** The worker is idle until the game has started, and then need fetch none of `files` again. */
  async function keepForLater(registering, files, storeSnapshot) {
    await window.tetraglow.ready;
    // Not in the first frame's own task.
    await new Promise((resolve) => setTimeout(resolve));
    const headers = await registering;
    if (!headers) return;
    if (!headers.has("TetraGlow-Development")) storeSnapshot?.().catch(() => {});
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage(files, Array.from(files.values(), (bytes) => bytes.buffer));
  }

  if (!overlay.signal.aborted) load().catch(overlay.fail);
})();
