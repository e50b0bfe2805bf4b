"""These tests never see the user's cache or settings."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("TETRAGLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("TETRAGLOW_RUNTIME", raising=False)
    # Should a test download by mistake, it fails here and not on the internet.
    monkeypatch.setenv("TETRAGLOW_MIRROR", (tmp_path / "no-mirror").as_uri())
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_update_notifier", "false")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"
