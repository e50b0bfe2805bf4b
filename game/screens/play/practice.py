"""A sandbox: undo and redo, a hint, a chosen queue, and fumen in and out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.bot import suggest
from game.engine.events import Event
from game.engine.rotation import Piece
from game.host.base import Exchange, Tab
from game.match.undo import Undo
from game.modes.parts.options import Option
from game.screens import routes
from game.screens.menus.queue import LONGEST_QUEUE
from game.screens.play.driver import Command
from game.screens.play.local import LocalDriver
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.text.fumen import to_fumen
from game.view.board.hud import Readout
from game.view.menus.page import Item


class PracticeDriver(LocalDriver):
    keyed = (*LocalDriver.keyed, "undo", "redo", "suggest")

    def __init__(
        self,
        ui: Ui,
        stages: Stages,
        saves: Saves,
        tab: Tab,
        exchange: Exchange,
        route: routes.Play | routes.Resume,
    ) -> None:
        super().__init__(ui, stages, saves, tab, route)
        self._exchange = exchange
        self._pages = route.pages if isinstance(route, routes.Play) else ()
        self._page = 0

    def begin(self, game: routes.Resume, countdown: bool = False) -> None:
        self._undo = Undo(game.match)
        self._suggestion: Piece | None = None
        super().begin(game, countdown)

    def commands(self) -> dict[str, Command]:
        return super().commands() | {
            "undo": Command("Undo", partial(self._travel, self._undo.undo)),
            "redo": Command("Redo", partial(self._travel, self._undo.redo)),
            "suggest": Command("Hint", self._suggest),
            "queue": Command("Choose queue", partial(self.ui.open, routes.Queue(self._use_queue))),
            "paste": Command("Paste fumen", self._exchange.ask_clipboard),
            "copy": Command("Copy fumen", self._copy_fumen),
        }

    def _travel(self, step: Callable[[], bool]) -> None:
        if not step():
            return
        self._suggestion = None
        self.stage.reset()
        self.ui.sound("hold")
        self.save()
        if self.game.outcome:
            self.finish()
        elif not self.paused:
            self.run(countdown=False)

    def _suggest(self) -> None:
        advice = None if self._suggestion or self.game.outcome else suggest(self.game)
        self._suggestion = advice.piece if advice else None
        self.do("resume")
        if advice and advice.hold:
            self.stage.announce("HOLD", self.ui.now_ms)

    def show(self, events: list[Event], time_ms: float) -> None:
        if events and any(event.kind == "lock" for event in events):
            self._undo.forget_undone()
            self._suggestion = None
        super().show(events, time_ms)

    def _set_up(self, options: dict[str, Any], **position: Any) -> None:
        """Start again from the position as it stands, with these changes. A held piece is next."""
        player, request = self.game.players[0], self.request
        queue = (player.piece.kind if player.piece else "") + (player.hold or "") + player.queue
        position = {"field": player.field.picture(), "queue": queue[:LONGEST_QUEUE]} | position
        self.request = request._replace(position=position, options={**request.options, **options})
        self.restart()

    def _use_queue(self, queue: str) -> None:
        self._set_up({}, queue=queue)

    def _set_up_in_the_menu(self, options: dict[str, Any], **position: Any) -> None:
        banner = self.banner
        self._set_up(options, **position)
        if not self.game.outcome:
            self.pause()
            self.banner = banner

    def _turn_page(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)
        self._set_up_in_the_menu({}, field=self._pages[self._page])

    def _option_item(self, option: Option) -> Item:
        values, now = list(option.choices), self.request.options.get(option.name, option.default)

        def adjust(step: int) -> None:
            self._set_up_in_the_menu(
                {option.name: values[(values.index(now) + step) % len(values)]}
            )

        return Item(option.label, value=option.choices[now], adjust=adjust)

    def _copy_fumen(self) -> None:
        try:
            self._exchange.copy(to_fumen([self.game.field.picture()]), "Fumen copied.")
        except ValueError as error:
            self.ui.say(f"No fumen can be made: {error}.")

    def pause_items(self) -> list[Item]:
        page = f"{self._page + 1} of {len(self._pages)}"
        return [
            *self.items("resume restart", "take_back", "undo redo suggest", "queue paste copy"),
            *[Item("Fumen page", value=page, adjust=self._turn_page)] * (len(self._pages) > 1),
            *map(self._option_item, self.mode.options),
            *self.items("settings home end"),
        ]

    def readout(self) -> Readout:
        return super().readout()._replace(suggestion=self._suggestion)
