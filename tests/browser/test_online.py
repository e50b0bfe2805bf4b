"""Real clients through the real relay."""

import asyncio
import os
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

import trustme

from game.app import App
from game.engine.buttons import HARD
from game.host.desktop.window import DesktopHost
from tests.browser import direct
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
            until(host, "s.room?.present === 1 && s.room.members.length")
            guest = open_page(url=state(host)["link"], **SMALL)
            until(host, "parseInt(s.room.members[1]?.about) >= 100")

            direct.start_versus(host, guest)
            guest.reload()
            until(guest, "s.online && !s.paused && p.pieces === 1 && s.players[1].pieces === 1")
            direct.guest_loses(host, guest)

            again = guest.context.new_page()
            guest.close(run_before_unload=True)
            until(host, "s.room.members[1].state === 'Page closed'")
            again.goto(url)
            until(again, "s.menu?.items[0].label === 'Back to your room'")
            click(again, "Back to your room")
            until(again, "s.menu?.headline === 'YOU LOSE'")
            assert [row["score"] for row in state(again)["room"]["members"]] == [[1, 1], [0, 0]]

            play_doubles_through_a_cut(host, again, proxy)
            for page in (host, again):
                page.close()


def play_doubles_through_a_cut(host, guest, proxy):
    click(host, "Scores and lobby", "Game", "Game", "Done", "Ready")
    until(guest, "s.menu.note.includes('Doubles')")
    click(guest, "Ready for more")
    for page in (host, guest):
        until(page, "s.mode === 'doubles' && s.tick > 0")
    press(guest, "ArrowRight")
    until(host, "s.online.rewound > 0")
    proxy.cut()
    for page in (host, guest):
        until(page, "s.paused && s.menu.note.includes('The game waits')")
    confirmed = state(guest)["online"]["confirmed"]
    proxy.mend()
    until(guest, f"!s.paused && s.online.confirmed > {confirmed + 30}")


async def join_and_drop_a_piece():
    host = DesktopHost()
    app = App(host)
    lobby = app.navigator.top
    async with asyncio.timeout(60):
        while not app.state().get("players", [{}])[0].get("pieces"):
            app.frame(*await host.frame(0))
            if lobby.room.in_round:
                app.navigator.top.session.seating.scripts[0] = lambda: HARD
            else:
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
        until(page, "s.room?.members.length === 1")
        click(page, "Ready")
        monkeypatch.setenv("TETRAGLOW_LINK", state(page)["link"])
        monkeypatch.setenv("TETRAGLOW_DATA", str(tmp_path))
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "none")
        desktop = pool.submit(asyncio.run, join_and_drop_a_piece())
        until(page, "s.menu?.headline === 'YOU WIN' && s.room.members[1].state === 'Left'")
        desktop.result()
        page.close()  # A page that outlives its relay logs its attempts to reconnect.


def test_a_static_site_uses_the_relay_it_was_built_with_whatever_a_link_says(open_page, tmp_path):
    with relay.running() as port, static_server(tmp_path) as url:
        assert (
            main(["build", "--out", str(tmp_path / "a"), "--relay", f"ws://127.0.0.1:{port}/"]) == 0
        )
        page = open_page(url=f"{url}a/#room={'x' * 22}&relay={url.replace('http', 'ws')}", **SMALL)
        until(page, "s.menu.note.startsWith('Nobody is in that room')")
        page.close()
