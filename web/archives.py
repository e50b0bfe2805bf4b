"""Zip files whose bytes depend only on their contents, so that their hashes are stable."""

import zipfile
from collections.abc import Mapping
from pathlib import Path


def read_zip(path: Path) -> dict[str, bytes]:
    """Every file in the archive, by name."""
    with zipfile.ZipFile(path) as archive:
        return {i.filename: archive.read(i) for i in archive.infolist() if not i.is_dir()}


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED, compresslevel=9)
