"""A folder is replaced whole or not at all."""

import os
from pathlib import Path

import pytest

from web.staging import PREFIX, staged


@pytest.fixture
def target(tmp_path: Path) -> Path:
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "old").touch()
    return tmp_path / "site"


def names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_success_replaces_everything(target: Path) -> None:
    with staged(target) as folder:
        (folder / "new").touch()
        assert names(target) == ["old"]
    assert names(target.parent) == ["site", "site/new"]


def test_an_interruption_changes_nothing(target: Path) -> None:
    def interrupted() -> None:
        with staged(target) as folder:
            (folder / "new").touch()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert names(target.parent) == ["site", "site/old"]


def test_leftovers_of_a_killed_run_go_but_a_live_runs_stay(target: Path) -> None:
    killed, live = target.with_name(f"{PREFIX}killed"), target.with_name(f"{PREFIX}live")
    killed.mkdir()
    live.mkdir()
    os.utime(killed, (0, 0))
    with staged(target):
        assert live.exists()
        assert not killed.exists()
