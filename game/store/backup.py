"""Writing everything that is stored into one backup, and merging a backup into what is stored."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from game.language import tr
from game.store import backup_file
from game.store.archive import OWN, THEIRS, Summary, unpacked
from game.store.backup_file import Source, Thing
from game.store.jobs import Task, wait_for
from game.store.library import Entry
from game.store.saves import Saves
from game.text.documents import Data

_BATCH_GAMES = 100
_BATCH_CHARACTERS = 500_000


class Survey(NamedTuple):
    """What a backup holds, found by checking all of it."""

    documents: dict[str, Data]
    counts: Counter[str]  # Of its other things, by kind.


class Outcome(NamedTuple):
    """How many things of each kind an export or an import took, and how many it could not."""

    stored: Counter[str]
    failed: Counter[str]


def export(saves: Saves, write: Callable[[str], object]) -> Task[Outcome]:
    """Pass a backup's text to `write`, a part at a time. What cannot be read is left out."""
    saves.refresh()
    done, lines, shelves = Outcome(Counter(), Counter()), [backup_file.first_line()], {}
    waiting = set(saves.outbox.names()) | saves.archive.received.keys()
    for thing in _outside_the_archive(saves, done.failed):
        lines.append(backup_file.line_of(thing))
        done.stored[thing.kind] += 1
    for kind, shelf in (("game", OWN), ("theirs", THEIRS)):
        try:
            shelves[kind, shelf] = [
                n for n in (yield from saves.archive.names(shelf)) if n not in waiting
            ]
        except OSError:
            done.failed["database"] = 1
    total = done.stored.total() + sum(map(len, shelves.values()))
    for (kind, shelf), names in shelves.items():
        for start in range(0, len(names), _BATCH_GAMES):
            write("".join(lines))
            lines, batch = [], names[start : start + _BATCH_GAMES]
            values = yield from wait_for(saves.archive.database.read(shelf, batch))
            for name, value in zip(batch, values, strict=True):
                try:
                    lines.append(
                        backup_file.line_of(Thing(kind, name, unpacked(name, value or b"")))
                    )
                    done.stored[kind] += 1
                except ValueError:
                    done.failed[kind] += 1
                yield done.stored.total() / total
    write("".join(lines) + backup_file.last_line(done.stored.total()))
    return done


def _outside_the_archive(saves: Saves, failed: Counter[str]) -> Iterator[Thing]:
    yield from (Thing("document", each.name, each.export()) for each in saves.documents)
    yield from (Thing("lab", name, saves.lab.get(name) or "") for name in saves.lab.names())
    for kind, games in (("unfinished", saves.unfinished), ("game", saves.outbox)):
        for name in games.names():
            try:
                yield Thing(kind, name, games.get(name))
            except ValueError:
                failed[kind] += 1
    yield from (Thing("theirs", name, entry) for name, entry in saves.archive.received.items())


def survey(source: Source, saves: Saves) -> Task[Survey]:
    """Check a whole backup and change nothing. It raises ValueError with the cause."""
    found, known = Survey({}, Counter()), {each.name: each for each in saves.documents}
    for thing in backup_file.read(source):
        if not isinstance(thing, Thing):
            yield thing
        elif thing.kind != "document":
            found.counts[thing.kind] += 1
        elif thing.name in known:
            found.documents[thing.name], damaged = known[thing.name].read(thing.value)
            if damaged:
                key, things = next(iter(damaged))[:30], tr(known[thing.name].contents)
                raise ValueError(tr("{key}, in its {things}, is damaged", key=key, things=things))
    return found


def changes(documents: dict[str, Data], saves: Saves) -> dict[str, Data]:
    """Return what an import would change in each document. None deletes a setting."""
    saves.refresh()
    found = {}
    for document in (each for each in saves.documents if each.name in documents):
        theirs = documents[document.name]
        taken = {
            key: value
            for key, value in theirs.items()
            if document.imports(key, value) or document.unsaved.get(key) == value
        }
        if document is saves.settings:
            taken |= dict.fromkeys(document.values.keys() - theirs.keys())
        if taken:
            found[document.name] = taken
    return found


