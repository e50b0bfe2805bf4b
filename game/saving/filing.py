"""Moving finished games from the key-value store into the archive.

The games of earlier releases lie under the same keys as one that has just ended, so this is also
their migration. A game is removed from there only once the archive has it, and moving it twice
changes nothing. So the page may be closed at any step, and other tabs may do the same meanwhile.
"""

from collections.abc import Callable
from contextlib import suppress

from game.bot import STRENGTHS
from game.language import phrase
from game.match.match import Match
from game.match.replay import formats
from game.match.request import Request
from game.match.seats import ANY, computer_tagged
from game.saving.stored_game import StoredGame
from game.store.jobs import Task
from game.store.library import Entry
from game.store.saves import Saves

REFUSED = phrase(
    "This browser refuses the game's database. Records and settings are kept, but only 2 MB of "
    "replays, and none from friends."
)
DEVICE_FULL = phrase(
    "This device is full. Nothing has been deleted: choose Make room on the main menu."
)
NOT_KEPT = phrase("Your latest replay is not stored, and will be lost when this tab closes.")
_TICKS_A_STEP = 500
_GAMES_A_WRITE = 10


def file_games(saves: Saves, is_idle: Callable[[], bool]) -> Task[None]:
    """Move the waiting games and received replays into the archive, or tell the player why not."""
    outbox, storage = saves.outbox, saves.storage
    outbox.needs_filing = outbox.has_new = False
    try:
        yield from _move(saves)
        failure = None
    except OSError as error:
        failure = error
    if saves.progress.uncounted():  # Second, because moving the others has made room for totals.
        yield from _count_earlier_games(saves, is_idle)
        outbox.needs_filing |= failure is None or bool(saves.progress.uncounted())
    if failure and storage.note_failure(failure):
        storage.tell(DEVICE_FULL)
    elif failure and not storage.is_blocked:
        storage.tell(REFUSED)
    if failure and outbox.has_unsaved and not storage.is_blocked:
        storage.notices.append(NOT_KEPT)


def _move(saves: Saves) -> Task[None]:
    outbox, archive, challenges = saves.outbox, saves.archive, saves.challenges
    uncounted, is_readable = saves.progress.still_to_count(), challenges.refresh()
    # Games from before totals were kept stay until they have been counted.
    names = [name for name in outbox.names() if name not in uncounted]
    for start in range(0, len(names), _GAMES_A_WRITE):
        entries: list[Entry] = []
        for name in names[start : start + _GAMES_A_WRITE]:
            with suppress(ValueError):  # One that is damaged or from a newer version is left alone.
                entries.append(outbox.get(name))
        theirs = [each for each in entries if each.name in challenges.replays_of_others()]
        yield from archive.put([each for each in entries if each not in theirs], theirs)
        for entry in entries:
            outbox.remove_if_unchanged(entry)
    received, wanted = list(archive.received.values()), challenges.replays_of_others()
    yield from archive.put((), [entry for entry in received if entry.name in wanted])
    for entry in received:
        archive.received.pop(entry.name, None)
    if challenges.has_dropped_rows and is_readable:
        challenges.has_dropped_rows = False
        yield from archive.keep_only_theirs(challenges.replays_of_others())
    saves.retry_unsaved()


def _count_earlier_games(saves: Saves, is_idle: Callable[[], bool]) -> Task[None]:
    """Play through the replays from before totals were kept, for as long as nobody is playing."""
    for name in saves.progress.uncounted():
        category, game = "", None
        with suppress(ValueError):  # One that cannot be played counts for nothing.
            replay = formats.read(saves.outbox.get(name).replay)
            setup, masks = replay.setup, replay.masks()
            sources = tuple(computer_tagged(tag, STRENGTHS) or ANY for tag in replay.computers)
            request = Request.of(setup)._replace(sources=sources or (ANY, ANY))
            match = Match(setup)
            for tick in range(0, replay.ticks, _TICKS_A_STEP) if request.category else ():
                if not is_idle():
                    return
                match.play_to(tick + _TICKS_A_STEP, masks)
                yield 0
            match.confirm(replay)
            if name not in saves.unfinished.names():  # That one counts when it ends.
                category, game = request.category, StoredGame(request, match, name).as_played()
        saves.progress.count_earlier(name, category, game)
