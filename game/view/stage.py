"""A game, drawn: wells, pieces, previews and the HUD, in one look at one size."""

from pygame import Rect

from game.engine.field import GREY, Field
from game.engine.player import Player
from game.engine.rules import Rules
from game.engine.state import PLAYING, State
from game.view import flat
from game.view.canvas import COPY, Sprite, put
from game.view.colours import MUTED
from game.view.hud import Hud, Readout
from game.view.layout import Viewport, arrange
from game.view.lettering import text

VIEWS = ("flat",)


class Stage:
    def __init__(self, view: str, viewport: Viewport, rules: Rules) -> None:
        self._rules = rules
        self.layout = arrange(viewport, rules, flat.margins(rules))
        self.hud = Hud(viewport, self.layout, glass=False)
        self._bay = self.layout.bays[0]
        self._well = flat.FlatWell(self._bay, rules)
        self._backdrop = flat.backdrop(viewport, self.layout)
        self._well.paint_backdrop(self._backdrop)
        for tray, name in ((self._bay.hold, "HOLD"), (self._bay.queue, "NEXT")):
            self._well.paint_tray(self._backdrop, tray)
            label = text(name, round(tray.width * 0.115), MUTED, True, 0.18)
            self._backdrop.blit(*put(label, tray.centerx, tray.top + tray.width * 0.19, 0.5, 0.5))
        self._stack: tuple[Field | None, list[Sprite]] = (None, [])

    def sprites(self, game: State, readout: Readout) -> list[Sprite]:
        if self._stack[0] is not game.field:
            self._stack = (game.field, self._well.stack(game.field))
        sprites = [put(self._backdrop, 0, 0, blend=COPY), *self._stack[1]]
        for player in game.players:
            sprites += self._previews(player)
            if player.piece and game.status == PLAYING:
                sprites += self._well.ghost(game.ghost(player) or player.piece)
                sprites += self._well.piece(player.piece, game.field)
        return sprites + self.hud.sprites(readout)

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
