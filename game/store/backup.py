"""Settings, records and the records' replays in one file."""

import json
import re
from contextlib import suppress
from zlib import crc32

from game.store.library import FINISHED, Library, entry_data, read_entry
from game.store.records import Records
from game.store.settings import Settings
from game.store.storage import Data, check_version, read_json

FORMAT = "tetraglow-backup"
VERSION = 1
MOST_CHARACTERS = 8_000_000
MOST_ENTRIES = 200  # Of settings, of records and of replays.
_NAME = re.compile(r"[0-9]{1,15}-[0-9a-f]{1,16}")


def _crc(data: Data) -> int:
    return crc32(json.dumps(data, sort_keys=True).encode())


def export(settings: Settings, records: Records, library: Library) -> str:
    settings.refresh()
    records.refresh()
    replays = {}
    for record in records.values.values():
        with suppress(ValueError):  # A record outlives its replay if storage was full.
            entry = library.get(FINISHED, record.get("replay", ""))
            replays[entry.name] = entry_data(entry)
    data = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings.export(),
        "records": records.export(),
        "replays": replays,
    }
    return json.dumps(data | {"crc": _crc(data)}, indent=1) + "\n"


def restore(text: str, settings: Settings, records: Records, library: Library) -> int:
    """Take the settings, and each record that beats the one here; gives how many did.

    Everything is checked first: a ValueError names the cause, and nothing has changed.
    """
    if len(text) > MOST_CHARACTERS:
        raise ValueError("it is too large: the limit is 8 MB")
    data = check_version(read_json(text.lstrip("\ufeff")), VERSION)
    crc = data.pop("crc", None)
    if data.get("format") != FORMAT:
        raise ValueError("it is not a TetraGlow backup")
    if crc != _crc(data):
        raise ValueError("it has been altered: its check number does not match")
    chosen, bests = settings.read(data.get("settings")), records.read(data.get("records"))
    replays = data.get("replays")
    if not isinstance(replays, dict) or not all(map(_NAME.fullmatch, replays)):
        raise ValueError("its replays are damaged")
    if max(map(len, (chosen, bests, replays))) > MOST_ENTRIES:
        raise ValueError(f"it is too large: the limit is {MOST_ENTRIES} entries of each kind")
    entries = {name: read_entry(name, entry) for name, entry in replays.items()}

    def replace(values: Data) -> None:
        values.clear()
        values.update(chosen)

    settings.change(replace)
    taken = [record for category, record in bests.items() if records.offer(category, record)]
    for record in taken:
        if entry := entries.get(record.get("replay", "")):
            library.put(FINISHED, entry)
    return len(taken)
