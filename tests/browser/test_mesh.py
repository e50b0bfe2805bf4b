"""The mesh of browsers that meet at real MQTT brokers on loopback, without the game."""

import json
import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests import brokers
from tests.browser import direct
from tests.browser.conftest import ONLY_LOOPBACK_SERVERS, watch
from tests.browser.mesh import EVERYONE, GAME, SECRET, Member, all_linked, write_site
from tests.browser.standalone import NO_LOOKUPS, REACH_PYTHON, chromium_path
from tests.servers import static_server
from web import signalling
from web.build.pages.markup import manifest_of

# Keeps the page's sockets, connections, channels and MQTT posts, and counts its unanswered pings.
SPY = """(() => {
    Object.assign(window, { sockets: new Set(), peers: [], channels: [], posted: [], pings: 0 });
    const { send } = WebSocket.prototype, { createDataChannel } = RTCPeerConnection.prototype;
    WebSocket.prototype.send = function (packet) {
        if (!sockets.has(this)) this.addEventListener("message", ({ data }) => {
            if (new Uint8Array(data)[0] === 0xd0) pings--;
        });
        sockets.add(this);
        if (packet[0] === 0xc0) pings++;
        if (packet[0] >> 4 === 3) posted.push([...packet]);
        send.call(this, packet);
    };
    RTCPeerConnection.prototype.createDataChannel = function (...given) {
        peers.push(this);
        channels.push(createDataChannel.apply(this, given));
        return channels.at(-1);
    };
})()"""
FLOOD = """([to, count, size]) => {
    while (count--) network.transmit(to + "x".repeat(size), true);
}"""
SEATED = """(secret) => new Promise((resolve) => {
    const network = createNetwork((signal, text) => {
        if (signal === "SocketOpened") network.transmit('{"key": "a", "game": "any"}', false);
        else resolve(JSON.parse(text));
    });
    network.connect(`meet:${secret}`);
})"""
NO_ROUTES = """() => {
    const { prototype } = RTCPeerConnection;
    const { get } = Object.getOwnPropertyDescriptor(prototype, "localDescription");
    const cut = (sdp) => (window.hasRoutes ? sdp : sdp.replace(/^a=candidate.*\\r\\n/gm, ""));
    Object.defineProperty(prototype, "localDescription", {
        get() { return { sdp: cut(get.call(this).sdp) }; },
    });
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("mesh"))


@pytest.fixture(scope="module")
def chromium(browser):
    flags = [NO_LOOKUPS, *direct.ON_LOOPBACK]
    with browser.browser_type.launch(executable_path=chromium_path(), args=flags) as launched:
        yield launched


class Room:
    """Two brokers, a site that names them, and its visitors."""

    def __init__(self, stack, context, folder):
        self.context, self.problems = context, []
        self.script = (folder / "meet.js").read_text("utf-8")
        self.ports = [brokers.free_port(), brokers.free_port()]
        self.running = [stack.enter_context(ExitStack()) for _ in self.ports]
        urls = [self.start(n) for n in range(2)]
        setting = signalling.setting(urls, [])
        self.url = stack.enter_context(static_server(folder, signalling=setting))
        watch(context, {urlsplit(self.url).netloc}, self.problems)

    def start(self, n):
        return self.running[n].enter_context(brokers.broker(self.ports[n]))

    def stop(self, n):
        self.running[n].close()

    def visit(self, key, edit=None):
        """Open the page. `edit` is a text in meet.js, and what this visitor has in its place."""
        page = self.context.new_page()
        if edit:
            assert edit[0] in self.script
            page.route("**/meet.js?*", lambda route: route.fulfill(body=self.script.replace(*edit)))
        page.goto(self.url)
        return Member(page, key * 22)

    def gather(self, keys):
        members = [self.visit(key).join() for key in keys]
        all_linked(*members)
        return members

    def pass_time(self, members, seconds):
        """Run the pages' timers, and let the brokers answer each ping in time."""
        for _ in range(0, seconds, 4):
            self.context.clock.run_for(4000)
            for member in members:
                member.until("pings === 0")


