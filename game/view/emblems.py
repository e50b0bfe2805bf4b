"""The pictures that decorate menus."""

from functools import lru_cache

from pygame import Surface

from game.engine.rotation import shapes
from game.view import flat
from game.view.layout import Viewport

_PICTURES = {
    "I": "####",
    "O": "##/##",
    "T": ".#./###",
    "S": ".##/##.",
    "Z": "##./.##",
    "J": "#../###",
    "L": "..#/###",
}


def emblem(kind: str, cell: int) -> Surface:
    return flat.preview(kind, shapes(_PICTURES[kind])[0], cell)


@lru_cache(maxsize=1)
def menu_backdrop(viewport: Viewport) -> Surface:
    return flat.backdrop(viewport, None)  # type: ignore[arg-type]
