"""What the viewer and the review share: their keys, play and pause, and the More menu."""

from collections.abc import Mapping
from functools import partial
from math import log
from typing import NamedTuple

from pygame import Rect

from game.bot import STRENGTHS
from game.host.signals import KEYBOARD, TOUCH, Down, Hidden, Input, Pointer, Signal
from game.language import phrase, phrase_in, short_number, tr, tr_in
from game.match.request import Request
from game.match.seats import ANY, NETWORK, computer, computer_tagged
from game.match.setup import position_of
from game.modes import CATALOGUE, SANDBOX, rules_for
from game.screens import routes
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.banner_pages import menu_items
from game.screens.play.clocks.playback import PlaybackClock
from game.screens.play.session import Session
from game.screens.play.storage import KeepNothing
from game.screens.replays.sharing import copy_link, save_file
from game.screens.services import Services
from game.view.board.readout import Readout
from game.view.menus.page import Page

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SIDEWAYS = phrase_in("a key", "Left"), phrase_in("a key", "Right")
UP_AND_DOWN = phrase_in("a key", "Up"), phrase_in("a key", "Down")
COMMA_AND_PERIOD = phrase_in("a key", "Comma"), phrase_in("a key", "Period")
SPACE = (phrase_in("a key", "Space"),)
_KEYS = {  # The menus' own keys also run the commands that are named after their moves.
    "pause": "Space KeyP Button2 Button9",
    "restart": "KeyR Home",
    "step_back": "Comma Button4",
    "step": "Period Button5",
    "view": "KeyV",
    "mute": "KeyM",
}


class KeyHelp(NamedTuple):
    """One row of the list of controls, as `phrase`s."""

    does: str
    in_a_line: str  # The same, for the single line that a narrow window has in place of the list.
    keys: tuple[str, ...]
    buttons: tuple[str, ...]  # On a gamepad.


class Naming(NamedTuple):
    """What a screen with a transport is called, as `phrase`s."""

    heading: str
    close: str


def replay_session(services: Services, transport: "Transport", activity: Activity) -> Session:
    """Begin a session that plays a replay, with one more activity beside its transport."""
    activities = [activity, transport, Preferences(listed=())]
    session = Session(services, transport.clock, KeepNothing(), activities, (), is_game=False)
    replay = transport.clock.replay
    request = Request.of(replay.setup)._replace(sources=(NETWORK,) * max(2, len(replay.tapes)))
    session.begin(session.new_life(request, transport.clock.playback.match))
    return session


