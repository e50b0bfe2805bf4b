"""Opening a game on this machine: a new one, an unfinished one, or one taken over from a replay."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from game.host import late_code
from game.language import tr
from game.match.match import Match
from game.match.replay import formats
from game.match.request import Request
from game.modes import CATALOGUE
from game.saving.stored_game import StoredGame, daily_of
from game.screens import routes
from game.screens.loading import Preparation, prepared
from game.screens.play.activities.after_game import AfterGame
from game.screens.play.activities.leaving import Leaving
from game.screens.play.activities.pausing import Pausing
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activities.restart import Restart
from game.screens.play.activities.seat_changes import SeatChanges
from game.screens.play.addons import addons_for
from game.screens.play.clocks.real_time import RealTime
from game.screens.play.life import Life, State
from game.screens.play.phase import Phase
from game.screens.play.screen import PlayScreen
from game.screens.play.session import Session
from game.screens.play.storage import Autosave, last_result
from game.screens.screen import Screen
from game.screens.services import Services
from game.store.records import Record
from game.store.saves import Saves

if TYPE_CHECKING:
    from game.practice.history import Origin

_TICKS_A_FRAME = 1500  # A game is stored as its buttons, which are played again to continue it.


def _session_for(services: Services, request: Request, origin: "Origin | None" = None) -> Session:
    if CATALOGUE[request.mode].sandbox:
        late_code.require()
        from game.screens.practice.session import practice_session

        session = practice_session(services, request, origin)
    else:
        first = [Pausing(against_the_clock=True), SeatChanges(), Restart(), AfterGame()]
        activities = [*first, *addons_for(request), Preferences(), Leaving()]
        session = Session(services, RealTime(), Autosave(services), activities)
        session.has_music = "still" not in request.position
    session.link_look = request.view
    return session


def open_game(services: Services, route: routes.Play) -> Screen:
    """Start the game that was asked for. A daily game that has been begun goes on instead."""
    unfinished, daily = services.saves.unfinished, route.request.daily
    for name in unfinished.names() if daily else ():
        with suppress(ValueError):
            if (begun := daily_of(unfinished.get(name))) and daily and begun.day == daily.day:
                return continue_game(services, routes.Continue(name, otherwise=route))
    return _new_game(services, route)


def _new_game(services: Services, route: routes.Play) -> Screen:
    origin, was_sent = None, False
    if CATALOGUE[route.request.mode].sandbox:
        late_code.require()
        from game.screens.practice.session import first_position

        was_sent = bool(route.fumen or (route.from_outside and route.request.position))
        route, origin = first_position(route)
    session = _session_for(services, route.request, origin)
    session.opened_by = route
    life = session.new_life(route.request, link=route.link)
    life.stored.was_sent = was_sent
    session.begin(life, Phase.RUNNING if route.from_outside else Phase.COUNTDOWN)
    return PlayScreen(session, route)


def continue_game(services: Services, route: routes.Continue) -> Screen:
    """Go on with an unfinished game, paused, or show again the result that this tab showed last."""
    if route.otherwise and CATALOGUE[route.otherwise.request.mode].sandbox:
        late_code.require()
    if route.game in services.saves.unfinished.names() or last_result(services, route.game):
        return prepared(services, route, _restore(services, route))
    if route.otherwise:
        return open_game(services, route.otherwise)
    raise ValueError(tr("that game is over"))


def _restore(services: Services, route: routes.Continue) -> Preparation:
    unfinished = services.saves.unfinished
    result = None if route.game in unfinished.names() else last_result(services, route.game)
    try:
        entry = result or unfinished.take(route.game)
        replay = formats.read(entry.replay)
        if CATALOGUE[replay.setup.mode].sandbox:
            late_code.require()  # Only the first step of this work can be tried again.
        stored = StoredGame.from_entry(entry, replay, services.ui.devices.pads)
        yield from _play_to(stored.match, replay, replay.ticks)
        stored.match.confirm(replay)
    except ValueError as error:
        if route.otherwise:
            services.ui.say(
                tr("Your unfinished game cannot be opened: {cause}. It waits at home.", cause=error)
            )
            return _new_game(services, route.otherwise)
        from game.screens.menus.unfinished import BrokenGameScreen

        return BrokenGameScreen(services, route, str(error))
    if not result:
        stored.best_before = _best_other_than(stored, services.saves)
    if route.otherwise and (asked := route.otherwise.request).ghost:
        stored.request = stored.request._replace(ghost=asked.ghost, own_ghost=asked.own_ghost)
    session = _session_for(services, stored.request)
    life = Life(stored, session.storage, State.OVER if result else State.IN_PLAY)
    session.begin(life, Phase.COUNTDOWN if route.at_once else Phase.PAUSED)
    return PlayScreen(session, route)


def _best_other_than(game: StoredGame, saves: Saves) -> Record | None:
    """Return the best result that a continued game has to beat, which is never its own."""
    best = saves.records.best_or_furthest(game.category)
    if not best or best.get("replay") != game.name:
        return best
    if game.match.ranking.by != "score":
        return None
    # It took the record when it was set aside. The top ten still has the score that it displaced.
    own_ms, top = int(game.name.partition("-")[0]), saves.progress.of(game.category)["top"]
    score = next((merit for began_ms, merit in top if began_ms != own_ms), 0)
    return Record(by="score", score=score, ticks=0, lines=0, pieces=0) if score else None


def take_over(services: Services, route: routes.TakeOver) -> Screen:
    """Go on from a tick of a replay. The game is untouched until the player presses a button."""

    def work() -> Preparation:
        match = Match(route.replay.setup, route.request.computers)
        yield from _play_to(match, route.replay, route.tick)
        session = _session_for(services, route.request)
        life = session.new_life(route.request, match)
        life.stored.ranked = False
        life.stored.presses_before = life.stored.presses  # These are the replay's.
        session.begin(life, Phase.PAUSED)
        return PlayScreen(session, route)

    return prepared(services, route, work())


def _play_to(match: Match, replay: formats.Replay, tick: int) -> Iterator[float]:
    masks = replay.masks()
    for reached in range(_TICKS_A_FRAME, tick, _TICKS_A_FRAME):
        match.play_to(reached, masks)
        yield reached / tick
    match.play_to(tick, masks)
