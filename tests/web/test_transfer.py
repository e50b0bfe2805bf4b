"""A download that fails names its cause and a way on. Every server here is on loopback."""

import gzip
import ssl
import subprocess
from functools import partial

import pytest

from tests.servers import PlainHandler, running, static_server
from web.errors import SetupError
from web.runtime.transfer import fetch
from web.serve import HOST, Server

BODY = b"the file" * 100


def get(url):
    return fetch(url, lambda done, total: None)


def answering(body, status=200, **headers):
    class Handler(PlainHandler):
        def do_GET(self):  # noqa: N802 (http.server names it)
            self.send_response(status)
            for name, value in {"Content_Length": len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)

    return Handler


def test_gzip_that_was_not_asked_for_is_undone(tmp_path):
    with static_server(tmp_path, answering(gzip.compress(BODY), Content_Encoding="gzip")) as url:
        assert get(url) == BODY


@pytest.mark.parametrize(
    ("handler", "words"),
    [
        (answering(BODY, Content_Length=9000), "only 800 of 9000 bytes"),
        (answering(gzip.compress(BODY)[:-9], Content_Encoding="gzip"), "ended before"),
        (answering(b"", 404), "(?s)404.*not to be had at that address"),
    ],
)
def test_a_bad_answer_is_named(tmp_path, handler, words):
    with static_server(tmp_path, handler) as url, pytest.raises(SetupError, match=words):
        get(url)


def test_an_untrusted_certificate_is_named_and_the_advice_works(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:{HOST}"
    command = ["openssl", *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = Server((HOST, 0), partial(answering(BODY), directory=str(tmp_path)))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with running(server) as url:
        secure = url.replace("http:", "https:")
        with pytest.raises(SetupError, match=r"does not trust.*SSL_CERT_FILE"):
            get(secure)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert get(secure) == BODY


def test_a_proxy_is_named_without_its_password(tmp_path, monkeypatch):
    with static_server(tmp_path) as url, static_server(tmp_path, answering(b"", 407)) as proxy:
        monkeypatch.setenv("http_proxy", proxy.replace("//", "//me:secret@"))
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(SetupError, match=r"(?s)407.*correct http_proxy") as failure:
            get(url)
    assert f"the proxy {proxy.removeprefix('http://')}" in str(failure.value)
    assert "secret" not in str(failure.value)
