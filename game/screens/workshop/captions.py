"""The words beside the well."""

from game.engine.game import Game
from game.host.signals import TOUCH
from game.input.devices import Devices
from game.screens.workshop.guide import Guide
from game.view.board.caption import Caption
from game.view.render.colours import GOLD

_MOST_COMMENT = 200


def of_guide(guide: Guide, game: Game) -> Caption:
    """The keys of its step are added by the driver."""
    player, placed, count = game.players[0], guide.placed(game), len(guide.steps)
    if not guide.to_clear:
        return Caption("Hint", "Thinking…" * (guide.nodes is not None), colour=GOLD)
    if guide.nodes is not None:
        return Caption("Looking for a perfect clear", f"{guide.nodes:,} positions tried.")
    if guide.limit:
        return Caption("The search has stopped", f"{guide.limit[0].upper()}{guide.limit[1:]}.")
    if not count:
        words = "The next ten pieces cannot empty this field."
        return Caption("No perfect clear", words)
    if guide.step(game):
        is_risky = player.incoming or game.rules.garbage_every_pieces
        words = "Rising garbage may spoil it." * bool(is_risky)
        return Caption(f"Perfect clear: piece {placed + 1} of {count}", words, colour=GOLD)
    if placed == count and not game.field.rows:
        return Caption("Perfect clear!", "The field is empty.", colour=GOLD)
    return Caption("Off the solution", "Undo to go back to it.")


def of_page(number: int, count: int, comment: str) -> Caption:
    words = "" if comment.startswith("#Q=") else comment  # A quiz shows as the queue.
    cut = words[:_MOST_COMMENT] + "…" * (len(words) > _MOST_COMMENT)
    return Caption(f"Page {number + 1} of {count}" if count > 1 else "Fumen" * bool(cut), cut)


def how_to_paint(devices: Devices, briefly: bool) -> str:
    label = devices.labels
    if devices.in_use == TOUCH:
        return "Drag to paint. Start on the same colour to erase."
    if devices.on_pad:
        paints, colours = label("Button0"), f"{label('Button4')}/{label('Button5')}"
        clears, done = label("Button3"), label("Button1")
        return f"{paints} paints, {colours} colour, {clears} clears, {done} is done."
    if briefly:
        return "Drag, or arrows and Space. 1 to 9 pick a colour."
    return (
        "Drag to paint. Start on the same colour to erase.\n"
        "Or use the arrows and Space. 1 to 9 pick a colour, Delete clears, and Esc is done."
    )
