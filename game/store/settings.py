"""The player's choices. Only those that were changed are stored."""

from collections.abc import Callable
from typing import Any

from game.store.shelf import Data, Document, Shelf

VERSION = 1


def _one_of(*choices: object) -> Callable[[Any], bool]:
    return lambda value: any(value == c and type(value) is type(c) for c in choices)


def _whole(least: int, most: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value <= most


# A name, its default and its check. `view.classic` is checked as `view`.
_SCHEMA: dict[str, tuple[Any, Callable[[Any], bool]]] = {
    "view": (None, _one_of("neon", "flat")),
    "volume": (70, _whole(0, 100)),
    "muted": (False, _one_of(True, False)),
    "motion": ("system", _one_of("system", "calm", "full")),
}


def _parse(values: Data) -> Data:
    for name, value in values.items():
        family = name.partition(".")[0]
        if family in _SCHEMA and not _SCHEMA[family][1](value):
            raise ValueError(f"the setting {name[:30]} has a value it cannot take")
    return values


class Settings(Document[Any]):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf, "settings", VERSION, _parse)

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name, _SCHEMA[name.partition(".")[0]][0])

    def __setitem__(self, name: str, value: Any) -> None:
        self.change(lambda values: values.update({name: value}))

    def reset(self, name: str) -> None:
        self.change(lambda values: values.pop(name, None))
