"""A game against a ghost: its stack in small, and how far ahead or behind the player is."""

from contextlib import suppress
from functools import partial

from game.engine.events import Event
from game.engine.rules import TICKS_PER_SECOND
from game.language import number, phrase, tr, tr_in
from game.match import challenge
from game.match.challenge import NEVER, Ghost
from game.match.match import Match
from game.match.replay.formats import Replay
from game.saving.challenges import enter_own
from game.screens import routes
from game.screens.play.activity import Activity, Command, Commands, Ending, Row, Topic
from game.screens.play.life import State
from game.view.board.miniature import miniature
from game.view.board.readout import Readout
from game.view.render.canvas import Sprite

_TICKS_A_FRAME = 120
# How a race has ended: lost, level or won.
_AGAINST_OWN = (
    phrase("Short of your own {result}"),
    phrase("Level with your own {result}"),
    phrase("You beat your own {result}"),
)
_AGAINST_NAMED = (
    phrase("Short of {name}'s {result}"),
    phrase("Level with {name}'s {result}"),
    phrase("You beat {name}'s {result}"),
)
_AGAINST_UNNAMED = (
    phrase("Short of their {result}"),
    phrase("Level with their {result}"),
    phrase("You beat their {result}"),
)


class Race(Activity):
    """Races a friend's replay or the player's own. A better game of one's own is the next ghost."""

    def __init__(self, replay: Replay) -> None:
        self._ghost = Ghost(replay)
        self._last_match: Match | None = None

    def begin(self) -> None:
        session, last = self.session, self._last_match
        is_a_new_try = session.request.own_ghost and session.life.state is State.UNTOUCHED
        if is_a_new_try and last and challenge.merit(last) > challenge.merit(self._whole_ghost()):
            session.life.stored.request = session.request._replace(ghost=last.replay())
        if (replay := session.request.ghost) and replay is not self._ghost.replay:
            self._ghost = Ghost(replay)
        self._last_match, session.shows_clock = session.match, True
        self._progress, self._progress_tick = session.match.progress()[1], session.game.tick

    def _read(self, ticks: int) -> None:
        with suppress(ValueError):  # The replay was checked when its challenge was opened.
            self._ghost.read(ticks)

    def _whole_ghost(self) -> Match:
        self._read(self._ghost.replay.ticks)
        return self._ghost.match

    def update(self, now_ms: float) -> bool:
        if is_reading := self._ghost.share_read < 1:
            self._read(_TICKS_A_FRAME)
        return is_reading

    def events(self, events: list[Event]) -> None:
        if (progress := self.session.match.progress()[1]) != self._progress:
            self._progress, self._progress_tick = progress, self.session.game.tick

    def end(self, ending: Ending) -> None:
        match = self.session.match
        if ending is not Ending.VOID and not self.session.request.own_ghost:
            enter_own(self.saves, match, self.session.life.stored.name)

    def remark(self, topic: Topic) -> str:
        if topic is not Topic.RESULT:
            return ""
        ghost, by = self._whole_ghost(), self._ghost.replay.by
        ours, theirs = challenge.merit(self.session.match), challenge.merit(ghost)
        against_a_friend = _AGAINST_NAMED if by else _AGAINST_UNNAMED
        lost, level, won = _AGAINST_OWN if self.session.request.own_ghost else against_a_friend
        words = won if ours > theirs else level if ours == theirs else lost
        return tr(words, name=by, result=challenge.result(ghost))

    def commands(self) -> Commands:
        if self.session.request.own_ghost or not self.session.phase.is_ended:
            return {}
        ranks = partial(self.ui.open, routes.Challenge(self._ghost.replay))
        return {"table": Command(tr_in("a list of results", "Table"), ranks, Row.FRIENDS)}

    def figures(self, readout: Readout) -> Readout:
        if self.session.phase.is_ended:
            self._whole_ghost()
        lead = self._ghost.lead_of(self.session.match, self._progress_tick)
        if self.session.match.ranking.by == "score":
            gap = self.session.match.ranking.spell_gap(abs(lead))
        elif lead > NEVER // 2:
            # Translators: the player has got further than the ghost ever did.
            gap = tr("past it")
        else:
            gap = tr("{seconds} s", seconds=number(abs(lead) / TICKS_PER_SECOND, 1))
        row = tr("Behind") if lead < 0 else tr("Ahead"), gap
        rows = *readout.rows[:2], row, *readout.rows[2:]
        return readout._replace(rows=rows, has_miniature=not self.session.game.rules.invisible)

    def overlay(self) -> list[Sprite]:
        session, game = self.session, self.session.game
        if game.rules.invisible:  # The ghost has the same pieces, so its stack would be a hint.
            return []
        name = "" if session.request.own_ghost else self._ghost.replay.by
        field, place = self._ghost.field_at(game.tick), session.stage.layout.main
        label = name or tr_in("a recorded rival", "GHOST")
        return miniature(field, game.rules.visible_rows, label, place, session.stage.skin)
