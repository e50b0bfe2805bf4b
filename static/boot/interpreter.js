// Starts Pyodide from files that the page has fetched itself.
"use strict";

/**
 * loadPyodide has no option for a compiled module, reports no progress, and answers a failed
 * download by waiting for ever. So for the length of the call, the two browser functions that it
 * would fetch and instantiate with are replaced by ones that hand it an empty library and the module.
 * `packages` are more files for site-packages. `options` are Pyodide's. The module and the files may
 * be promises, so that each step is taken as soon as what it needs has come.
 */
async function startInterpreter({ module, stdlib, lock, packages = new Map(), options }) {
  const indexURL = "https://preloaded.invalid/"; // Nothing is ever asked of it.
  const original = { fetch: self.fetch, instantiate: WebAssembly.instantiateStreaming };

  self.fetch = async (url, options) => {
    if (!String(url).startsWith(indexURL)) return original.fetch.call(self, url, options);
    return new Response(null);
  };
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide would only log a failure of either step, and go on.
      const orStop = (step) => (...given) => step(...given).catch((error) => new Promise(() => reject(error)));
      WebAssembly.instantiateStreaming = orStop(async (_, imports) => ({
        instance: await WebAssembly.instantiate(await module, imports),
        module: await module,
      }));
      // The library goes in as plain files: from a zip, Python would load each module twice.
      const fsInit = orStop(async (FS, { sitePackages }) => {
        installFiles(FS, parentOf(sitePackages), await stdlib);
        installFiles(FS, sitePackages, await packages);
      });
      const env = { PYGAME_HIDE_SUPPORT_PROMPT: "1", PYTHONDONTWRITEBYTECODE: "1" };
      loadPyodide({ indexURL, lockFileContents: lock, env, fsInit, ...options }).then(resolve, reject);
    });
  } finally {
    self.fetch = original.fetch;
    WebAssembly.instantiateStreaming = original.instantiate;
  }
}

/** Writes the result of `unzip` under a folder of Pyodide's file system. */
function installFiles(FS, folder, files) {
  const FILE = 0o100666;
  const folders = new Map();
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    const parent = parentOf(path);
    if (!folders.has(parent)) (FS.mkdirTree(parent), folders.set(parent, FS.lookupPath(parent).node));
    // What `writeFile` comes to, without walking the path three times for each of 450 files.
    const node = FS.filesystems.MEMFS.createNode(folders.get(parent), path.slice(parent.length + 1), FILE, 0);
    [node.contents, node.usedBytes] = [bytes, bytes.length];
  }
}

function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}
