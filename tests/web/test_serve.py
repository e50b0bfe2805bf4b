"""The development server."""

from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.servers import running
from web import serve


@pytest.mark.parametrize(
    ("name", "kind"), [("a.wasm", "application/wasm"), ("a.js", "text/javascript")]
)
def test_files_are_typed_and_never_stale(tmp_path: Path, name: str, kind: str) -> None:
    (tmp_path / name).write_text("first")
    with running(serve.listen(tmp_path, 0)) as url:
        with urlopen(url + name) as reply:
            headers = reply.headers
        assert headers.get_content_type() == kind
        assert headers["Cache-Control"] == "no-cache"

        (tmp_path / name).write_text("second")
        again = Request(url + name, headers={"If-Modified-Since": headers["Last-Modified"]})
        with urlopen(again) as reply:
            assert reply.read() == b"second"


def test_a_busy_usual_port_gives_way(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with serve.listen(tmp_path, 0) as first:
        monkeypatch.setattr(serve, "USUAL_PORT", first.server_port)
        with serve.listen(tmp_path) as second:
            assert second.server_port != first.server_port
            assert second.server_address[0] == "127.0.0.1"
