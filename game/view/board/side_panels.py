"""What stands beside and above a well: previews, Hold and players' cards."""

from collections.abc import Iterator

from pygame import Rect, Surface

from game.engine.player import Player
from game.engine.rules import Rules
from game.language import tr, tr_count, tr_in
from game.view.board.layout import Station, tray_slot
from game.view.board.readout import Rows
from game.view.looks.catalogue import Well
from game.view.render import legibility, paint
from game.view.render.canvas import OVER, Sprite, put
from game.view.render.colours import ACCENT, DANGER, MUTED, SEATS, TEXT, Rgb
from game.view.render.lettering import can_fit, size_to_fit, spaced_width, text

_NAME_SPACING = 0.14  # In ems.
_SHORT_NAME_EMS = 3  # A name always has this room, and overhangs the tray of a shrunken well.
_STATUS_EMS = 4  # The same for the words on a partner's card.
_LEAST_SHARE = 0.6  # A tray's name is shrunk to this share of its size before it is abbreviated.


def tray_names() -> tuple[tuple[str, str], tuple[str, str]]:
    """Return the full and the short name of the queue's tray, and then those of Hold's."""
    # Translators: The headings of the coming pieces and of the piece that is held.
    queue, hold = tr("NEXT"), tr("HOLD")
    # Translators: The heading of the coming pieces, abbreviated. At most 4 letters, or 2 wide ones.
    short_queue = tr_in("on a narrow tray", "NEXT")
    # Translators: The heading of the held piece, abbreviated. At most 4 letters, or 2 wide ones.
    short_hold = tr_in("on a narrow tray", "HOLD")
    return (queue, short_queue), (hold, short_hold)


