"""Two real clients through the real relay."""

import asyncio
import os
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

import trustme

from game.app import App
from game.host.desktop.window import DesktopHost
from tests.browser.proxy import Proxy
from tests.browser.standalone import ROOT
from tests.browser.watching import click, press, state, until
from tests.servers import running, serving_program, static_server
from web import relay, serve
from web.cli import main

RELAY = [sys.executable, "-c", "from web.cli import main; main(['relay', '--port', '0'])"]
SMALL = {"viewport": {"width": 640, "height": 480}, "ignore_https_errors": True}


def certified():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    return context


def test_two_pages_play_over_wss_with_delay_lose_it_come_back_and_finish(open_page, bundle):
    with serving_program(RELAY, ROOT, os.environ, r"ws://127\.0\.0\.1:(\d+)") as relay_url:
        proxy = Proxy(int(relay_url.split(":")[2].strip("/")), one_way_s=0.025, tls=certified())
        server = serve.listen(bundle, 0)
        with proxy.running() as port, running(server) as url:
            server.network = {"relay": f"wss://127.0.0.1:{port}/"}
            host = open_page(url=url, **SMALL)
            click(host, "Online")
            until(host, "s.presence === 'empty'")
            click(host, "Game")
            link = state(host)["link"]
            guest = open_page(url=link, **SMALL)
            pages = (host, guest)
            until(host, "parseInt(s.seats[1].keys[1]?.[1]) >= 100")
            until(guest, "s.menu.items[1]?.value === 'Versus'")
            for page in pages:
                click(page, "Ready")
            for page in pages:
                until(page, "s.tick > 0")
                press(page, "ArrowLeft x Space")
            until(host, "p.pieces === 1 && s.players[1].pieces === 1 && s.online.rewound > 0")

            proxy.cut()
            for page in pages:
                until(page, "s.paused && s.menu.note.includes('The game waits')")
            proxy.mend()
            until(guest, "!s.paused")
            guest.reload()
            until(guest, "s.screen === 'play' && !s.paused && s.players[1].pieces === 1")

            while "headline" not in state(host).get("menu", {}) or state(host)["paused"]:
                press(guest, "Space")
            until(guest, "s.menu?.headline === 'YOU LOSE'")
            assert state(host)["menu"]["headline"] == "YOU WIN"
            assert state(host)["checksum"] == state(guest)["checksum"]

            third = open_page(url=link, **SMALL)
            until(third, "s.menu.note.includes('full')")

            again = guest.context.new_page()
            guest.close(run_before_unload=True)
            until(host, "s.online.presence === 'closed'")
            again.goto(link)
            until(again, "s.menu?.headline === 'YOU LOSE'")
            for page in (host, again, third):
                page.close()


async def join_and_drop_a_piece():
    host = DesktopHost()
    app = App(host)
    lobby = app.navigator.top
    async with asyncio.timeout(60):
        while not app.state().get("players", [{}])[0].get("pieces"):
            app.frame(*await host.frame(0))
            if not lobby.room.round:
                lobby.room.set_ready(True)
    lobby.leave()
    await host.frame(0)
    host.close()


def test_the_desktop_joins_a_page_by_its_link(open_page, bundle, monkeypatch, tmp_path):
    server = serve.listen(bundle, 0)
    with relay.running() as port, running(server) as url, ThreadPoolExecutor() as pool:
        server.network = {"relay": f"ws://127.0.0.1:{port}/"}
        page = open_page(url=url, **SMALL)
        click(page, "Online")
        until(page, "s.seats[0].who === 'You'")
        click(page, "Ready")
        monkeypatch.setenv("TETRAGLOW_LINK", state(page)["link"])
        monkeypatch.setenv("TETRAGLOW_DATA", str(tmp_path))
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "none")
        desktop = pool.submit(asyncio.run, join_and_drop_a_piece())
        until(page, "s.tick > 0")
        press(page, "x ArrowDown")
        until(page, "s.menu?.note === 'They have left the room.'")
        desktop.result()


def test_a_static_site_uses_the_relay_it_was_built_with_whatever_a_link_says(open_page, tmp_path):
    with relay.running() as port, static_server(tmp_path) as url:
        assert (
            main(["build", "--out", str(tmp_path / "a"), "--relay", f"ws://127.0.0.1:{port}/"]) == 0
        )
        page = open_page(url=f"{url}a/#room={'x' * 22}&relay={url.replace('http', 'ws')}", **SMALL)
        until(page, "s.menu.note.startsWith('That room does not exist')")
