"""Opening a replay from the archive, which takes a frame or two."""

from collections.abc import Callable

from game.language import tr
from game.match.replay import formats
from game.match.replay.formats import Replay
from game.screens.screen import Screen
from game.store.jobs import Task


def with_replay(screen: Screen, name: str, use: Callable[[Replay], object]) -> None:
    """Fetch a stored replay and use it if the screen is still on top, or say why that failed."""

    def task() -> Task[None]:
        try:
            replay = formats.read((yield from screen.saves.archive.get(name)).replay)
        except ValueError as error:
            screen.ui.say(tr("That replay cannot be opened: {cause}.", cause=error))
        else:
            if screen.is_on_top:
                use(replay)

    screen.ui.run(task())