class Transport(Activity):
    """Works a playback clock."""

    def __init__(
        self, clock: PlaybackClock, naming: Naming, keys: Mapping[str, str], listed: list[KeyHelp]
    ) -> None:
        self.clock, self._replay, self._naming = clock, clock.replay, naming
        self._actions = {
            code: name for name, it in {**_KEYS, **keys}.items() for code in it.split()
        }
        self._listed = [
            *listed,
            KeyHelp(phrase("More"), phrase("{keys} more"), (phrase_in("a key", "Enter"),), ("A",)),
            KeyHelp(phrase("Back"), phrase("{keys} back"), (phrase_in("a key", "Esc"),), ("B",)),
        ]

    def input(self, signal: Input) -> bool:
        if not isinstance(signal, Down) or self.session.phase.banner:
            return False
        move = self.ui.devices.move_for(signal.device, signal.code)
        self.session.do(self._actions.get(signal.code, move))
        return True

    def dragged_to(self, signal: Input, bar: Rect, track: Rect) -> int | None:
        """Follow a pointer that pressed the bar, and return the tick that it is at."""
        if not isinstance(signal, Pointer) or self.session.phase.banner:
            return None
        if signal.phase != "move":
            self.clock.is_dragged = signal.phase == "press" and bar.collidepoint(signal.spot)
        share = (signal.x - track.left) / track.width
        return round(share * self._replay.ticks) if self.clock.is_dragged else None

    def notice(self, signal: Signal) -> None:
        if isinstance(signal, Hidden) and self.session.phase.is_running:
            self.session.phase.freeze()

    def update(self, now_ms: float) -> bool:
        try:
            return self.clock.read_ahead()
        except ValueError as error:
            self.ui.close()
            self.ui.say(tr("That replay is damaged: {cause}.", cause=error))
            return True

    def _toggle(self) -> None:
        if self.session.phase.is_running:
            return self.session.phase.freeze()
        if self.clock.game.tick == self._replay.ticks:
            self.clock.seek(0)
        return self.session.phase.run()

    @property
    def speed_label(self) -> str:
        """The speed as its button shows it."""
        return f"{short_number(self.clock.speed)}×"

    def _set_speed(self, place: int) -> None:
        self.clock.speed = SPEEDS[place]

    def _more(self) -> Page:
        items = menu_items(self.session.commands().values())
        note = tr("A game that you take over sets no record.")
        if origin := self._replay.origin:
            note = tr("This game was played in {game}, and sets no record here.", game=origin.game)
        return Page(tr(self._naming.heading), items, note, style="banner")

    def _take_over(self) -> None:
        """The player takes the first seat that a person had and that is still in, or else any."""
        setup, game = self._replay.setup, self.clock.game
        tags, seats = dict(enumerate(self._replay.computers)), range(max(2, len(game.players)))
        own = min(filter(game.is_in, range(len(game.players))), key=lambda n: bool(tags.get(n)))
        named = (computer_tagged(tags.get(seat), STRENGTHS) for seat in seats if seat != own)
        rival = next(filter(None, named), None) or computer(self._strength_by_pace())
        sources = tuple(ANY if seat == own else rival for seat in seats)
        request = Request(setup.mode, setup.options, setup.position, sources=sources)
        self.ui.play(routes.TakeOver(self._replay, game.tick, request))

    def _strength_by_pace(self) -> str:
        """Return the strength nearest in pace to a seat that a person had."""
        game = self.session.match.game
        pace = max(1, game.tick) / max(1, game.players[-1].pieces)
        return min(STRENGTHS, key=lambda name: abs(log(STRENGTHS[name] / pace)))

    def _practise(self) -> None:
        if (seat := self.session.focus) is None:
            seat = routes.Review.of(self._replay).seat
        self.ui.play(routes.Play(Request(SANDBOX, position=position_of(self.clock.game, seat))))

    def commands(self) -> Commands:
        phase, game, place = self.session.phase, self.clock.game, SPEEDS.index(self.clock.speed)
        exchange, replay, faster = self.session.services.host.exchange, self._replay, place + 1
        toggle = tr("Pause") if phase.is_running else tr_in("a replay", "Play")
        speed = tr("{label}: {value}", label=tr("Speed"), value=self.speed_label)
        commands = {
            "pause": Command(toggle, self._toggle, spoken=True),
            "play": Command(tr("Keep watching"), self._toggle, Row.EXIT),
            "restart": Command(tr("Restart"), partial(self.clock.seek, 0)),
            "up": Command(tr("Faster"), partial(self._set_speed, min(faster, len(SPEEDS) - 1))),
            "down": Command(tr("Slower"), partial(self._set_speed, max(0, place - 1))),
            "speed": Command(speed, partial(self._set_speed, faster % len(SPEEDS)), spoken=True),
            "save": Command(tr("Save file"), partial(save_file, exchange, replay), Row.RESULTS),
            "copy": Command(tr("Copy link"), partial(copy_link, exchange, replay), Row.RESULTS),
            "choose": Command(
                tr("More"), partial(phase.open_menu, self._more, phase.freeze), spoken=True
            ),
            "back": Command(tr(self._naming.close), self.ui.close, Row.EXIT, spoken=True),
        }
        if not (game.outcome or game.rules.has_distant_rivals):
            commands["take_over"] = Command(tr("Play on from here"), self._take_over, Row.TOOLS)
        rules, usual = game.rules, rules_for(SANDBOX)
        if not game.outcome and (rules.width, rules.kinds) == (usual.width, usual.kinds):
            label = tr("Open in {mode}", mode=tr(CATALOGUE[SANDBOX].title))
            commands["practise"] = Command(label, self._practise, Row.SEARCH)
        if replay.origin:  # Another game's replay has no buttons to send or to play on from.
            for name in ("save", "copy", "take_over"):
                commands.pop(name, None)
        return commands

    def figures(self, readout: Readout) -> Readout:
        in_use, tags = self.ui.devices.in_use, dict(enumerate(self._replay.computers))
        people = dict(enumerate(self._replay.origin.names if self._replay.origin else ()))
        names = tuple(
            (number, tr("Computer") if tags.get(seat) else people.get(seat, ""))
            for seat, (number, _) in enumerate(readout.names)
        )
        if not self.session.settings["hints"]:
            return readout._replace(names=names)
        if in_use == TOUCH:
            return readout._replace(names=names, hint=tr("Drag the bar to seek"), keys=())
        rows, phrases = [], []
        for each in self._listed:
            keys = [tr(key) for key in (each.keys if in_use == KEYBOARD else each.buttons)]
            rows.append((tr(each.does), ", ".join(keys)))
            phrases.append(tr(each.in_a_line, keys="/".join(keys)))
        return readout._replace(names=names, hint=" • ".join(phrases), keys=tuple(rows))
