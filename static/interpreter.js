// Starts Pyodide from files that the page has fetched itself.
"use strict";

/**
 * loadPyodide has no option for a compiled module, reports no progress, and answers a failed
 * download by waiting for ever. So for the length of the call, the two browser functions that it
 * would fetch and instantiate with are replaced by ones that hand it what is already here.
 */
async function startInterpreter({ module, stdlib, lock }) {
  const indexURL = new URL("preloaded/", location.href).href;
  const original = { fetch: window.fetch, instantiate: WebAssembly.instantiateStreaming };

  window.fetch = async (url, options) => {
    if (!String(url).startsWith(indexURL)) return original.fetch.call(window, url, options);
    return new Response(String(url).endsWith(".zip") ? stdlib : null);
  };
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiated = WebAssembly.instantiate(module, imports);
        instantiated.catch(reject);
        return instantiated.then((instance) => ({ instance, module }));
      };
      const env = { PYGAME_HIDE_SUPPORT_PROMPT: "1", PYTHONDONTWRITEBYTECODE: "1" };
      loadPyodide({ indexURL, lockFileContents: lock, env }).then(resolve, reject);
    });
  } finally {
    window.fetch = original.fetch;
    WebAssembly.instantiateStreaming = original.instantiate;
  }
}

/** Writes the result of `unzip` under a folder of Pyodide's file system. */
function installFiles(pyodide, folder, files) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes);
  }
}
