"""Watching a replay: a seek bar, jumps, single ticks and speed."""

from functools import partial

from pygame import Rect

from game.engine.rules import TICKS_PER_SECOND
from game.host.signals import Input
from game.language import phrase, tr, tr_in
from game.match.replay.formats import Placing
from game.modes.parts.figures import clock
from game.screens import routes
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.clocks.playback import PlaybackClock
from game.screens.play.screen import PlayScreen
from game.screens.replays.transport import (
    COMMA_AND_PERIOD,
    SIDEWAYS,
    SPACE,
    UP_AND_DOWN,
    KeyHelp,
    Naming,
    Transport,
    replay_session,
)
from game.screens.services import Services
from game.view.board import dock
from game.view.board.layout import Extras
from game.view.board.readout import Readout
from game.view.render import paint
from game.view.render.canvas import Sprite

_JUMP_TICKS = 5 * TICKS_PER_SECOND


def open_viewer(services: Services, route: routes.Watch) -> PlayScreen:
    """Return the screen that plays a replay."""
    playback = PlaybackClock(route.replay)
    listed = [
        KeyHelp(phrase("Pause"), phrase("{keys} pause"), SPACE, ("X",)),
        KeyHelp(phrase("Seek"), phrase("{keys} seek"), SIDEWAYS, SIDEWAYS),
        KeyHelp(phrase("Speed"), phrase("{keys} speed"), UP_AND_DOWN, UP_AND_DOWN),
        KeyHelp(phrase("Step"), phrase("{keys} step"), COMMA_AND_PERIOD, ("LB", "RB")),
    ]
    if not playback.game.rules.has_partners:
        listed.append(KeyHelp(phrase("Review"), phrase("{keys} review"), ("C",), ("Y",)))
    naming = Naming(phrase("REPLAY"), phrase("Close replay"))
    transport = Transport(playback, naming, {"review": "KeyC Button3"}, listed)
    return PlayScreen(
        replay_session(services, transport, SeekBar(transport, route.own)), route, "replay"
    )


def _with_placing(readout: Readout, placing: Placing) -> Readout:
    """Add the well's place in its online round, since the other wells are not there to see."""
    label = tr_in("1st, 2nd and so on", "Place")
    if placing.is_draw:
        return readout._replace(rows=((label, tr_in("nobody wins", "DRAW")), *readout.rows))
    return readout._replace(rows=((label, f"{placing.place} / {placing.of}"), *readout.rows))


class SeekBar(Activity):
    """The bar under a replay, and the buttons beside it."""

    def __init__(self, transport: Transport, is_own: bool) -> None:
        self._transport, self._clock, self._is_own = transport, transport.clock, is_own

    def begin(self) -> None:
        self.session.focus = None  # Neither well is the watcher's own, so both are as large.

    def commands(self) -> Commands:
        playback, tick = self._clock, self._clock.place()
        spoken = partial(Command, spoken=True)
        commands = {
            "left": spoken(tr("Back 5 seconds"), partial(playback.seek, tick - _JUMP_TICKS)),
            "right": spoken(tr("On 5 seconds"), partial(playback.seek, tick + _JUMP_TICKS)),
            "step_back": spoken(tr("Step back"), partial(playback.pause_at, tick - 1)),
            "step": spoken(tr("Step"), partial(playback.pause_at, tick + 1)),
        }
        if not playback.game.rules.has_partners:
            review = partial(self.ui.open, routes.Review.of(playback.replay, self._is_own))
            commands["review"] = Command(tr("Review"), review, Row.SEARCH, spoken=True)
        return commands

    def room(self) -> Extras:
        return Extras(dock_rows=2)

    def buttons(self) -> dict[str, Rect]:
        layout, target = self.session.stage.layout, self.ui.viewport.target
        area, review = layout.dock, "" if self._clock.game.rules.has_partners else "review"
        if area.width < 4 * target:
            places = dock.grid(
                area.move_to(left=layout.panel.left), [[review], ["step_back", "step"]]
            )
            return places | dock.grid(area, [["seek"], ["speed", "choose"]])
        play = ["play"] if area.width >= 5 * target else []  # Otherwise the panel's Pause must do.
        places = dock.grid(area, [["seek"], ["step_back", *play, "step", "speed", "choose"]])
        if review:
            bar, width = places["seek"], target * 7 // 4
            bar.width -= width
            places[review] = Rect(bar.right, bar.top, width, bar.height)
        return places

    def input(self, signal: Input) -> bool:
        bar = self.buttons()["seek"]
        if (tick := self._transport.dragged_to(signal, bar, dock.seek_track(bar))) is not None:
            self._clock.seek(tick)
        return False

    def figures(self, readout: Readout) -> Readout:
        rows = (
            *readout.rows,
            (tr_in("how long a replay is", "Length"), clock(self._clock.replay.ticks)),
        )
        title = origin.game if (origin := self._clock.replay.origin) else readout.title
        readout = readout._replace(title=tr("{title} replay", title=title), rows=rows)
        placing = self._clock.replay.placing
        return _with_placing(readout, placing) if placing else readout

    def overlay(self) -> list[Sprite]:
        session, playback, places = self.session, self._clock, self.buttons()
        faces = {"step_back": "step back", "step": "step", "choose": "menu", "review": tr("Review")}
        faces |= {"play": "play" if session.phase.is_paused else "pause"}
        faces |= {"speed": self._transport.speed_label}
        share = playback.game.tick / max(1, playback.replay.ticks)
        sprites = dock.buttons(places, faces, [session.hover], session.stage.layout.unit)
        return sprites + paint.slider(dock.seek_track(places["seek"]), share)
