// Python's memory as it stands once the game is imported, kept on the device for the next visit.
"use strict";

/** Null where the browser has no storage for it. */
async function openSnapshots(manifest) {
  const home = new URL(".", document.baseURI).href;
  const cacheName = `tetraglow memory ${home}`; // offline-worker.js knows it too.
  let key;
  try {
    // Memory depends on every file of the site, and on what the browser can do.
    const about = new TextEncoder().encode(JSON.stringify([manifest, navigator.userAgent, navigator.languages]));
    key = `${home}memory/${new Uint32Array(await crypto.subtle.digest("SHA-256", about)).join("-")}`;
    await caches.has(cacheName);
  } catch {
    return null;
  }
  let layout = "";

  /**
   * Memory holds the addresses of pygame's code and data, but restoring it links nothing. So pygame
   * is linked before Python runs, both times, which puts it in the same place.
   */
  async function start(runtime, packages, options) {
    const create = _createPyodideModule;
    const extensions = [...packages.keys()].filter((name) => name.endsWith(".so"));
    _createPyodideModule = (module) => {
      module.onRuntimeInitialized = () => {
        for (const name of extensions) module.loadDynamicLibrary(`${module.API.sitePackages}/${name}`, { nodelete: true }, {});
        // The other objects that it expects Python to hold are the event loop's, which a site leaves out.
        const { getExpectedKeys } = module.API;
        module.API.getExpectedKeys = () => getExpectedKeys().slice(0, 3);
        layout = `${module.stringToNewUTF8("")} ${module.wasmTable.length}`;
      };
      return create(module);
    };
    try {
      return await startInterpreter({ ...runtime, packages, options });
    } finally {
      _createPyodideModule = create;
    }
  }

  const discard = () => caches.delete(cacheName);

  return {
    discard: () => discard().catch(() => {}),
    /** What was kept for this version of the game, if anything. */
    async read() {
      try {
        const response = await caches.match(key, { cacheName });
        const bytes = await response.arrayBuffer();
        return bytes.byteLength === Number(response.headers.get("Bytes")) ? { layout: response.headers.get("Layout"), bytes } : null;
      } catch {
        return null;
      }
    },
    async restore(runtime, packages, kept) {
      const pyodide = await start(runtime, packages, { _loadSnapshot: kept.bytes });
      if (layout !== kept.layout) throw new Error("pygame is not where the snapshot has it.");
      return pyodide;
    },
    startAfresh: (runtime, packages) => start(runtime, packages, { _makeSnapshot: true }),
    /** Copies the memory now. Storing it can wait, so that is the function that is returned. */
    take(pyodide) {
      try {
        const bytes = pyodide.makeMemorySnapshot();
        const headers = { Layout: layout, Bytes: bytes.length };
        return async () => {
          await discard();
          await (await caches.open(cacheName)).put(key, new Response(bytes, { headers }));
        };
      } catch {
        return null; // Memory is short, or the site was built without Node.js and has that loop.
      }
    },
  };
}
