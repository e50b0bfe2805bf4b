// Starts Pyodide from files that the page has fetched itself.
"use strict";

/**
 * loadPyodide has no option for a compiled module, reports no progress, and answers a failed
 * download by waiting for ever. So for the length of the call, the two browser functions that it
 * would fetch and instantiate with are replaced by ones that hand it an empty library and the module.
 * `packages` are more files for site-packages. `options` are Pyodide's.
 */
async function startInterpreter({ module, stdlib, lock, packages = new Map(), options }) {
  const indexURL = "https://preloaded.invalid/"; // Nothing is ever asked of it.
  const original = { fetch: self.fetch, instantiate: WebAssembly.instantiateStreaming };

  self.fetch = async (url, options) => {
    if (!String(url).startsWith(indexURL)) return original.fetch.call(self, url, options);
    return new Response(null);
  };
  // The library goes in as plain files: from a zip, Python would load each module twice.
  function fsInit(FS, { sitePackages }) {
    installFiles(FS, parentOf(sitePackages), stdlib);
    installFiles(FS, sitePackages, packages);
  }
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiated = WebAssembly.instantiate(module, imports);
        instantiated.catch(reject);
        return instantiated.then((instance) => ({ instance, module }));
      };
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
  const paths = [...files.keys()].map((name) => `${folder}/${name}`);
  for (const parent of new Set(paths.map(parentOf))) FS.mkdirTree(parent);
  for (const [name, bytes] of files) FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
}

function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}
