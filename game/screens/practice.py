"""Practice: undo and redo, a hint, a chosen queue, and fumen in and out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.bot import suggest
from game.engine.events import Event
from game.engine.field import KINDS
from game.engine.rotation import Piece
from game.engine.state import PLAYING
from game.fumen import to_fumen
from game.host.base import Signal
from game.match.match import Match
from game.match.undo import Undo
from game.screens.menu import MenuScreen
from game.screens.play import PlayScreen
from game.screens.request import Request
from game.screens.shell import Shell
from game.view.board.hud import Readout
from game.view.menus import panels
from game.view.menus.page import Item, Page

_LONGEST_QUEUE = 100


class PracticeScreen(PlayScreen):
    def __init__(self, shell: Shell, request: Request) -> None:
        super().__init__(shell, request)
        self.pages: list[list[str]] = []  # Of the fumen that was opened.
        self._page = 0
        self._suggestion: Piece | None = None

    def begin(self, match: Match, ranked: bool = True, countdown: bool = False) -> None:
        self._history = Undo(match)
        self._suggestion = None
        super().begin(match, ranked)

    def do(self, action: str) -> bool:
        if action in ("undo", "redo"):
            self._travel(self._history.undo if action == "undo" else self._history.redo)
        elif action == "suggest":
            self._suggest()
        else:
            return super().do(action)
        return True

    def _travel(self, step: Callable[[], bool]) -> None:
        if not step():
            return
        self._suggestion = None
        self.stage.reset()
        self.shell.sound("hold")
        self.keeper.suspend()
        if self.game.status != PLAYING:
            self.finish()
        elif not self.paused:
            self.banner = self.pacer = None

    def _suggest(self) -> None:
        advice = None if self._suggestion or self.game.status != PLAYING else suggest(self.game)
        self._suggestion = advice.piece if advice else None
        self.resume()
        if advice and advice.hold:
            self.stage.announce("HOLD", self.shell.now_ms)

    def feel(self, events: list[Event], audible: bool = True) -> None:
        self._history.notice(events)
        if any(event.kind == "lock" for event in events):
            self._suggestion = None
        super().feel(events, audible)

    def _set_up(self, options: dict[str, Any] | None = None, **position: Any) -> None:
        """Start again from the position as it stands, with these changes. A held piece is next."""
        player = self.game.players[0]
        queue = (player.piece.kind if player.piece else "") + (player.hold or "") + player.queue
        position = {"field": player.field.picture(), "queue": queue[:_LONGEST_QUEUE]} | position
        self.request = replace(
            self.request, position=position, options=options or self.request.options
        )
        self.restart()

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self.pages)
        banner = self.banner
        self._set_up(field=self.pages[self._page])
        if self.game.status == PLAYING:
            self.pause()
            self.banner = banner

    def _copy_fumen(self) -> None:
        try:
            self.shell.host.exchange.copy(to_fumen([self.game.field.picture()]), "Fumen copied.")
        except ValueError as error:
            self.shell.say(f"No fumen can be made: {error}.")

    def pause_items(self) -> list[Item]:
        shell = self.shell
        falling = bool(self.request.options.get("gravity"))
        chooser = QueueScreen(shell, lambda queue: self._set_up(queue=queue))
        usual = super().pause_items()
        page = f"{self._page + 1} of {len(self.pages)}"
        return [
            *usual[:2],
            Item("Undo", partial(self.do, "undo")),
            Item("Redo", partial(self.do, "redo"), beside=True),
            Item("Hint", partial(self.do, "suggest"), beside=True),
            Item("Choose queue", lambda: shell.open(chooser)),
            Item(
                "Stop gravity" if falling else "Add gravity",
                lambda: self._set_up({"gravity": not falling}),
                beside=True,
            ),
            Item("Paste fumen", shell.host.exchange.ask_clipboard),
            Item("Copy fumen", self._copy_fumen, beside=True),
            *[Item("Fumen page", value=page, adjust=self._turn_page)] * (len(self.pages) > 1),
            usual[4],
            replace(usual[-1], beside=True),
        ]

    def end_page(self) -> Page:
        page = super().end_page()
        again, *others = page.items
        return replace(
            page, items=[again, Item("Undo", partial(self.do, "undo"), beside=True), *others]
        )

    def readout(self) -> Readout:
        return super().readout()._replace(suggestion=self._suggestion)


class QueueScreen(MenuScreen):
    name = "queue"

    def __init__(self, shell: Shell, use: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._use = use
        self._queue = ""

    def _add(self, kind: str) -> None:
        self._queue = (self._queue + kind)[:_LONGEST_QUEUE]

    def _delete(self) -> None:
        self._queue = self._queue[:-1]

    def _done(self) -> None:
        self.shell.back()
        self._use(self._queue)

    def signal(self, signal: Signal) -> None:
        letter = signal.text.upper() if signal.kind == "down" else ""
        if len(letter) == 1 and letter in KINDS:
            self._add(letter)
        elif signal.kind == "down" and signal.code == "Backspace":
            self._delete()
        else:
            super().signal(signal)

    def page(self) -> Page:
        items = [
            Item("Play this queue", self._done),
            Item("Delete last", self._delete, beside=True),
        ]
        items += [Item(kind, partial(self._add, kind), beside=kind not in "IZ") for kind in KINDS]
        return Page(
            "Queue",
            items,
            footer=f"Type or pick up to {_LONGEST_QUEUE} pieces. Fresh bags follow them.",
            figure=partial(panels.queue, self._queue),
            figure_units=84,
        )


class TrialScreen(PlayScreen):
    """A field for trying the handling. Nothing is kept, and pausing leads straight back."""

    def __init__(self, shell: Shell, player: int) -> None:
        super().__init__(shell, Request("practice"))
        self._player = player

    def new_match(self) -> Match:
        handling = (self.shell.settings.handling(self._player),)
        return Match(replace(super().new_match().setup, handling=handling))

    def begin(self, match: Match, ranked: bool = True, countdown: bool = False) -> None:
        super().begin(match, ranked=False)
        self.keeper.keeps = False

    def pause(self) -> None:
        if self.shell.screens[-1] is self:
            self.shell.back()

    def finish(self) -> None:
        self.restart()

    def readout(self) -> Readout:
        hint = "Play to feel the settings • Pause to go back"
        return super().readout()._replace(title="Try it", hint=hint)
