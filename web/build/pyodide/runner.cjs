// Runs a Python script in Pyodide, with FOLDER as its current directory.
// Usage: node runner.cjs RUNTIME_FOLDER STDLIB_ZIP FOLDER SCRIPT_IN_FOLDER
"use strict";

const fs = require("node:fs");
const path = require("node:path");

async function main(runtime, stdlib, folder, script) {
  require(path.join(runtime, "pyodide.js"));
  const pyodide = await loadPyodide({
    indexURL: runtime,
    stdLibURL: stdlib,
    lockFileContents: JSON.parse(process.env.PYODIDE_LOCK),
    // Column numbers, which only underline a traceback's lines, are a large part of bytecode.
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYGAME_HIDE_SUPPORT_PROMPT: "1" },
  });
  pyodide.mountNodeFS("/job", folder);
  pyodide.FS.chdir("/job");
  pyodide.runPython(fs.readFileSync(path.join(folder, script), "utf8"));
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error.message ?? error);
  process.exit(1);
});
