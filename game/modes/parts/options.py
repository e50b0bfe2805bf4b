"""The choices that a mode offers: words, switches and numbers."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Value = str | int | bool


class Option(NamedTuple):
    name: str  # In links, in `new_game`, and as a keyword of the mode's `rules`.
    label: str
    choices: Mapping[Any, str]  # Each value, and what the menu calls it.
    default: Value
    number_tag: str = "{value} {name}"
    untagged: Value = ""  # The value that the mode had before it had this option.

    def accepts(self, value: object) -> bool:
        return type(value) is type(self.default) and value in self.choices

    def check(self, value: Any) -> None:
        if not self.accepts(value):
            values = [str(choice) for choice in self.choices]
            listed = ", ".join(values if len(values) < 9 else [*values[:2], "…", values[-1]])
            raise ValueError(f"{self.name} must be one of {listed}, not {value!r}")

    def parse(self, text: str) -> Value:
        """The value that a link spells so. A switch is also 0 or 1."""
        spellings = {str(value).lower(): value for value in self.choices}
        if isinstance(self.default, bool):
            spellings |= {"0": False, "1": True}
        value: Value = spellings.get(text.lower(), text[:30])
        self.check(value)
        return value

    def tag(self, value: Value) -> str:
        """What sets games with this value apart. Records are filed by it, so it is a format."""
        if not value or value == self.untagged:
            return ""
        if isinstance(value, str):
            return value
        return self.name if value is True else self.number_tag.format(value=value, name=self.name)


def words(name: str, label: str, values: Iterable[str], default: str = "") -> Option:
    choices = {value: value.title() for value in values}
    return Option(name, label, choices, default or next(iter(choices)))


def switch(name: str, label: str, off: str = "Off", on: str = "On") -> Option:
    return Option(name, label, {False: off, True: on}, False)


def number(
    name: str, label: str, values: Iterable[int], unit: str = "", default: int | None = None
) -> Option:
    choices = {value: f"{value} {unit}".strip() for value in values}
    return Option(name, label, choices, next(iter(choices)) if default is None else default)
