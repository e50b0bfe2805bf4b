"""The words of the pause and game-over banners."""

from game.engine.game import Game
from game.engine.state import WON
from game.screens.request import COMPUTER
from game.screens.seating import REMOTE, Seating
from game.screens.shell import Shell
from game.screens.wording import key_for


def _key(shell: Shell, seating: Seating, action: str) -> str:
    """What to press for a command. Without a key of its own, it is the banner's first item."""
    for layout in reversed(seating.layouts_in_use()):
        if key := key_for(action, layout, shell.devices.labels):
            return key
    return "A" if shell.devices.in_use.startswith("pad") else "Enter"


def paused(shell: Shell, seating: Seating) -> str:
    if shell.devices.in_use == "touch":
        return "PAUSED"
    return f"PAUSED — Press {_key(shell, seating, 'pause')} to resume"


def verdict(game: Game, seating: Seating) -> str:
    if game.winner is not None:
        if len(seating.people) != 1:
            return f"{game.winner + 1}P WINS"
        return "YOU LOSE" if seating.sources[game.winner] in (COMPUTER, REMOTE) else "YOU WIN"
    if game.status != WON:
        return "GAME OVER" if game.rules.shared_field else "DRAW"
    return (
        "TIME" if game.rules.goal_ticks else "YOU BOTH WIN" if game.rules.goal_level else "FINISHED"
    )


def ended(shell: Shell, game: Game, seating: Seating) -> tuple[str, str]:
    """The banner's title, and the headline over it that only a win gets."""
    words = verdict(game, seating)
    touch = shell.devices.in_use == "touch"
    again = "" if touch else f"Press {_key(shell, seating, 'restart')} to restart"
    if game.status == WON and words != "YOU LOSE":
        return again, words
    return " — ".join(filter(None, (words, again))), ""
