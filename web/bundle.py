"""Assemble the static site, with the manifest that tells the page what to fetch."""

import json
import shutil
from pathlib import Path
from typing import Any

from web import bytecode, cache, fonts, layout, pack, runtime
from web.errors import SetupError
from web.runtime.release import FILES, Release
from web.staging import scratch, staged

GAME_BYTECODE = "tetraglow-bytecode.zip"
MANIFEST_SLOT = '<script id="manifest" type="application/json">{}</script>'

Manifest = dict[str, Any]


def build(out: Path) -> Manifest:
    """Replace `out` with a self-contained site. Returns the manifest of its runtime alone."""
    out = out.resolve()
    _refuse_foreign(out)
    source = runtime.obtain()
    files = {role: source / name for role, name in FILES.items()} | {"fonts": fonts.archive()}
    if precompile := bytecode.available():
        compiled = bytecode.libraries(source)
        files |= {role: compiled / FILES[role] for role in ("stdlib", "pygame")}

    with staged(out) as site:
        pack.pack(site)
        shared = {"lock": Release.pinned().lock, "files": _add_runtime(site, files)}
        game = {"game": _describe(site, site / pack.APK)}
        if precompile:
            bytecode.compile_game(source, site / pack.APK, site / GAME_BYTECODE)
            game["bytecode"] = _describe(site, site / GAME_BYTECODE)
        _embed(site / "index.html", {**shared, "files": shared["files"] | game})
        shutil.copytree(layout.PACKAGE / "licenses", site / "licenses")
        shutil.copyfile(fonts.package_folder() / "LICENSE", site / "licenses" / "ChakraPetch.txt")
    return shared


def prepare_checkout(root: Path, site: Path, manifest: Manifest) -> None:
    """Let bare `pygbag .` in `root` use the runtime of `site`.

    pygbag's server sends any request for a missing file on to its CDN, so the page cannot probe
    for a runtime. It looks for a marker, which pygbag packs along with the game. The runtime goes
    into static/, from where pygbag restores it even after build/ has been deleted.
    """
    name = Path(manifest["files"]["wasm"]["name"]).parent.name
    with staged(root / "static" / name) as folder:
        shutil.copytree(site / name, folder, dirs_exist_ok=True)
    with scratch(root / "build") as work:
        (work / layout.MARKER).write_text(json.dumps(manifest))
        (work / layout.MARKER).replace(root / layout.MARKER)
    for folder in (root / "static").glob(f"{layout.RUNTIME_PREFIX}*"):
        if folder.name != name:
            shutil.rmtree(folder)


def _refuse_foreign(out: Path) -> None:
    """Building deletes what was there, and `--out .` is an easy mistake to make."""
    if not out.exists() or out == layout.ROOT / "build" / "web":
        return
    if not out.is_dir() or (any(out.iterdir()) and not _is_bundle(out)):
        raise SetupError(f"{out} exists and is not an earlier build. Remove it or choose another.")


def _is_bundle(folder: Path) -> bool:
    return any(folder.glob("*.apk")) and (folder / "release.json").is_file()


def _add_runtime(site: Path, files: dict[str, Path]) -> Manifest:
    """The folder is named after its contents, so a host may let browsers cache it for ever."""
    folder = site / f"{layout.RUNTIME_PREFIX}{cache.fingerprint(*files.values())}"
    folder.mkdir()
    return {
        role: _describe(site, shutil.copyfile(path, folder / path.name))
        for role, path in files.items()
    }


def _describe(site: Path, path: Path) -> Manifest:
    name = path.relative_to(site).as_posix()
    return {"name": name, "size": path.stat().st_size, "sha256": cache.sha256(path)}


def _embed(page: Path, manifest: Manifest) -> None:
    """In the page itself, the manifest lets every download start without a round trip."""
    html, empty = page.read_text(encoding="utf-8"), MANIFEST_SLOT.format("null")
    if empty not in html:
        raise SetupError(f"default.tmpl must contain {empty}")
    page.write_text(html.replace(empty, MANIFEST_SLOT.format(json.dumps(manifest))), "utf-8")
