// Runs a Python script in Pyodide, with FOLDER as its current directory.
// Usage: node runner.cjs RUNTIME_FOLDER STDLIB_ZIP FOLDER SCRIPT_IN_FOLDER TIME_LIMIT_S
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

// Any other status is a fault of Node.js or of this computer. jobs.py knows this one too.
const SCRIPT_FAILED = 20;

async function main(runtime, stdlib, folder, script, seconds) {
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
  const source = fs.readFileSync(path.join(folder, script), "utf8");
  const job = () => pyodide.runPython(source);
  try {
    vm.runInNewContext("job()", { job }, { timeout: seconds * 1000 });
  } catch (error) {
    quit(error, SCRIPT_FAILED);
  }
}

function quit(error, status) {
  console.error(error.message ?? error);
  process.exit(status);
}

main(...process.argv.slice(2)).catch((error) => quit(error, 1));
