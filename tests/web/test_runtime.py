"""Getting the runtime, against a mirror on loopback."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from tests.servers import static_server
from web import cache, runtime
from web.errors import BrokenRuntimeError, SetupError
from web.runtime import headers, recipe
from web.runtime.release import FILES, Pin, Release


@pytest.fixture
def mirror(tmp_path: Path) -> Path:
    (tmp_path / "mirror").mkdir()
    return tmp_path / "mirror"


@pytest.fixture
def release(mirror: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Release]:
    """The pinned release's file names, each file holding the name of its role."""
    with static_server(mirror) as url:
        monkeypatch.setenv("TETRAGLOW_MIRROR", url.rstrip("/"))
        pinned, pins = Release.pinned(), {}
        for role, pin in pinned.pins.items():
            (mirror / pin.name).write_text(role)
            pins[role] = Pin(pin.name, cache.sha256(mirror / pin.name))
        yield replace(pinned, pins=pins)


@pytest.fixture
def builds(monkeypatch: pytest.MonkeyPatch) -> list[Path]:
    """Replaces the source build, and records its runs."""
    folders: list[Path] = []

    def build(folder: Path) -> None:
        folders.append(folder)
        (folder / FILES["wasm"]).write_text("built")

    monkeypatch.setattr(runtime, "build", build)
    return folders


def test_a_download_is_cached(release: Release, mirror: Path, builds: list[Path]) -> None:
    folder = runtime.obtain(release)
    assert all((folder / name).read_text() == role for role, name in FILES.items())
    shutil.rmtree(mirror)
    assert runtime.obtain(release) == folder
    assert not builds


def test_a_damaged_cache_is_filled_again(release: Release, builds: list[Path]) -> None:
    (runtime.obtain(release) / FILES["wasm"]).write_text("rot")
    assert (runtime.obtain(release) / FILES["wasm"]).read_text() == "wasm"


def test_a_wrong_hash_is_refused_and_leaves_nothing(
    release: Release, mirror: Path, cache_folder: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("TETRAGLOW_RUNTIME", "download")
    (mirror / FILES["stdlib"]).write_text("something else")
    with pytest.raises(SetupError, match=r"python_stdlib\.zip has SHA-256"):
        runtime.obtain(release)
    assert not list(cache_folder.iterdir())


def test_a_failed_download_falls_back_on_building_once(
    release: Release, mirror: Path, builds: list[Path], capsys: pytest.CaptureFixture[str]
) -> None:
    (mirror / FILES["wasm"]).unlink()
    folder = runtime.obtain(release)
    assert (folder / FILES["wasm"]).read_text() == "built"
    assert "404" in capsys.readouterr().err

    assert runtime.obtain(release) == folder
    assert len(builds) == 1
    assert capsys.readouterr().err == ""


def test_when_both_routes_fail_the_downloads_cause_comes_first_with_a_way_on(
    release: Release, mirror: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (mirror / release.pins["pygame"].name).unlink()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match=r"(?s)404.*TETRAGLOW_MIRROR.*only on Debian") as failure:
        runtime.obtain(release)
    assert "TETRAGLOW_RUNTIME" not in str(failure.value)


def test_a_folder_serves_as_a_mirror(
    release: Release, mirror: Path, builds: list[Path], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("TETRAGLOW_MIRROR", str(mirror))
    folder = runtime.obtain(replace(Release.pinned(), pins=release.pins))
    assert (folder / FILES["wasm"]).read_text() == "wasm"


def test_a_broken_runtime_already_in_the_cache_gives_way_to_the_other(
    release: Release, builds: list[Path], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("TETRAGLOW_RUNTIME", "build")
    broken = runtime.obtain(release)
    monkeypatch.delenv("TETRAGLOW_RUNTIME")

    def check(folder: Path) -> None:
        if folder == broken:
            raise BrokenRuntimeError("planted")

    assert (runtime.obtain(release, check) / FILES["wasm"]).read_text() == "wasm"
    assert not broken.exists()


def test_the_build_route_ignores_a_download(
    release: Release, builds: list[Path], monkeypatch: pytest.MonkeyPatch
) -> None:
    runtime.obtain(release)
    monkeypatch.setenv("TETRAGLOW_RUNTIME", "build")
    assert (runtime.obtain(release) / FILES["wasm"]).read_text() == "built"


def test_an_unknown_route_lists_the_known_ones(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TETRAGLOW_RUNTIME", "biuld")
    with pytest.raises(SetupError, match="auto, download, build"):
        runtime.obtain()


def test_missing_programs_are_all_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TETRAGLOW_RUNTIME", "build")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match=r"(?s)micromamba: install.*npm: install"):
        runtime.obtain()


def test_both_routes_pin_the_same_pyodide(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("TETRAGLOW_MIRROR")
    assert f"/v{recipe.PYODIDE}/" in Release.pinned().base


def test_pyconfig_takes_the_targets_values() -> None:
    native = "#define SIZEOF_LONG 8\n#define HAVE_FORK 1\n/* #undef HAVE_X */\n#define OTHER 2\n"
    assert headers.retarget(native, {"SIZEOF_LONG": 4, "HAVE_FORK": 0, "HAVE_X": 1}) == (
        "#define SIZEOF_LONG 4\n/* #undef HAVE_FORK */\n#define HAVE_X 1\n#define OTHER 2\n"
    )
