"""The part that makes a game the daily game, and the message that shares its result."""

from functools import partial
from itertools import pairwise

from game.host.base import Exchange
from game.language import number, sentences, tr, tr_count
from game.match import wording
from game.match.daily import request_for
from game.match.match import Match
from game.match.request import Daily
from game.modes.parts import week
from game.modes.parts.figures import clock
from game.screens import routes
from game.screens.play.activity import Activity, Command, Commands, Ending, Row, Topic
from game.screens.play.life import State
from game.screens.shared_links import with_directions
from game.store.dailies import Dailies, Finish
from game.text import dates
from game.view.board.readout import Readout
from game.view.menus.page import Item, Page

AHEAD_DAYS = 1  # A friend in an earlier time zone has tomorrow's game already.
_PARTS = 8
_BARS = "▁▂▃▄▅▆▇█"


def _is_a_race(day: int) -> bool:
    return request_for(day).ranking.by == "time"


def result_of(day: int, finish: Finish) -> str:
    """Return a day's result as a time or a score."""
    return clock(finish["result"]) if _is_a_race(day) else number(finish["result"])


def _finish_of(match: Match, on_time: bool) -> Finish:
    game, pace = match.game, match.pace()
    marks = [pace[(len(pace) - 1) * part // _PARTS] for part in range(_PARTS + 1)]
    gains = [max(0, after - before) for before, after in pairwise(marks)]
    return Finish(
        result=game.tick if match.ranking.by == "time" else game.players[0].score,
        lines=game.players[0].lines,
        pace="".join(str(7 * gain // max(1, *gains)) for gain in gains),
        on_time=on_time,
    )


def share(exchange: Exchange, dailies: Dailies, day: int, finish: Finish) -> None:
    """Copy or share three lines: the game, the result with its pace, and the link."""
    streak, bars = dailies.streak(dates.today()), "".join(_BARS[int(n)] for n in finish["pace"])
    if _is_a_race(day):
        result = tr("{time}, pace {bars}", time=result_of(day, finish), bars=bars)
    else:
        result = tr_count(
            "{count} point, pace {bars}", "{count} points, pace {bars}", finish["result"], bars=bars
        )
    flame = f" 🔥{streak}" if finish["on_time"] and streak > 1 else ""
    game = tr(week.kind_of(day).about)
    lines = [
        tr("TetraGlow Daily, {date}: {game}", date=dates.short(day), game=game),
        result + flame,
        with_directions(exchange.page, f"{exchange.page}?daily={dates.iso(day)}"),
    ]
    exchange.share("\n".join(lines), tr("Your result is copied. Paste it into a chat."))


class DailyGame(Activity):
    """Enters the day's first result in the calendar, and says whether this try counts."""

    def __init__(self, day: int) -> None:
        self._day = day
        self._has_begun = False

    @property
    def _days_ahead(self) -> int:
        """Counted from the day on which this try began, so that midnight does no harm."""
        daily = self.session.request.daily
        return self._day - daily.begun if daily else 0

    def begin(self) -> None:
        session, is_first = self.session, not self._has_begun
        self._has_begun = True
        if session.life.state is not State.UNTOUCHED:
            return
        session.life.stored.request = session.request._replace(
            daily=Daily(self._day, dates.today())
        )
        if is_first and session.opened_by and session.opened_by.from_outside:
            session.phase.open_menu(self._opening_page, self.ui.close)
        else:
            self.ui.say(self._about())

    def _about(self) -> str:
        standing = self._why_it_is_practice() or tr("Your first finish counts.")
        return tr("{game}. {sentence}", game=tr(week.kind_of(self._day).about), sentence=standing)

    def _opening_page(self) -> Page:
        items = [
            Item(tr("Start"), partial(self.session.do, "resume")),
            Item(tr("Main menu"), self.ui.replace),
        ]
        heading = tr("DAILY {date}", date=dates.short(self._day))
        return Page(heading, items, self._about(), style="banner")

    def _why_it_is_practice(self) -> str:
        if self._days_ahead > AHEAD_DAYS:
            return tr("That day has not come yet, so this is practice.")
        if self.saves.dailies.of(self._day):
            return tr("This is practice: your first finish stands.")
        return tr("A past day adds nothing to a streak.") if self._days_ahead < 0 else ""

    @property
    def _finish(self) -> Finish:
        return _finish_of(self.session.match, on_time=self._days_ahead >= 0)

    @property
    def _would_count(self) -> bool:
        """A game for score counts however it ends, and a race only at its goal."""
        is_open = self._days_ahead <= AHEAD_DAYS and not self.saves.dailies.of(self._day)
        return is_open and not wording.fell_short(self.session.match)

    def end(self, ending: Ending) -> None:
        if ending is not Ending.VOID and self._would_count:
            self.saves.dailies.finish(self._day, self._finish)
            if ending is Ending.GIVEN_UP:
                result = result_of(self._day, self._finish)
                told = tr("Your daily result is {result}.", result=result)
                self.ui.say(sentences(told, self.remark(Topic.RESULT)))

    def remark(self, topic: Topic) -> str:
        first = self.saves.dailies.of(self._day)
        if topic is Topic.PAUSE:
            return ""
        if topic is Topic.END_GAME and self._would_count:
            return tr("Your score so far will be your result for the day.")
        if topic is Topic.END_GAME:
            return tr("It will not count for the day.") if not first else ""
        if not first:
            if _is_a_race(self._day):
                return self._why_it_is_practice() or tr("Only a finish counts, so try again.")
            return self._why_it_is_practice() or tr("You pressed nothing, so try again.")
        if first != self._finish:
            result = result_of(self._day, first)
            return tr("Practice. Your first finish stands: {result}", result=result)
        streak = self.saves.dailies.streak(self._day - self._days_ahead) if first["on_time"] else 0
        if not streak:
            return tr("It is in your calendar.")
        return tr_count("Streak: {count} day", "Streak: {count} days", streak)

    def commands(self) -> Commands:
        calendar = partial(self.ui.open, routes.Calendar(self._day))
        commands = {"calendar": Command(tr("Calendar"), calendar, Row.EXIT)}
        if self.session.phase.is_ended and (first := self.saves.dailies.of(self._day)):
            send = partial(share, self.session.services.host.exchange, self.saves.dailies)
            row = Row.FIRST if first == self._finish else Row.FRIENDS
            commands["share"] = Command(tr("Share result"), partial(send, self._day, first), row)
        return commands

    def figures(self, readout: Readout) -> Readout:
        return readout._replace(title=tr("Daily {date}", date=dates.short(self._day)))
