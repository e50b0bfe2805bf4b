// The end of the worker's script, after Pyodide and boot/interpreter.js. It runs web/kit/session.py.
"use strict";

onmessage = async ({ data: { wasm, stdlib, lock, game, library } }) => {
  try {
    const pyodide = await startInterpreter({ module: await WebAssembly.compile(wasm), stdlib, lock });
    installFiles(pyodide.FS, "/tetraglow", game);
    installFiles(pyodide.FS, "/lab", library);
    const session = pyodide.runPython(`
import builtins, sys
def no_input(prompt=""):
    raise EOFError("there is no input() in the Lab")
builtins.input = no_input
sys.path += ["/tetraglow/assets", "/lab"]
from web.kit.session import Session
Session`)((text) => postMessage(text));
    onmessage = ({ data }) => session.take(data);
    postMessage('{"done": true}');
  } catch (error) {
    postMessage(JSON.stringify({ error: `Python could not start: ${error.message}` }));
  }
};
