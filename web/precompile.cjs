// Runs precompile.py in Pyodide, since bytecode must come from the Python that will load it.
// Usage: node precompile.cjs RUNTIME_FOLDER STDLIB_ZIP KIND [SOURCE_ZIP TARGET_ZIP]...
"use strict";

const fs = require("node:fs");
const path = require("node:path");

async function main(runtime, stdlib, kind, ...paths) {
  require(path.join(runtime, "pyodide.js"));
  const pyodide = await loadPyodide({
    indexURL: runtime,
    stdLibURL: stdlib,
    lockFileContents: JSON.parse(process.env.PYODIDE_LOCK),
    env: { PYTHONHASHSEED: "0" },
  });
  pyodide.runPython(fs.readFileSync(path.join(__dirname, "precompile.py"), "utf8"));
  const convert = pyodide.globals.get("convert");
  for (let i = 0; i < paths.length; i += 2) {
    pyodide.FS.writeFile("/source.zip", fs.readFileSync(paths[i]));
    const errors = JSON.parse(convert(kind, "/source.zip", "/target.zip"));
    if (errors.length) throw new Error(errors.join("\n"));
    fs.writeFileSync(paths[i + 1], pyodide.FS.readFile("/target.zip"));
  }
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error.message ?? error);
  process.exit(1);
});
