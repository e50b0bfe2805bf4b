"""An online round. The picture runs ahead on a guess; results come only from confirmed ticks."""

from functools import partial
from math import ceil

from game.engine.buttons import SHIFTS
from game.engine.game import Game
from game.host.signals import Blurred, Hidden, Signal
from game.match.request import Request
from game.match.seats import ANY, NETWORK
from game.net.line import APART, MET, Presence
from game.net.room import GIVING_UP
from game.net.stops import Stop
from game.screens import routes
from game.screens.online.lobby import title_of
from game.screens.play.driver import Command
from game.screens.play.live import LiveDriver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.menus.notice import notice
from game.view.menus.page import Item, Page
from game.view.render.canvas import Sprite

_NOTICE_AFTER_TICKS = 12
_ENDLESS_MS = 1e6


class OnlineDriver(LiveDriver):
    unhinted = ("restart",)

    def __init__(self, ui: Ui, stages: Stages, saves: Saves, route: routes.OnlineRound) -> None:
        room, self._reconnect = route
        assert room.round
        self.room, self.rollback = room, room.round
        setup = self.rollback.match.setup
        sources = (NETWORK, ANY) if self.rollback.seat else (ANY, NETWORK)
        request = Request(setup.mode, setup.options, sources=sources, series=room.series)
        super().__init__(ui, stages, saves, request)
        self._stopped: Stop | None = None
        self._finished = False
        self._stored_as = ""
        self._waited_ticks = 0
        self._seconds_left = 0

    @property
    def game(self) -> Game:
        return self.match.game if self._finished else self.rollback.game

    @property
    def is_waiting(self) -> bool:
        return self._waited_ticks >= _NOTICE_AFTER_TICKS

    def enter(self) -> None:
        """After a reload, the round may have been stored already."""
        match = self.rollback.match
        names = (
            name for name in self.saves.replays.names() if name.endswith(f"-{match.setup.seed:x}")
        )
        self._stored_as = "" if self.room.in_round else next(names, "")
        self.begin(routes.Resume(self.request, match, self._stored_as, True), countdown=True)

    def cover(self) -> None:
        self.room.covered = True

    def update(self, now_ms: float) -> bool:
        self.room.covered = False
        return super().update(now_ms)

    def may_rest(self) -> bool:
        """The other player's buttons can come at any tick."""
        return False

    def objection(self) -> str:
        return "" if self._finished else "Finish or leave the online game first."

    def leave(self) -> None:
        if not self._finished:
            self.finish()
            self.room.line.end(Stop.LEFT)

    def back(self) -> None:
        if self.paused:
            self._ask_before_leaving()
        else:
            super().back()

    def pause(self, seat: int | None = None) -> None:
        self.room.set_paused(True)

    def finish(self) -> None:
        """Such a game cannot be gone on with alone, so its replay is always kept."""
        if not self._finished:
            self._finished, self._stopped = True, self.room.stopped
            if not self._stored_as:
                self.saved.conclude(always=True)
            super().finish()

    def notice(self, signal: Signal) -> None:
        super().notice(signal)
        if isinstance(signal, Blurred | Hidden):  # The partner plays on.
            self.seating.let_go()

    def update_always(self, now_ms: float) -> bool:
        room = self.room
        if self._finished:
            return False
        self.show(self.rollback.take_events(), now_ms)
        if not room.in_round or room.round is not self.rollback:
            self.finish()
        elif (halted := room.paused or not room.together) != self.paused:
            self.ui.stale = True
            if halted:
                self.halt(self.seating.people, everyone=True)
            else:
                self.run(countdown=True)
        if (seconds := ceil(min(room.patience_left_ms, _ENDLESS_MS) / 1000)) != self._seconds_left:
            self._seconds_left, self.ui.stale = seconds, True
        return True

    def tick(self, deadline_ms: float) -> None:
        was_waiting = self.is_waiting
        if self.room.may_tick():
            self._waited_ticks = 0
            self.room.tick(self.seating.masks(self.game, deadline_ms)[self.rollback.seat])
            self.show(self.rollback.take_events(), min(deadline_ms, self.ui.now_ms))
        else:
            self._waited_ticks += 1
        if self.is_waiting:  # Or drops would pile up, and all come at once.
            self.seating.keep_only(SHIFTS)
        self.ui.stale |= was_waiting != self.is_waiting

    def commands(self) -> dict[str, Command]:
        room, commands = self.room, super().commands()
        if self._reconnect and room.presence in APART:
            commands["reconnect"] = Command("Reconnect", partial(self.ui.open, self._reconnect))
        if not self._finished:
            commands["leave"] = Command("Leave the game", self._ask_before_leaving)
            if room.together and self.paused:
                commands["resume"] = Command("Resume", partial(room.set_paused, False))
            return commands
        if room.presence in MET:
            ready = room.is_ready(room.own)
            words = "Waiting for them…" if ready else self._next_game()
            commands["restart"] = Command(words, partial(room.set_ready, not ready))
        return commands | {"lobby": Command("Lobby", self.ui.close)}

    def _next_game(self) -> str:
        if not self.room.is_same_game:
            return f"Play {title_of(self.room.own)}"
        return "Next round" if self.room.next_series.rounds else "Rematch"

    def _ask_before_leaving(self) -> None:
        self.ask("LEAVE THE GAME?", "It ends for both of you.", "Leave", self.ui.close)

    def pause_items(self) -> list[Item]:
        return self.items("resume reconnect", "view mute", "leave")

    def end_items(self) -> list[Item]:
        if "restart" in self.commands():
            return self.items("restart", "results review lobby")
        return self.items("reconnect lobby", "results review")

    def pause_page(self, note: str = "") -> Page:
        room = self.room
        if room.presence is Presence.HERE:
            return super().pause_page("Either player can resume.")
        waits = (
            f"for {self._seconds_left} s more"
            if room.patience_left_ms < _ENDLESS_MS
            else "where it is"
        )
        return super().pause_page(f"{room.presence.value} The game waits {waits}.")

    def _news_of_the_partner(self) -> str:
        room = self.room
        if room.line.ended or room.presence is not Presence.HERE:
            return room.line.ended.value if room.line.ended else room.presence.value
        if room.round is not self.rollback:
            return "Somebody else has joined" + ", and is ready" * room.is_ready(room.partner) + "."
        if not room.is_same_game and room.line.seat == 1:
            return f"The host has chosen {title_of(room.own)}."
        return "They are ready to play on." * room.is_ready(room.partner)

    def end_page(self, again: str = "play again") -> Page:
        news = self._news_of_the_partner()
        if not self._stopped:
            page = super().end_page(again if self.room.is_same_game else "play")
            return page._replace(note=" • ".join(filter(None, (page.note, news))))
        is_old_news = GIVING_UP.get(self.room.presence) is self._stopped
        notes = dict.fromkeys(filter(None, (self._stopped.value, news * (not is_old_news))))
        return Page("GAME STOPPED", self.end_items(), " ".join(notes), style="banner")

    def overlay(self) -> list[Sprite]:
        waiting = (
            notice("Waiting for the other player…", self.ui.viewport) if self.is_waiting else []
        )
        return super().overlay() + waiting
