"""A rival's well in small: one picture, which is drawn again only when what it shows changes."""

from pygame import Surface

from game.engine.board.field import EMPTY, GREY
from game.engine.player import Player
from game.engine.rules import Rules
from game.view.board import tags
from game.view.board.layout import Station
from game.view.board.readout import WellTag
from game.view.looks import flat
from game.view.looks.skin import Skin
from game.view.render import paint
from game.view.render.canvas import COPY, OVER, Sprite, clear, opaque, put
from game.view.render.colours import DANGER, GOLD, NIGHT, PIECES, TEXT, dim
from game.view.render.lettering import shortened

_BOARD = (9, 12, 24)
_EDGE = (74, 92, 150)
_LEAST_TILE_PIXELS = 9  # A smaller cell is a plain square.


class Thumbnail:
    """Draws one seat's stack, name, team, waiting garbage and place. It has no effects."""

    def __init__(self, station: Station, rules: Rules, skin: Skin, is_live: bool) -> None:
        self._station, self._rules, self._skin = station, rules, skin
        self._is_live = is_live  # Whether the falling piece is shown.
        self._rows_shown = station.well.height // station.cell
        self._line = max(1, round(station.least_text / 10))
        self._frame = station.well.inflate(4 * self._line, 4 * self._line)
        self._meter_width = max(2 * self._line, station.cell // 2)
        self._box = self._frame.inflate(2 * self._meter_width, 0).union(station.info)
        self._tiles: dict[str, Surface] = {}
        self._rows: dict[str, Surface] = {}
        self._shown: object = None
        self._sprites: list[Sprite] = []

    def recolour(self, skin: Skin) -> None:
        """Draw the pieces in another skin."""
        if skin != self._skin:
            self._skin, self._tiles, self._rows, self._shown = skin, {}, {}, None

    def sprites(self, player: Player, tag: WellTag, has_pieces: bool) -> list[Sprite]:
        """Return the sprites of this player's well."""
        shown = player.field.kinds, player.incoming, player.top_out, tag
        if shown != self._shown:
            self._shown = shown
            self._sprites = [put(self._picture(player, tag), *self._box.topleft)]
        piece = player.piece
        if not (self._is_live and has_pieces and piece) or player.top_out or tag.place:
            return self._sprites
        tile, cells = self._tile(piece.kind), piece.cells()
        live = [put(tile, *self._corner(x, y)) for x, y in cells if y < self._rows_shown]
        return self._sprites + live

    def _corner(self, x: int, y: int) -> tuple[int, int]:
        cell, well = self._station.cell, self._station.well
        return well.left + x * cell, well.bottom - (y + 1) * cell

    def _picture(self, player: Player, tag: WellTag) -> Surface:
        is_out, station = bool(player.top_out), self._station
        colour = tags.colour_of(tag)
        edge = DANGER if tag.is_target else _EDGE if tag.team is None else dim(colour, 0.7)
        width = self._line * (2 if tag.is_target else 1)
        frame = paint.card(self._frame.size, 3 * self._line, (*_BOARD, 255), (*edge, 255), width)
        size = max(station.least_text, station.label_size, station.cell * 5 // 4)
        name = shortened(tag.name, size, station.least_text, station.info.width, colour)
        parts = [
            put(frame, *self._frame.topleft),
            *self._stack(player, is_out),
            put(name, station.info.centerx, station.info.centery - self._line, 0.5, 0.5, COPY),
            *self._note(tag, size),
            *tags.marks(tag, station.well, size),
        ]
        if player.incoming and not (is_out or tag.place):
            parts.append(self._meter(sum(rows for rows, _ in player.incoming)))
        picture = clear(self._box.size)
        for surface, (x, y), area, blend in parts:
            picture.blit(surface, (x - self._box.left, y - self._box.top), area, blend)
        return picture

    def _stack(self, player: Player, is_out: bool) -> list[Sprite]:
        rows = player.field.kinds[: self._rows_shown]
        if is_out:
            to_grey = {ord(kind): GREY for kind in self._rules.kinds}
            rows = tuple(row.translate(to_grey) for row in rows)
        self._rows = {kinds: self._rows.get(kinds) or self._row(kinds) for kinds in rows}
        sprites = [put(self._rows[kinds], *self._corner(0, y)) for y, kinds in enumerate(rows)]
        if self._rows_shown > self._rules.visible_rows:
            rim = opaque((self._station.well.width, self._line))
            rim.fill(_EDGE)
            sprites.append(put(rim, *self._corner(0, self._rules.visible_rows - 1)))
        return sprites

    def _row(self, kinds: str) -> Surface:
        cell = self._station.cell
        row = opaque((cell * len(kinds), cell))
        row.fill(_BOARD)
        for x, kind in enumerate(kinds):
            if kind != EMPTY:
                row.blit(self._tile(kind), (x * cell, 0), None, OVER)
        return row

    def _tile(self, kind: str) -> Surface:
        if kind not in self._tiles:
            cell = self._station.cell
            if cell >= _LEAST_TILE_PIXELS:
                self._tiles[kind] = flat.block(kind, cell, self._skin)
            else:
                side = cell - 1 if cell > 3 else cell
                self._tiles[kind] = clear((cell, cell))
                self._tiles[kind].fill(self._skin.colour(kind), (0, cell - side, side, side))
        return self._tiles[kind]

    def _note(self, tag: WellTag, size: int) -> list[Sprite]:
        """Return the note on a dark strip at the foot of the well, where it hides no news."""
        if not tag.note:
            return []
        least, colour = self._station.least_text, GOLD if tag.place else TEXT
        words = shortened(tag.note, size, least, self._box.width - 2, colour)
        strip = paint.card((words.width + 4, words.height), 2, (*NIGHT, 215))
        x, y = self._station.well.midbottom
        return [put(strip, x, y, 0.5, 1), put(words, x, y, 0.5, 1)]

    def _meter(self, rows: int) -> Sprite:
        height = min(rows, self._rules.visible_rows) * self._station.cell
        bar = opaque((self._meter_width, height))
        bar.fill(PIECES["Z"])
        return put(bar, self._frame.left, self._station.well.bottom, 1, 1)