@pytest.fixture
def room(chromium, folder):
    with ExitStack() as stack:
        context = stack.enter_context(chromium.new_context(permissions=direct.PERMISSIONS))
        for script in (SPY, ONLY_LOOPBACK_SERVERS, direct.ONLY_LOOPBACK):
            context.add_init_script(script)
        room = Room(stack, context, folder)
        yield room
        stopped = "WebSocket connection to 'ws://127.0.0.1:"
        assert not [problem for problem in room.problems if stopped not in problem]


def posts(member):
    return [bytes(packet) for packet in member.page.evaluate("posted")]


def test_four_meet_and_the_room_outlives_a_reload_and_its_maker(room):
    a, b, c, d = room.gather("abcd")
    assert a.page.evaluate("notices[0]") == {"you": a.id, "members": []}
    assert len({member.id for member in (a, b, c, d)}) == 4
    a.send(b.id, "only for b")
    for number in range(3):
        a.send(EVERYONE, f"número {number}")
    for member, first in ((b, ["only for b"]), (c, []), (d, [])):
        member.gets(a, "número 2")
        texts = [*first, "número 0", "número 1", "número 2"]
        assert member.page.evaluate("messages") == [a.id + text for text in texts]

    before = b.id
    b.page.reload()
    c.hears(left=before, why="closed")
    assert b.join().id == before
    all_linked(a, b, c, d)

    a.ask(leave=True)
    d.hears(left=a.id, why="left")
    late = room.visit("e").join()
    all_linked(b, c, d, late)
    late.ask(here=True)
    late.hears(here=True)


def test_nothing_is_loaded_or_contacted_until_the_player_chooses(room):
    member = room.visit("a")
    assert member.page.evaluate("network.publicServers()") == "127.0.0.1"
    loaded = "performance.getEntriesByType('resource').some((it) => /meet\\.js/.test(it.name))"
    assert member.page.evaluate(f"[{loaded}, sockets.size, peers.length]") == [False, 0, 0]

    member.page.route("**/meet.js?*", lambda route: route.fulfill(body=""), times=1)
    assert member.join().until("closes[0]") == 1006
    assert member.join().id
    assert member.page.evaluate(loaded)


def test_brokers_see_only_ciphertext_and_nothing_once_all_are_connected(room):
    room.context.clock.install()
    members = room.gather("abc")
    before = [posts(member) for member in members]
    everything = b"".join(packet for packets in before for packet in packets)
    assert len(everything) > 3000
    secrets = [SECRET, GAME, "127.0.0.1", "candidate", "session"]
    for secret in secrets + [text for member in members for text in (member.id, member.key)]:
        assert secret.encode() not in everything

    room.pass_time(members, 120)
    assert [posts(member) for member in members] == before
    assert [member.page.evaluate("sockets.size") for member in members] == [2, 2, 2]


def test_one_broker_is_enough_and_open_channels_need_none(room):
    room.stop(0)
    a, b = room.gather("ab")
    room.stop(1)
    assert room.visit("c").join().until("closes[0]") == 1006
    a.send(b.id, "still here")
    b.gets(a, "still here")

    room.start(0)
    for member in (a, b):
        member.page.evaluate("dispatchEvent(new Event('online'))")
    all_linked(a, b, room.visit("d").join())
    assert a.page.evaluate("[closes, notices.filter((notice) => notice.left)]") == [[], []]


def test_a_lost_channel_is_mended(room):
    a, b = room.gather("ab")
    a.page.evaluate("for (const channel of channels) channel.close()")
    b.hears(left=a.id, why="dropped")
    a.hears(left=b.id, why="dropped")
    all_linked(a, b)
    b.send(a.id, "again")
    a.gets(b, "again")


def test_a_newer_tab_takes_over_and_another_version_is_refused(room):
    a, b = room.gather("ab")
    newer = room.visit("b").join()
    assert b.until("closes[0]") == 4009
    all_linked(a, newer)
    newer.send(a.id, "the newer")
    a.gets(b, "the newer")

    other = room.visit("c").join(game="rules 1")
    for member in (a, newer, other):
        member.hears(refused=4003)
    assert other.page.evaluate("peers.length") == 0


