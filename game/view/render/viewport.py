"""The window that is drawn in, and how large things should be in it."""

from typing import NamedTuple

from pygame import Rect

TARGET_CSS = 44  # The least size of anything that a finger must hit.


class Viewport(NamedTuple):
    width: int
    height: int
    density: float
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def safe(self) -> Rect:
        """The part that is clear of notches."""
        left, top, right, bottom = self.insets
        return Rect(left, top, self.width - left - right, self.height - top - bottom)

    @property
    def unit(self) -> float:
        """Pixels to a unit of the 1280x720 design, kept large enough to read.

        It follows the window only in part. If it followed it wholly, zooming would change nothing.
        """
        fitted = min(self.safe.height / 720, self.safe.width / 420) / self.density
        return self.density * max(0.85, 1 + (fitted - 1) * (0.3 if fitted > 1 else 0.6))

    @property
    def target(self) -> int:
        return round(max(TARGET_CSS * self.density, TARGET_CSS * min(self.unit, 3 * self.density)))
