"""A piece joins the stack: rows clear, points and levels are earned."""

from game.engine.player import Player
from game.engine.rotation import Piece
from game.engine.rules import Clear
from game.engine.spawning import spawn_next
from game.engine.state import State


def lock(game: State, player: Player, piece: Piece) -> None:
    rules = game.rules
    cells = piece.cells()
    field = player.field.with_cells(cells, piece.kind)
    player.field = field
    player.piece = None
    player.pieces += 1
    player.hold_used = False
    game.emit(player, "lock", piece=piece.kind, cells=cells)

    rows = field.full_rows()
    _collapse(game, player, rows)
    points = rules.points(Clear(len(rows)), player.level)
    player.score += points
    if rows:
        kinds = tuple(field.kinds[y] for y in rows)
        game.emit(player, "clear", rows=rows, row_kinds=kinds, lines=len(rows), points=points)
    _advance(game, player, len(rows))
    spawn_next(game, player)


def _collapse(game: State, player: Player, rows: tuple[int, ...]) -> None:
    """Take rows out one by one. A partner's piece goes down only when the stack pushes it."""
    partners = game.partners(player)
    for y in reversed(rows):
        player.field = player.field.without_row(y)
        for partner in partners:
            if partner.piece and partner.piece.mask() & player.field.solid:
                partner.piece = partner.piece.moved(0, -1)
    for partner in partners:
        partner.field = player.field


def _advance(game: State, player: Player, cleared: int) -> None:
    level = game.rules.next_level(player.level, player.lines, cleared)
    player.lines += cleared
    if level != player.level:
        player.level = level
        player.gravity = game.rules.gravity(level)
        game.emit(player, "level", level=level)
