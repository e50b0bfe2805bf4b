"""Outlines around a piece, which show whose it is or where it should go."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.engine.board.field import Cell
from game.engine.board.rotation import Piece
from game.view.render import legibility, paint
from game.view.render.canvas import Area, Sprite, clear, put
from game.view.render.colours import NIGHT, SEATS, Rgb
from game.view.render.lettering import holds_text, text

CellRect = Callable[[int, int], Rect]


def owner_mark(cell_rect: CellRect, piece: Piece, seat: int) -> Sprite:
    """Return the numbered outline of a partner's piece.

    Player 1's is solid and player 2's is dashed, so that they can be told apart without colour.
    """
    return outline(cell_rect, piece, SEATS[seat], dashed=seat == 1, label=str(seat + 1))


def outline(
    cell_rect: CellRect, piece: Piece, colour: Rgb, dashed: bool, label: str = ""
) -> Sprite:
    """Return an outline around a piece's cells. Without a `label`, the inside is tinted."""
    rects = [cell_rect(x, y) for x, y in piece.cells()]
    box = rects[0].unionall(rects)
    width = max(2, rects[0].width // 11)
    places = tuple((r.x - box.x + width, r.y - box.y + width, r.w, r.h) for r in rects)
    picture = _border(piece.shape.cells, places, width, colour, dashed, label)
    return put(picture, box.x - width, box.y - width)


@holds_text
@lru_cache(maxsize=64)
def _border(
    cells: tuple[Cell, ...],
    places: tuple[Area, ...],
    width: int,
    colour: Rgb,
    dashed: bool,
    label: str,
) -> Surface:
    rects = [Rect(place) for place in places]
    whole = rects[0].unionall(rects)
    surface = clear((whole.right + width, whole.bottom + width))
    edges = []
    if not label:  # The outline marks an empty place, with no piece inside it.
        for rect in rects:
            surface.fill((*colour, 64), rect)
    for (x, y), rect in zip(cells, rects, strict=True):
        outer = rect.inflate(width, width)
        level, upright = (
            Rect(outer.topleft, (outer.w, width)),
            Rect(outer.topleft, (width, outer.h)),
        )
        sides = {
            (x, y + 1): level,
            (x, y - 1): level.move_to(bottom=outer.bottom),
            (x - 1, y): upright,
            (x + 1, y): upright.move_to(right=outer.right),
        }
        edges += [edge for neighbour, edge in sides.items() if neighbour not in cells]
    for edge in edges:
        surface.fill((*NIGHT, 230), edge.inflate(2, 2))
    for edge in edges:
        surface.fill(colour, edge)
        if dashed:
            gap = edge.scale_by(0.36, 1) if edge.w > edge.h else edge.scale_by(1, 0.36)
            surface.fill((*NIGHT, 230), gap.clamp(edge))
    # In a very small well, solid and dashed alone tell the two apart.
    if label and rects[0].width > legibility.least_size:
        middle = pygame.Vector2(whole.center)
        home = min(rects, key=lambda rect: middle.distance_squared_to(rect.center))
        side = max(round(home.width * 0.62), legibility.least_size + 1)
        for part in (
            paint.card((side, side), side, (*NIGHT, 215)),
            text(label, max(side * 4 // 5, legibility.least_size), colour, True),
        ):
            surface.blit(part, part.get_rect(center=home.center))
    return surface
