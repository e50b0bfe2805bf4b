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

  /** The line carries what is needed first, so that each step is at work while the next one's files come. */
  function fetchAll({ files, lock }, game, isKept) {
    const after = (file) => (isKept ? null : downloads.nearlyIn(file));
    const library = async (file) => (file ? downloads.archive(file, after(files.wasm)) : new Map());
    const libraries = Promise.all([library(files.pygame), library(files.qr)]);
    return {
      lock,
      module: downloads.wasm(files.wasm),
      scripts: Promise.all([downloads.script(files.glue), downloads.script(files.api)]),
      stdlib: library(files.stdlib),
      packages: libraries.then((each) => new Map(each.flatMap((one) => [...one]))),
      modules: game ?? downloads.archive(files.game, after(files.stdlib)),
      fonts: files.fonts ? downloads.archive(files.fonts) : Promise.resolve(new Map()),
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

  /** Python with the game imported, and a `snapshot` of it if that is new. */
  async function startPython(coming, snapshots) {
    const [kept] = await Promise.all([snapshots?.read(), coming.scripts]);
    const restored = kept && (await snapshots.restore(coming, kept).catch(() => null));
    const pyodide = restored || (await (snapshots?.startAfresh ?? startInterpreter)(coming));
    installFiles(pyodide.FS, GAME_FOLDER, await coming.modules);
    installFiles(pyodide.FS, "/fonts", await coming.fonts);
    window.tetraglow.startedFrom = restored ? "snapshot" : "nothing";
    if (restored) {
      // Whatever goes wrong from here, the next visit starts afresh.
      overlay.signal.addEventListener("abort", snapshots.discard);
      return { pyodide };
    }
    run(pyodide, PREPARE);
    return { pyodide, snapshot: snapshots?.take(pyodide) };
  }

  async function load() {
    if (typeof WebAssembly !== "object") {
      throw new LoadError("This game needs WebAssembly, which is switched off in this browser.");
    }
    const { manifest, game } = await locate();
    const hasWorker = hasOfflineWorker();
    const registering = manifest.offline && registerOfflineWorker();
    const coming = fetchAll(manifest, game, !manifest.offline || hasWorker);
    coming.fonts.then((files) => window.earlyHome?.useFonts(files)).catch(() => {});
    const starting = Promise.resolve(manifest.offline && openSnapshots(manifest)).then((each) => startPython(coming, each));
    const arriving = Object.entries(coming).map(async ([name, part]) => [name, await part]);
    const [{ pyodide, snapshot }, ...parts] = await Promise.all([starting, ...arriving]);
    if (overlay.signal.aborted) return;

    const canvas = document.getElementById("canvas");
    const host = createHost({ canvas, pyodide, onReady: overlay.finish, onError: overlay.fail });
    Object.assign(host, createWorker(Object.fromEntries(parts)));
    overlay.attach(host);
    pyodide.registerJsModule("tetraglow_page", host);
    run(pyodide, BOOT);
    const files = downloads.release();
    keepForLater(registering, hasWorker ? new Map() : files, snapshot, host.outOfPlay).catch(() => {});
  }

  if (!overlay.signal.aborted) load().catch(overlay.fail);
})();
