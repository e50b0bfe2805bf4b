"""Entering a short text: by the device's keyboard and input method, or from a grid of letters."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase, digits
from typing import Any

from pygame import Rect

from game.host.signals import Down, Edited, Input, Typed
from game.language import tr_count, tr_in
from game.screens.menu import Menu
from game.view.menus import text_field
from game.view.menus.page import Item, Page
from game.view.render.canvas import Sprite

_COLUMNS = 7
_MENU_KEYS = ("ArrowUp", "ArrowDown", "PageUp", "PageDown", "Enter", "NumpadEnter", "Escape")
_GRID_KEYS = ("ArrowLeft", "ArrowRight", "Space")


def printable(text: str) -> str:
    """Return text with plain spaces, and without the characters that cannot be shown."""
    return "".join(" " if it.isspace() else it for it in text if it.isspace() or it.isprintable())


class TextEntry:
    """A field in a menu, with a grid for a gamepad. The first letter replaces what was `offered`.

    `clean` returns what may be kept of a text. The screen passes on `input` and `narration`.
    """

    def __init__(
        self,
        menu: Menu,
        offered: str,
        most_letters: int,
        clean: Callable[[str], str] = printable,
        grid: str = f"{ascii_uppercase}{digits} ",
    ) -> None:
        self._menu, self._most_letters, self._clean, self._grid = menu, most_letters, clean, grid
        self.text = offered
        self._is_offered = True
        self._composing = ""
        self._box: Rect | None = None

    def _set(self, text: str) -> None:
        self.text, self._is_offered = self._clean(text)[: self._most_letters], False

    def _add(self, letters: str) -> None:
        if self._clean(letters):
            self._set(letters if self._is_offered else self.text + letters)

    def _pick(self, letter: str) -> None:
        starts_a_word = self._is_offered or self.text[-1:] in ("", " ")
        self._add(letter if starts_a_word else letter.lower())

    def _delete(self) -> None:
        self._set(self.text[:-1])

    @property
    def _menu_keys(self) -> tuple[str, ...]:
        """The keys that work the menu, and so do not type."""
        items = self._menu.page().items
        is_on_the_grid = any(item.cell for item in items[self._menu.selected :][:1])
        return _MENU_KEYS + _GRID_KEYS if is_on_the_grid else _MENU_KEYS

    def input(self, signal: Input) -> bool:
        """Take a signal that changes the text, and return whether it was one."""
        match signal:
            case Edited(text):
                self._set(text)
            case Typed(text, is_final=False):
                self._composing = text
            case Typed(text):
                self._composing = ""
                self._add(text)
            case Down(code="Backspace"):
                self._delete()
            case Down(code=code, label=label) if len(label) == 1 and code not in self._menu_keys:
                self._add(label)
                return bool(self._clean(label))
            case _:
                return False
        return True

    def narration(self, label: str) -> dict[str, Any]:
        """Return what the host needs to take typing: where the field is, in the canvas's pixels,
        what it holds, whether that is selected, and the keys that it must leave to the menu.
        """
        if not self._box:
            return {}
        field = {"label": label, "text": self.text, "selected": self._is_offered}
        return {"field": field | {"box": list(self._box), "keys": self._menu_keys}}

    def _draw(self, area: Rect, unit: float) -> list[Sprite]:
        self._box = area
        return text_field.sprites(self.text, self._composing, self._is_offered, area, unit)

    def added_to(self, page: Page) -> Page:
        """Return a page with the field above its items, and the grid below them."""
        keys = [
            Item(tr_in("a key", "Space") if each == " " else each, partial(self._pick, each))
            for each in self._grid
        ]
        keys.append(Item(tr_in("a key", "Del"), self._delete))
        grid = [
            key._replace(beside=place % _COLUMNS > 0, cell=(place % _COLUMNS, _COLUMNS))
            for place, key in enumerate(keys)
        ]
        footer = page.footer or tr_count(
            "Type or pick up to {count} letter.",
            "Type or pick up to {count} letters.",
            self._most_letters,
        )
        return page._replace(
            items=[*page.items, *grid],
            footer=footer,
            figure=self._draw,
            figure_units=text_field.UNITS,
            figure_is_pinned=True,
            least_rows=1,
            figure_words=self.text,
        )
