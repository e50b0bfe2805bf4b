"""A perspective camera. World units are cells: x right, y up, z out of the well's front."""

from math import cos, radians, sin

from pygame import Rect

Point = tuple[float, float]
Vector = tuple[float, float, float]


class Camera:
    """It looks along -z, pitched down; `aim` shifts its lens to frame the subject."""

    def __init__(self, eye: Vector, pitch_degrees: float) -> None:
        self.eye = eye
        self._cos, self._sin = cos(radians(pitch_degrees)), sin(radians(pitch_degrees))
        self._focal = 1.0
        self._centre = (0.0, 0.0)

    def _depth(self, y: float, z: float) -> float:
        return (self.eye[2] - z) * self._cos + (self.eye[1] - y) * self._sin

    def project(self, x: float, y: float, z: float = 0) -> Point:
        eye_x, eye_y, eye_z = self.eye
        scale = self._focal / self._depth(y, z)
        down = (eye_y - y) * self._cos - (eye_z - z) * self._sin
        return self._centre[0] + (x - eye_x) * scale, self._centre[1] + down * scale

    def aim(self, x: float, y: float, pixel: Point, cell_pixels: float) -> "Camera":
        """Put a point of the front plane on a pixel, with a cell there this wide."""
        self._focal = cell_pixels * self._depth(y, 0)
        self._centre = (0.0, 0.0)
        left, top = self.project(x, y)
        self._centre = (pixel[0] - left, pixel[1] - top)
        return self

    def cell_rect(self, x: float, y: float, z: float = 0, grow: float = 0) -> Rect:
        """The pixels of a cell's square at a depth."""
        left, right = self.project(x - grow, y + 0.5, z), self.project(x + 1 + grow, y + 0.5, z)
        top, bottom = self.project(x, y + 1 + grow, z), self.project(x, y - grow, z)
        corner = (round(left[0]), round(top[1]))
        return Rect(corner, (round(right[0]) - corner[0], round(bottom[1]) - corner[1]))


def facing_well(well: Rect, columns: int, rows: int) -> Camera:
    """From above the middle, so the stack shows its top faces, and scaled to fill `well`."""
    camera = Camera((columns / 2, rows * 0.7, 20), 8)
    camera.aim(columns / 2, 0, (0, 0), 1)
    cell_pixels = well.height / -camera.project(0, rows)[1]
    return camera.aim(columns / 2, 0, well.midbottom, cell_pixels)
