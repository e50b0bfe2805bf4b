"""JSON with a version and, where it leaves the game, a check number."""

import json
import re
from typing import Any
from zlib import crc32

Data = dict[str, Any]

_FENCE = re.compile(r"\A```\w*|```\Z")  # As a chat puts round code.


class NewerError(ValueError):
    def __init__(self) -> None:
        super().__init__("it is from a newer version of the game")


def parse(text: str) -> Any:
    try:
        return json.loads(_FENCE.sub("", text.lstrip("\ufeff").strip()))
    except (ValueError, RecursionError):
        raise ValueError("it is cut short or is not JSON") from None


def versioned(data: Any, newest: int, key: str = "version") -> Data:
    """The data, if this game knows its version. Otherwise raises ValueError with the cause."""
    found = data.get(key) if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise ValueError(f"it has no {key} number")
    if found > newest:
        raise NewerError
    return dict(data)


def sealed(data: Data) -> Data:
    """The number is of the values, not their spelling, so a file may be indented or sorted."""
    return data | {"crc": crc32(json.dumps(data, sort_keys=True).encode())}


def check_seal(data: Data) -> None:
    if data.get("crc") != sealed({key: data[key] for key in data if key != "crc"})["crc"]:
        raise ValueError("it has been altered: its check number does not match")
