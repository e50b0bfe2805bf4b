"""One field with all that is on and beside it: stack, pieces, previews and effects."""

from collections.abc import Iterator
from itertools import chain

from pygame import Rect, Surface

from game.engine.events import Event
from game.engine.field import GREY, KINDS, Field
from game.engine.player import Player
from game.engine.rules import Rules
from game.engine.state import PLAYING, WON, State
from game.view.canvas import Sprite, put
from game.view.colours import ACCENT, GOLD, MUTED
from game.view.effects import Effects
from game.view.layout import Bay
from game.view.lettering import text
from game.view.well import Well

_WARNING_ROWS = 4
_SWEEP_MS_A_ROW = 40
_TO_GREY = str.maketrans(KINDS, GREY * len(KINDS))


class Arena:
    def __init__(self, well: Well, bay: Bay, rules: Rules, backdrop: Surface) -> None:
        self._well = well
        self._bay = bay
        self._rules = rules
        self.effects = Effects(well.cell_rect, rules.width, bay.cell)
        self._field: Field | None = None
        self._stack: list[Sprite] = []
        self._warning: list[Sprite] = []
        self._ended_ms: float | None = None
        self._swept = 0
        self._first_chores = chain(self.effects.chores(), self._ready_previews())
        self._chores: Iterator[None] = iter(())
        well.paint_backdrop(backdrop)
        for tray, name in ((bay.hold, "HOLD"), (bay.queue, "NEXT")):
            well.paint_tray(backdrop, tray)
            label = text(name, round(tray.width * 0.115), MUTED, True, 0.18)
            backdrop.blit(*put(label, tray.centerx, tray.top + tray.width * 0.19, 0.5, 0.5))

    def _ready_previews(self) -> Iterator[None]:
        for kind in KINDS:
            for spent in (False, True):
                self._preview(kind, self._bay.queue, 0, spent)
                yield

    def reset(self) -> None:
        self.effects.clear()
        self._ended_ms, self._swept, self._field = None, 0, None

    def notice(self, events: list[Event], now_ms: float) -> None:
        self.effects.notice(events, now_ms)
        for event in events:
            if event.kind == "clear" and event.lines >= 4:
                self.effects.celebrate("QUAD", ACCENT, now_ms, 15)
            elif event.kind == "level":
                self.effects.celebrate(f"LEVEL {event.level}", GOLD, now_ms, 13)
            elif event.kind == "end":
                self._ended_ms = now_ms

    def advance(self, now_ms: float) -> bool:
        """True if the picture has changed by time alone."""
        changed = self.effects.advance(now_ms)
        if self._ended_ms is not None:
            top = self._rules.visible_rows + 4
            rows = top if self.effects.calm else int(now_ms - self._ended_ms) // _SWEEP_MS_A_ROW
            if rows != self._swept:
                self._swept, self._field, changed = min(rows, top), None, True
            if rows >= top:
                self._ended_ms = None
        return changed

    @property
    def busy(self) -> bool:
        return self.effects.busy or self._ended_ms is not None

    def do_chore(self) -> bool:
        """Spend a spare moment on sprites that may be needed soon. False if there were none."""
        return any(next(chores, False) is None for chores in (self._chores, self._first_chores))

    def sprites(self, game: State, players: list[Player], now_ms: float) -> list[Sprite]:
        field = players[0].field
        won = game.status == WON
        if field is not self._field:
            self._field = field
            self._stack = self._well.stack(field if won else self._greyed(field))
            self._chores = self._well.chores(field)
            near_top = len(field.rows) >= self._rules.visible_rows - _WARNING_ROWS
            self._warning = self.effects.warning() if near_top and game.status == PLAYING else []
        sprites = self._stack + self._warning + self.effects.sprites(now_ms)
        if 0 < self._swept <= self._rules.visible_rows:
            sprites += self.effects.sweep(self._swept - 1, won)
        for player in players:
            sprites += self._previews(player)
            ghost = game.ghost(player)
            if ghost and ghost != player.piece and game.status == PLAYING:
                sprites += self._well.ghost(ghost)
        for player in players:
            if player.piece:
                sprites += self._well.piece(player.piece)
        return sprites

    def _greyed(self, field: Field) -> Field:
        if not self._swept:
            return field
        kinds = [row.translate(_TO_GREY) for row in field.kinds[: self._swept]]
        return Field(field.width, field.height, field.rows, [*kinds, *field.kinds[self._swept :]])

    def _previews(self, player: Player) -> list[Sprite]:
        queue = player.queue[: self._rules.previews]
        sprites = [self._preview(kind, self._bay.queue, slot) for slot, kind in enumerate(queue)]
        if player.hold:
            sprites.append(self._preview(player.hold, self._bay.hold, 0, player.hold_used))
        return sprites

    def _preview(self, kind: str, tray: Rect, slot: int, spent: bool = False) -> Sprite:
        shape = self._rules.rotation.shapes[kind][0]
        picture = self._well.preview(GREY if spent else kind, shape, max(2, tray.width // 5))
        return put(picture, tray.centerx, tray.top + tray.width * (0.64 + 0.62 * slot), 0.5, 0.5)