class SidePanels:
    """Draws the Next and Hold trays, or each partner's card."""

    def __init__(self, well: Well, station: Station, rules: Rules) -> None:
        self._well = well
        self._station = station
        self._rules = rules
        self._shown: dict[int, object] = {}  # What each seat's sprites were drawn from.
        self._sprites: dict[int, list[Sprite]] = {}
        self._cells_across, self._slot = tray_slot(rules)

    def paint_trays(self, backdrop: Surface) -> None:
        """Paint the empty trays that the rules use onto the stage's backdrop."""
        station = self._station
        pairs = zip((station.queue, station.hold), tray_names(), strict=True)
        trays = [(tray, names) for tray, names in pairs if tray]
        for tray, _ in trays:
            self._well.paint_tray(backdrop, tray)
        if self._rules.has_partners or not trays:
            return
        labels = self._headings([names for _, names in trays])
        for (tray, _), label in zip(trays, labels, strict=True):
            backdrop.blit(*put(label, tray.centerx, tray.top + station.heading * 0.58, 0.5, 0.5))

    def _headings(self, names: list[tuple[str, str]]) -> list[Surface]:
        """Render the full or the short name of each tray, all in one size and with one spacing."""
        size, width = self._station.label_size, self._station.queue.width
        room = max(width - 2 * max(1, width // 20), _SHORT_NAME_EMS * legibility.least_size)

        def is_legible(name: str) -> bool:
            fitting = size_to_fit(name, size, room, True)
            return can_fit(name, room, True) and fitting >= size * _LEAST_SHARE

        chosen = [full if is_legible(full) else short for full, short in names]
        common = min(size_to_fit(name, size, room, True) for name in chosen)
        is_roomy = all(spaced_width(name, common, True, _NAME_SPACING) <= room for name in chosen)
        spacing = _NAME_SPACING if is_roomy else 0
        return [text(name, common, MUTED, True, spacing, room) for name in chosen]

    def chores(self) -> Iterator[None]:
        """Draw every piece's preview ahead of time, one at each step."""
        for kind in self._rules.kinds:
            for spent in (False, True):
                self._picture(kind, spent)
                yield

    def sprites(self, player: Player, names: Rows, previews: int | None) -> list[Sprite]:
        """Return one player's sprites, drawing them again only if they have changed."""
        name = names[player.seat] if names else ("", "")
        queue = player.queue[:previews]
        shown = (queue, player.hold, player.hold_used, player.level, name)
        if self._shown.get(player.seat) != shown:
            draw = self._card if self._rules.has_partners else self._trays
            self._shown[player.seat] = shown
            self._sprites[player.seat] = draw(player, queue, *name)
        return self._sprites[player.seat]

    def _picture(self, kind: str, spent: bool = False) -> Surface:
        station = self._station
        cell = station.queue.width // self._cells_across
        if self._rules.has_partners:
            cell = station.cell * 7 // 10
        shape = self._rules.rotation.shapes[kind][0]
        return self._well.preview(kind, shape, max(2, cell), spent)

    def _trays(self, player: Player, queue: str, name: str, line: str) -> list[Sprite]:
        station = self._station
        if not station.queue.width:
            return []
        slots = [(kind, station.queue, n) for n, kind in enumerate(queue[: self._rules.previews])]
        if player.hold and station.hold:
            slots.append((player.hold, station.hold, 0))
        sprites = []
        for kind, tray, slot in slots:
            picture = self._picture(kind, tray is station.hold and player.hold_used)
            down = station.heading + tray.width * self._slot * (slot + 0.5)
            sprites.append(put(picture, tray.centerx, tray.top + down, 0.5, 0.5))
        if name and station.info:
            info, size = station.info, station.name_size
            title = text(name, size, SEATS[player.seat % len(SEATS)], True, fit=info.width)
            note = text(
                line if can_fit(line, info.width) else "", size * 5 // 6, MUTED, fit=info.width
            )
            sprites += [
                put(title, info.centerx, info.top, 0.5),
                put(note, info.centerx, info.top + size * 1.4, 0.5),
            ]
        return sprites

    def _status(self, player: Player, room: int) -> tuple[str, Rgb]:
        """Return the words under a partner's level, and their colour."""
        if not (goal := self._rules.goal_level):
            return "", MUTED
        if player.level == goal:
            return tr("DONE"), ACCENT
        if player.level == goal - 1:
            # Translators: Two lines, of 6 letters or fewer. Only a clear can pass the last level.
            return tr("CLEAR\nA LINE"), DANGER
        # Translators: Two short lines under the level that the player has reached.
        words = tr_count("of {count}\nlevel", "of {count}\nlevels", goal)
        fits = all(can_fit(line, room, True) for line in words.splitlines())
        return words if fits else f"/ {goal}", MUTED

    def _card(self, player: Player, queue: str, name: str, line: str) -> list[Sprite]:
        """Return a partner's level and progress to the goal, and a preview over the spawn."""
        station = self._station
        tray = (station.hold, station.queue)[player.seat]
        room = max(tray.width * 19 // 20, _STATUS_EMS * legibility.least_size)
        status, tint = self._status(player, room)
        goal, unit, colour = self._rules.goal_level, tray.height / 240, SEATS[player.seat]
        # Small words that are larger than their share of the card take the room from the track.
        small = max(round(13 * unit), station.least_text, station.label_size * 4 // 5)
        extra = max(0, small - 13 * unit)
        status_size = min(size_to_fit(words, small, room, True) for words in status.split("\n"))
        who = line if can_fit(line, room, True) else ""  # The seat's number says enough.
        lines = [
            (name, 18 * unit + extra, colour, 18 * unit + extra / 2),
            (who, 12 * unit + extra, MUTED, 38 * unit + extra * 1.5),
            (str(player.level), 36 * unit, TEXT, 186 * unit - extra * 2.2),
        ]
        lines += [
            (words, status_size, tint, 212 * unit - extra * 1.6 + n * (16 * unit + extra))
            for n, words in enumerate(status.splitlines())
        ]
        sprites = []
        for words, size, hue, y in lines:
            picture = text(words, round(size), hue, True, fit=room)
            sprites.append(put(picture, tray.centerx, tray.top + y, 0.5, 0.5))
        if goal:
            track = Rect(0, 0, max(4, 16 * unit), max(4, 108 * unit - extra * 4.2))
            track.midtop = tray.centerx, round(tray.top + 56 * unit + extra * 2)
            sprites += _progress(track, player.level, goal, colour if tint is MUTED else tint, unit)
        if queue[: self._rules.previews]:
            sprites.append(self._over_the_spawn(queue[0], player.seat))
        return sprites

    def _over_the_spawn(self, kind: str, seat: int) -> Sprite:
        spawn = self._rules.rotation.piece(kind, *self._rules.spawn(seat, kind))
        rects = [self._well.cell_rect(x, self._rules.visible_rows + 1) for x, _ in spawn.cells()]
        over = rects[0].unionall(rects)
        return put(self._picture(kind), over.centerx, over.top + over.height * 0.2, 0.5, 0.5)


def _progress(track: Rect, level: int, goal: int, colour: Rgb, unit: float) -> list[Sprite]:
    """Return an upright track that fills as a partner's level rises, with the goal at its top."""
    radius = track.width // 3
    sprites = [put(paint.card(track.size, radius, (30, 42, 78, 255)), *track.topleft)]
    if height := track.height * level // max(goal, level):
        bar = paint.card(track.size, radius, (*colour, 255))
        area = (0, track.height - height, track.width, height)
        sprites.append((bar, (track.left, track.bottom - height), area, OVER))
    stop = paint.card((track.width * 2, max(2, round(3 * unit))), 1, (*DANGER, 255))
    return [*sprites, put(stop, track.centerx, track.top, 0.5, 0.5)]
