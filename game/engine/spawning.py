"""Bringing a piece into play, from the queue or from hold."""

from game.engine import autoshift, bag
from game.engine.player import Player
from game.engine.state import LOST, State


def spawn_next(game: State, player: Player) -> None:
    player.queue, player.bag_state = bag.refill(player.queue, player.bag_state)
    if _enter(game, player, player.queue[0]):
        player.queue = player.queue[1:]


def swap_hold(game: State, player: Player, kind: str) -> None:
    waiting, player.hold = player.hold, kind
    player.hold_used = True
    player.piece = None
    game.emit(player, "hold", piece=kind)
    if waiting:
        _enter(game, player, waiting)
    else:
        spawn_next(game, player)


def _enter(game: State, player: Player, kind: str) -> bool:
    rules = game.rules
    piece = rules.rotation.piece(kind, *rules.spawn(player.seat, kind))
    if piece.mask() & player.field.solid:
        game.end(player, LOST)
        return False
    player.piece = piece
    player.lowest_y = piece.y
    player.fallen = player.rest_ticks = player.restarts = 0
    autoshift.cut(player)
    game.emit(player, "spawn", piece=kind, cells=piece.cells())
    return True