def restore(source: Source, documents: dict[str, Data], saves: Saves) -> Task[Outcome]:
    """Import a surveyed backup, with these of its documents. A second try adds what is missing."""
    done, wanted = Outcome(Counter(), Counter()), changes(documents, saves)
    for document in (each for each in saves.documents if each.name in wanted):
        counts = done.stored if document.update(wanted[document.name]) else done.failed
        counts[document.name] = len(wanted[document.name])
    saves.challenges.keep_to_the_budget()
    saves.outbox.needs_filing = True
    rows = documents.get(saves.challenges.name, {}).values()
    # Version 1 has the replays that others sent among the player's games.
    sent_by_others = {row["replay"] for row in rows if not row["own"]}
    batch, size, unfinished = list[Entry](), 0, dict[str, str]()
    left_out = set[str]()  # The unfinished games that there was no room for.
    for thing in backup_file.read(source):
        if not isinstance(thing, Thing):
            yield thing
        elif thing.kind == "lab":
            _restore_lab_code(thing, saves, done)
        elif thing.kind == "unfinished":
            unfinished[thing.name] = thing.value.replay
            if not (yield from _restore_unfinished(thing.value, saves, done)):
                left_out.add(thing.name)
        elif thing.name in left_out:
            # A second try would take this replay as a sign that the game has ended here.
            done.failed[thing.kind] += 1
        elif (
            thing.kind == "game" and thing.name not in sent_by_others
        ) or thing.name in saves.challenges.replays_of_others():
            batch.append(thing.value)
            size += len(thing.value.replay)
            if len(batch) >= _BATCH_GAMES or size >= _BATCH_CHARACTERS:
                yield from _restore_games(batch, unfinished, saves, done)
                batch, size = [], 0
    yield from _restore_games(batch, unfinished, saves, done)
    return done


def _restore_lab_code(thing: Thing, saves: Saves, done: Outcome) -> None:
    """Keep code that is not here yet. If other code has its name, it becomes one more draft."""
    lab, name = saves.lab, thing.name
    if thing.value not in map(lab.get, lab.names()):
        if name != "code" or lab.get(name) is not None:
            name = f"draft.{crc32(thing.value.encode(errors='replace')):08x}"
        (done.stored if lab.set(name, thing.value) else done.failed)["lab"] += 1


def _restore_unfinished(entry: Entry, saves: Saves, done: Outcome) -> Task[bool]:
    """Bring an unfinished game, unless it is here already or has been played on and ended here.

    Return False if there was no room for it.
    """
    here = (yield from saves.archive.summaries([entry.name])).get(entry.name)
    if here or entry.name in saves.unfinished.stored():
        return True
    is_stored = saves.unfinished.adopt(entry)
    (done.stored if is_stored else done.failed)["unfinished"] += 1
    return is_stored


def _restore_games(
    entries: list[Entry], unfinished: dict[str, str], saves: Saves, done: Outcome
) -> Task[None]:
    """Store the games that are not here, or are here only as they stood earlier.

    `unfinished` has the replays of the backup's unfinished games, which come first in its file.
    """
    archive, of_others = saves.archive, saves.challenges.replays_of_others()
    here = yield from archive.summaries([entry.name for entry in entries])
    theirs = [entry for entry in entries if entry.name in of_others]
    own = [
        entry
        for entry in entries
        if entry.name not in of_others
        and (entry.name not in here or here[entry.name].ticks < Summary.of(entry).ticks)
    ]
    # A game that has gone on elsewhere is another game now. Its end here must not overwrite that.
    for name in {entry.name for entry in own}.intersection(saves.unfinished.names()):
        with suppress(ValueError):  # One that cannot be read cannot be played on either.
            if (copy := saves.unfinished.get(name)).replay != unfinished.get(name):
                saves.unfinished.rename(copy)
    try:
        if theirs:
            stored = yield from archive.names(THEIRS)
            theirs = [entry for entry in theirs if entry.name not in stored]
        yield from archive.put(own, theirs)
        counts = done.stored
    except OSError as error:
        saves.storage.note_failure(error)
        counts = done.failed
    counts.update(Counter(game=len(own)) + Counter(theirs=len(theirs)))
