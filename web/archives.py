"""Zip files whose bytes depend only on their contents, so that their hashes are stable."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO

# The only entry of a solid archive. static/boot/unzip.js knows the name too.
SOLID = "solid.zip"


def read_zip(source: Path | IO[bytes]) -> dict[str, bytes]:
    """Every file in the archive, solid or not, by name."""
    with zipfile.ZipFile(source) as archive:
        files = {i.filename: archive.read(i) for i in archive.infolist() if not i.is_dir()}
    return read_zip(io.BytesIO(files[SOLID])) if list(files) == [SOLID] else files


def write_zip(
    target: Path | IO[bytes], files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED
) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], method, compresslevel=9)


def write_solid_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """An uncompressed archive inside a compressed one.

    Files compressed together are smaller, and the browser inflates them in one go, which spares
    Python from doing it module by module. A .gz would do, but hosts meddle with those.
    """
    inner = io.BytesIO()
    write_zip(inner, files, zipfile.ZIP_STORED)
    write_zip(path, {SOLID: inner.getvalue()})
