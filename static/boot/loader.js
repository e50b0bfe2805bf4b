// Finds the runtime, fetches it with the game, and hands over to the game's own browser host.
"use strict";

(() => {
  const MARKER = "assets/prepared.json";
  const GAME_FOLDER = "/tetraglow";
  const BOOT = `
import gc, os, sys
gc.disable()  # Imports make much to walk and little to free.
os.chdir("${GAME_FOLDER}/assets")
sys.path.insert(0, os.getcwd())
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

  /** Returns the runtime's manifest and the game's files, or a promise of them. */
  async function locate() {
    const built = JSON.parse(document.getElementById("manifest").textContent);
    if (built) return { manifest: built, game: downloads.archive(built.files.game) };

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

  async function fetchRuntime({ files, lock }) {
    const [module, stdlib, ...scripts] = await Promise.all([
      downloads.wasm(files.wasm),
      downloads.archive(files.stdlib),
      downloads.script(files.glue),
      downloads.script(files.api),
    ]);
    return { module, stdlib, scripts, lock };
  }

  async function load() {
    if (typeof WebAssembly !== "object") {
      throw new LoadError("This game needs WebAssembly, which is switched off in this browser.");
    }
    const { manifest, game } = await locate();
    const registering = manifest.offline && registerWorker();
    const optional = (file) => (file ? downloads.archive(file) : new Map());
    const runtime = fetchRuntime(manifest);
    const [pyodide, pygame, modules, fonts, qr] = await Promise.all([
      runtime.then(startInterpreter),
      downloads.archive(manifest.files.pygame),
      game,
      optional(manifest.files.fonts),
      optional(manifest.files.qr),
    ]);
    if (overlay.signal.aborted) return;

    const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
    installFiles(pyodide.FS, sitePackages, new Map([...pygame, ...qr]));
    installFiles(pyodide.FS, GAME_FOLDER, modules);
    installFiles(pyodide.FS, "/fonts", fonts);

    const canvas = document.getElementById("canvas");
    const host = createHost({ canvas, pyodide, onReady: overlay.finish, onError: overlay.fail });
    Object.assign(host, createWorker(await runtime, modules));
    overlay.attach(host);
    pyodide.registerJsModule("tetraglow_page", host);
    try {
      pyodide.runPython(BOOT);
    } catch (error) {
      // A Python error's message is its traceback; its stack is only WebAssembly addresses.
      throw error instanceof pyodide.ffi.PythonError ? error.message : error;
    }
    const files = downloads.release();
    keepForOffline(registering, files).catch(() => {});
  }

  /** Offline play is a bonus: a frame without storage, or plain HTTP, goes without it in silence. */
  async function registerWorker() {
    try {
      if (!navigator.serviceWorker) return false;
      // A browser refuses a worker that is not served as a script, and logs an error.
      const { headers } = await fetch("boot/loader.js", { cache: "force-cache" });
      if (!/script/.test(headers.get("Content-Type"))) return false;
      await navigator.serviceWorker.register("offline-worker.js");
      return true;
    } catch {
      return false;
    }
  }

  /** The worker is idle until the game has started, and then need fetch none of `files` again. */
  async function keepForOffline(registering, files) {
    if (!(await registering)) return;
    await window.tetraglow.ready;
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage(files, Array.from(files.values(), (bytes) => bytes.buffer));
  }

  if (!overlay.signal.aborted) load().catch(overlay.fail);
})();
