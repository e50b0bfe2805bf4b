"""The parts that name a round's players on screen, and end it when the room has its result."""

from game.engine.events import Event
from game.engine.state import WON
from game.language import listed, sentences, tr, tr_in
from game.match import wording
from game.modes.parts.figures import clock
from game.net.ledger import Contest
from game.net.line import Presence
from game.net.room import Room
from game.net.rounds.play import RoundPlay
from game.screens.online import words
from game.screens.online.round_clocks import SharedFieldClock, WellsClock
from game.screens.play.activity import Activity, Ending
from game.view.board.readout import Readout, WellTag
from game.view.menus.notice import notice
from game.view.render.canvas import Sprite

_LINGER_MS = 1500.0  # A player who is out sees their own well for this long, and then the others.
_PROGRESS_TICKS = 30  # How often a race's figures on the wells are brought up to date.
_LAST_TICKS_MS = 3000.0  # The host may have a shared field's result before this side does.


def _interruption(room: Room, play: RoundPlay) -> str:
    """Say why a round can come to no result here, if it cannot."""
    if play.round.stop:
        return tr(words.ROUND_STOPS[play.round.stop])
    if room.line.ended:
        return tr(words.STOPS[room.line.ended])
    return "" if room.play is play else tr("The round ended while you were not connected.")


class WellResults(Activity):
    """For a round with a well each. It turns a player who is out into a watcher."""

    def __init__(self, room: Room, clock: WellsClock) -> None:
        self._room, self._clock = room, clock
        self._play, self._wells = clock.play, clock.wells
        self._out_since_ms: float | None = None
        self._results: object = None
        self._tags: tuple[object, tuple[WellTag, ...]] = None, ()  # With what they were made for.

    def begin(self) -> None:
        if not self._play.is_in:
            self._out_since_ms = self.ui.now_ms - _LINGER_MS
        self._choose_the_view(self.ui.now_ms)

    def _choose_the_view(self, now_ms: float) -> None:
        session, is_duel = self.session, len(self._clock.seats) == 2
        is_watching = self._out_since_ms is not None and now_ms - self._out_since_ms >= _LINGER_MS
        self._wells.is_smooth = is_duel or is_watching
        if is_watching and session.focus is not None and not (is_duel and self._wells.own):
            session.focus, session.large_seats = None, ()
            self.ui.invalidate()

    def update(self, now_ms: float) -> bool:
        session, play = self.session, self._play
        if session.phase.is_ended:
            return False
        if play.round.results != self._results:
            self._results = play.round.results
            self.ui.invalidate()
        if play.round.places:
            self._announce(now_ms)
        elif why := _interruption(self._room, play):
            session.end(Ending.VOID)
            session.phase.end(tr("GAME STOPPED"), why)
        elif not play.is_in:
            if self._out_since_ms is None:
                self._out_since_ms = now_ms
                self._say_that_it_goes_on()
                self.ui.invalidate()
            session.end(Ending.FINISHED)
            self._choose_the_view(now_ms)
            return True
        return False

    def _say_that_it_goes_on(self) -> None:
        """A racer's own well looks as it does at the end of a solo game, but no banner comes."""
        round_ = self._play.round
        is_anybody_in = any(map(self._wells.is_in, range(len(round_.players))))
        if round_.contest is Contest.RACE and is_anybody_in:
            self.ui.say(tr("The race ends when everybody is done."))

    def _announce(self, now_ms: float) -> None:
        session, round_, seat = self.session, self._play.round, self._play.seat
        session.end(Ending.FINISHED)
        ending = Event(session.game.tick, session.game.winner or 0, "end", status=WON)
        session.show([ending], now_ms, is_heard=False)
        if self._clock.status == WON:  # Anybody else has heard their own well end.
            self.ui.speaker.notice([ending], now_ms)
        notes = [words.winners(round_)]
        placing = None if seat is None else round_.placing_of(seat)
        if not placing:
            headline = tr("ROUND {round}", round=round_.number)
        elif placing.is_draw:
            headline, notes = tr_in("nobody wins", "DRAW"), []
        elif placing.is_win:
            headline, notes = tr("YOU WIN"), notes if round_.places.count(1) > 1 else []
        elif placing.of == 2:
            headline = tr("YOU LOSE")
        else:
            headline = tr("PLACE {place} OF {places}", place=placing.place, places=placing.of)
        if round_.contest is Contest.RACE:
            if best := words.best_results(round_):
                notes = [tr("Best results: {results}.", results=listed([*best.values()]))]
            if seat is not None and seat not in best:
                notes.append(tr("Your result is {result}.", result=wording.result(session.match)))
        session.phase.end(note=sentences(*notes), headline=headline)

    def _note(self, seat: int) -> str:
        """Return what is written on a well: why it stands still, or how its race is going."""
        round_ = self._play.round
        presence = self._room.presence_of(round_.players[seat].id)
        is_missed = self._wells.is_in(seat) and not round_.is_over and self._room.line.is_open
        if is_missed and presence is not Presence.HERE:
            return tr(words.ABSENCES[presence])
        return wording.result(self._wells.match_of(seat)) if round_.contest is Contest.RACE else ""

    def _make_tags(self, target: int | None) -> tuple[WellTag, ...]:
        round_, game = self._play.round, self._clock.game
        places = [round_.places[it] for it in self._clock.seats] if round_.places else game.places
        return tuple(
            WellTag(
                round_.players[seat].name,
                self._note(seat),
                places[shown],
                round_.teams[seat] if game.rules.team_numbers else None,
                seat == target,
            )
            for shown, seat in enumerate(self._clock.seats)
        )

    def figures(self, readout: Readout) -> Readout:
        round_, game = self._play.round, self._clock.game
        target = self._wells.target if self._play.is_in and len(round_.players) > 2 else None
        progress = game.tick // _PROGRESS_TICKS if round_.contest is Contest.RACE else 0
        if (key := (self.ui.epoch, target, progress)) != self._tags[0]:
            self._tags = key, self._make_tags(target)
        tags = self._tags[1]
        if round_.contest is Contest.RACE and self.session.focus is None:
            readout = readout._replace(rows=((tr("Time"), clock(game.tick, 1)),), gauges=())
        spotlight = readout.spotlight if len(tags) > 2 else None  # It would be on both wells.
        return readout._replace(tags=tags, spotlight=spotlight)


class FieldResult(Activity):
    """For a round on a shared field."""

    def __init__(self, room: Room, play: RoundPlay) -> None:
        self._room, self._play = room, play
        self._over_since_ms: float | None = None

    def update(self, now_ms: float) -> bool:
        session = self.session
        if session.phase.is_ended:
            return False
        if self._play.round.places and self._over_since_ms is None:
            self._over_since_ms = now_ms
        why = _interruption(self._room, self._play)
        if self._over_since_ms is not None and now_ms - self._over_since_ms > _LAST_TICKS_MS:
            why = tr("The round ended while you were not connected.")
        if session.match.game.outcome:
            session.finish()
        elif why:
            session.phase.end(tr("GAME STOPPED"), why)
            session.finish()
        return False

    def figures(self, readout: Readout) -> Readout:
        seats = zip(readout.names, self._play.round.players, strict=True)
        return readout._replace(names=tuple((seat, player.name) for (seat, _), player in seats))

    def overlay(self) -> list[Sprite]:
        clock = self.session.clock
        is_waiting = isinstance(clock, SharedFieldClock) and clock.is_waiting
        return notice(tr("Waiting for the other player…"), self.ui.viewport) if is_waiting else []
