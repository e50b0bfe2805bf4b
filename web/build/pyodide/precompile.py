"""Runs inside Pyodide: turn the Python files of a zip archive into bytecode."""

import importlib.util
import json
import marshal
import zipfile
from pathlib import Path

# Flags of PEP 552. A checked file is ignored unless it matches its source's hash.
UNCHECKED, CHECKED = 0b01, 0b11

# Pyodide builds its JavaScript bindings' signatures from its own docstrings.
KEEP_DOCSTRINGS = ("pyodide/", "_pyodide/")


def to_pyc(source: bytes, name: str, flags: int, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + flags.to_bytes(4, "little")
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def library_file(name: str, data: bytes) -> dict[str, bytes]:
    """A library's bytecode takes the place of its source, so that only one is downloaded."""
    if not name.endswith(".py"):
        return {name: data}
    optimize = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
    return {f"{name}c": to_pyc(data, name, UNCHECKED, optimize)}


def game_file(name: str, data: bytes) -> dict[str, bytes]:
    """The game's bytecode lies beside its source, so it can never be stale."""
    if not name.endswith(".py"):
        return {}
    return {importlib.util.cache_from_source(name): to_pyc(data, name, CHECKED, 0)}


def convert(kind: str, source: str, target: str) -> list[str]:
    """Write an uncompressed archive. Returns the syntax errors."""
    each = {"library": library_file, "game": game_file}[kind]
    errors = []
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for entry in old.infolist():
            try:
                for name, data in each(entry.filename, old.read(entry)).items():
                    new.writestr(name, data)
            except SyntaxError as error:
                errors.append(f"{error.filename}, line {error.lineno}: {error.msg}")
    return errors


if __name__ == "__main__":
    order = json.loads(Path("order.json").read_bytes())
    found = [error for job in order["targets"].items() for error in convert(order["kind"], *job)]
    Path("errors.json").write_text(json.dumps(found))
