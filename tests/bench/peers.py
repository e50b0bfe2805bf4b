"""What the game is measured against, installed or put together in build/peers."""

import json
import shutil
import subprocess
import sys

from tests.browser.packages import npm_install
from tests.browser.standalone import ROOT
from web import runtime
from web.runtime.release import Release

FOLDER = ROOT / "build/peers"

REACT_APP = """
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import imported from "react-tetris";
const Tetris = imported.default ?? imported;
const view = ({ HeldPiece, Gameboard, PieceQueue, points, linesCleared, state, controller }) => {
    window.peer = { state, restart: controller.restart };
    const figures = h("p", null, `Points ${points}, lines ${linesCleared}`);
    return h("main", null, h(HeldPiece), h(Gameboard), h(PieceQueue), figures);
};
createRoot(document.getElementById("root")).render(h(Tetris, null, view));
"""
COLOURS = "".join(
    f".piece-{k} {{ background: hsl({n * 50} 80% 55%) }}" for n, k in enumerate("ijlostz")
)
REACT_PAGE = f"""<!doctype html><link rel="icon" href="data:,"><style>
main {{ display: flex; gap: 20px; align-items: start }} table {{ border-collapse: collapse }}
.game-block {{ padding: 0; width: 28px; height: 28px; border: 1px solid #ddd }}
.piece-preview {{ background: #eee }} {COLOURS}
</style><div id="root"></div><script src="app.js"></script>"""

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script src="pyodide.js"></script>
<script>
window.ready = (async () => {
    const archive = fetch("pygame.zip").then((reply) => reply.arrayBuffer());
    const pyodide = await loadPyodide({ lockFileContents: LOCK });
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(await archive, "zip", { extractDir });
    pyodide.runPython("import pygame");
})();
</script>"""


def react_tetris():
    folder = FOLDER / "react-tetris"
    if not (folder / "index.html").exists():
        packages = (
            "react-tetris@0.4.0",
            "react@18",
            "react-dom@18",
            "esbuild",
            "--legacy-peer-deps",
        )
        modules = npm_install(folder, *packages)
        (folder / "main.js").write_text(REACT_APP)
        options = ["--bundle", "--minify", '--define:process.env.NODE_ENV="production"']
        command = [
            modules / ".bin/esbuild",
            "main.js",
            *options,
            "--outfile=app.js",
            "--log-level=error",
        ]
        subprocess.run(command, cwd=folder, check=True)
        (folder / "index.html").write_text(REACT_PAGE)
    return folder


def stock_pyodide():
    """Pyodide's own loader and library, with pygame as source: a page that only imports it."""
    folder = FOLDER / "stock"
    shutil.copytree(runtime.obtain(), folder, dirs_exist_ok=True)
    (folder / "index.html").write_text(
        STOCK_PAGE.replace("LOCK", json.dumps(Release.pinned().lock))
    )
    return folder


def python_tetris():
    folder = FOLDER / "python"
    if not (folder / "tetris").exists():
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        subprocess.run([*command, "tetris==1.0.0a0"], check=True)
    sys.path.append(str(folder))
    return __import__("tetris")
