"""An online round. The picture runs ahead on a guess; results come only from confirmed ticks."""

from dataclasses import replace
from math import ceil
from typing import Any

from game.engine.game import Game
from game.net.rollback import Rollback
from game.net.room import Room
from game.screens.countdown import Countdown
from game.screens.menu import Menu
from game.screens.play import DEAF_MS, PlayScreen
from game.screens.request import ANYONE, Request
from game.screens.seating import REMOTE
from game.screens.shell import Shell
from game.view.menus.page import Item, Page
from game.view.menus.picture import notice
from game.view.render.canvas import Sprite

_NOTICE_AFTER_TICKS = 12


class OnlineScreen(PlayScreen):
    def __init__(self, shell: Shell, session: Room, round_: Rollback) -> None:
        setup = round_.match.setup
        players = (REMOTE, ANYONE) if round_.seat else (ANYONE, REMOTE)
        super().__init__(shell, Request(setup.mode, setup.options, players=players))
        self._session = session
        self._rollback = round_
        self._finished = False
        self._waited_ticks = 0
        self._seconds_left = 0
        self._leaving = False
        self.begin(round_.match, countdown=True)
        self.keeper.online = True

    @property
    def game(self) -> Game:
        return self.match.game if self._finished else self._rollback.game

    def pause(self) -> None:
        if not self._finished:
            self._session.set_paused(True)

    def resume(self) -> None:
        self._session.set_paused(False)

    def restart(self) -> None:
        if self._finished:
            self._session.set_ready(not self._session.is_ready(self._session.own))
        else:
            self.shell.say("An online game cannot be restarted. Pause to leave it.")

    def abandon(self) -> None:
        if not self._finished:
            self.finish()
            self._session.connection.end("You have left the game, and the room is closed.")

    def lose_attention(self) -> None:
        """The partner plays on, so losing focus only lets go of the keys."""
        self.seating.let_go()

    def finish(self) -> None:
        self._finished, self.paused = True, False
        self.shell.stale = True
        super().finish()

    def keep_up(self, now_ms: float) -> bool:
        session = self._session
        if self._finished:
            return False
        self.show(self._rollback.take_events(), now_ms)
        if not session.in_round:
            self.finish()
        elif (halted := session.paused or not session.together) != self.paused:
            self.paused, self.pacer, self.shell.stale = halted, None, True
            self.banner = Menu(self.shell, self.pause_page, self.resume) if halted else None
            self.deaf_until_ms, self._leaving = now_ms + DEAF_MS, False
            self.note = self.note if halted else ""
            self.seating.let_go()
            self.stage.reset()
            self.seating.connect()
            self.countdown = Countdown(self.shell)
        if (seconds := ceil(session.patience_left_ms / 1000)) != self._seconds_left:
            self._seconds_left, self.shell.stale = seconds, True
        return True

    def tick(self, deadline_ms: float) -> None:
        if not self._session.may_tick():
            self._waited_ticks += 1
            self.shell.stale |= self._waited_ticks == _NOTICE_AFTER_TICKS
            if (
                self._waited_ticks >= _NOTICE_AFTER_TICKS
            ):  # Or drops would pile up, and all come at once.
                self.seating.keep_only_shifts()
            return
        self.shell.stale |= self._waited_ticks >= _NOTICE_AFTER_TICKS
        self._waited_ticks = 0
        self._session.tick(self.seating.masks(self.game, deadline_ms)[self._rollback.seat])
        self.show(self._rollback.take_events(), min(deadline_ms, self.shell.now_ms))

    def _leave_if_sure(self) -> None:
        if self._leaving:
            self.leave()
        self._leaving = True

    def pause_page(self) -> Page:
        session = self._session
        items = [
            *[Item("Resume", self.resume)] * session.together,
            *super().pause_items()[2:4],
            Item("Really leave?" if self._leaving else "Leave the game", self._leave_if_sure),
        ]
        if session.together:
            return replace(
                super().pause_page(), items=items, note=self.note or "Either player can resume."
            )
        who = "the other player" if session.connection.seated else "the connection"
        note = f"Waiting {self._seconds_left} s for {who} to come back."
        return Page("PAUSED", items, note, style="banner")

    def end_page(self) -> Page:
        session, page = self._session, super().end_page()
        words = "Waiting for a rematch…" if session.is_ready(session.own) else "Rematch"
        items = [Item(words, self.restart)] * (not session.connection.ended)
        items += [page.items[1], Item("Lobby", self.leave, beside=True)]
        if session.stopped:
            return Page("GAME STOPPED", items, session.stopped, style="banner")
        wish = session.connection.ended or "They want a rematch." * session.is_ready(
            session.partner
        )
        title = page.title.replace("restart", "play again")
        return replace(
            page, title=title, items=items, note=" • ".join(filter(None, (page.note, wish)))
        )

    def extras(self) -> list[Sprite]:
        waiting = self._waited_ticks >= _NOTICE_AFTER_TICKS
        return super().extras() + (
            notice("Waiting for the other player…", self.shell.viewport) if waiting else []
        )

    def state(self) -> dict[str, Any]:
        online = {
            "seat": self._rollback.seat,
            "round": self._session.number,
            "confirmed": self.match.game.tick,
            "waiting": self._waited_ticks >= _NOTICE_AFTER_TICKS,
            "rewound": self._rollback.rewound_ticks,
        }
        return super().state() | {"online": online}