def test_nobody_can_pose_as_another_member(room):
    (a,) = room.gather("a")
    forger = room.visit("a", edit=("signedPart(body),privateKey", "signedPart(body),roomKey"))
    assert forger.join().id == a.id
    forger.until("posted.length >= 2")
    forger.page.evaluate("network.disconnect()")
    all_linked(a, room.visit("b").join())
    assert a.page.evaluate("closes") == []


def test_a_full_room_refuses_a_newcomer_but_not_a_member_who_reloads(room):
    two_places = ("MOST_LINKS=15", "MOST_LINKS=1")
    a, b, c = (room.visit(key, edit=two_places) for key in "abc")
    all_linked(a.join(), b.join())
    assert c.join().until("closes[0]") == 4002
    b.page.reload()
    all_linked(a, b.join())


def test_a_flooder_loses_only_their_own_place(room):
    a, b, flooder = room.gather("abc")
    for count, size in ((20_000, 1), (100, 60_000), (1, 65_537)):
        flooder.page.evaluate(FLOOD, [a.id, count, size])
        a.until("notices.at(-1).left")
        assert a.page.evaluate("notices.at(-1)") == {"left": flooder.id, "why": "fault"}
        assert a.page.evaluate("linked()") == [b.id]
        flooder.page.reload()
        all_linked(a, b, flooder.join())
    b.send(a.id, "x" * 65_536)
    a.gets(b, "x" * 65_536)


def test_what_piled_up_while_a_phone_was_locked_is_no_flood(room):
    room.context.clock.install()
    a, b = room.gather("ab")
    room.context.clock.fast_forward(600_000)
    b.page.evaluate(FLOOD, [a.id, 6000, 1])
    a.until("messages.length === 6000")


def test_junk_on_the_topic_is_ignored(room):
    (a,) = room.gather("a")
    a.until("posted.length === 2")
    hello = posts(a)[0]
    topic = hello[3 : 3 + 2 + 32]
    tampered = hello[:-1] + bytes([hello[-1] ^ 1])
    packets = [tampered, hello]
    for size in (0, 5, 200, 9000, 100_000):
        length = len(topic) + size
        varint = [length & 127 | 128, length >> 7 & 127 | 128, length >> 14]
        while not varint[-1]:
            varint = [*varint[:-2], varint[-2] & 127]
        packets.append(bytes([0x30, *varint]) + topic + os.urandom(size))
    a.page.evaluate(
        """(packets) => {
            for (const socket of sockets) for (const bytes of JSON.parse(packets)) {
                socket.send(new Uint8Array(bytes));
            }
        }""",
        json.dumps([list(packet) for packet in packets]),
    )
    b = room.visit("b").join()
    all_linked(a, b)
    assert a.page.evaluate("[notices.length, sockets.size]") == [2, 2]


def test_with_no_route_both_are_told_and_keep_trying(room):
    room.context.clock.install()
    members = [room.visit(key) for key in "ab"]
    for member in members:
        member.page.evaluate(NO_ROUTES)
        member.join()
    a, b = members
    for member in members:
        member.until("peers.at(-1)?.remoteDescription")
    room.pass_time(members, 16)
    a.hears(unreachable=b.id)
    b.hears(unreachable=a.id)

    for member in members:
        member.page.evaluate("window.hasRoutes = true")
    room.pass_time(members, 32)
    all_linked(a, b)


def test_a_built_site_has_the_mesh_but_does_not_keep_it_for_offline_use(bundle, open_page):
    assert "meet.js" not in manifest_of((bundle / "index.html").read_text("utf-8"))["offline"]
    with brokers.meeting_site(bundle, count=1) as url:
        page = open_page(url=url, init_script=REACH_PYTHON)
        network = "__import__('game.host.browser').host.browser._PageNetwork()"
        assert page.evaluate(f'python("str({network}.public_servers())")') == "['127.0.0.1']"
        assert page.evaluate("window.attachMeeting") is None
        assert len(page.evaluate(SEATED, SECRET)["you"]) == 12
        page.close()  # A page that outlives its broker logs its attempts to reconnect.
