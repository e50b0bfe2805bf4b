"""Playing by touch: gestures anywhere, or on-screen buttons under both thumbs."""

from functools import cache

from pygame import Rect

from game.engine.buttons import CCW, CW, HARD, HOLD, SHIFTS, SOFT, TURNS
from game.engine.events import Event
from game.engine.rules import Rules
from game.host.signals import TOUCH, Pointer
from game.input.bindings import BUTTONS
from game.input.gestures import Stroke
from game.input.presses import Presses
from game.language import current, phrase, tr
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.board import dock, gesture_hints
from game.view.board.layout import Layout
from game.view.board.readout import Rows
from game.view.render.canvas import Sprite
from game.view.render.viewport import Viewport

DOCK_ROWS = 2.4
_FACES = {"left": "back", "right": "forward", "hold": phrase("Hold"), "flip": "180"}
_FACES |= {name: name for name in ("soft", "hard", "cw", "ccw")}
_FLICK = "flick"  # The key that holds Soft drop after a flick, where there is no hard drop.
_LEFT_SHARE = 4  # A tap in the leftmost quarter turns the other way.
GESTURES = {
    SHIFTS: (phrase("Move"), phrase("Drag")),
    CW: (phrase("Rotate right"), phrase("Tap")),
    CCW: (phrase("Rotate left"), phrase("Tap far left")),
    SOFT: (phrase("Soft drop"), phrase("Drag down")),
    HARD: (phrase("Drop"), phrase("Flick down")),
    HOLD: (phrase("Hold"), phrase("Swipe up")),
}
_GESTURE_HINTS = {
    SHIFTS: phrase("Drag: move"),
    CW: phrase("Tap: rotate right"),
    CCW: phrase("Tap far left: rotate left"),
    SOFT: phrase("Drag down: soft drop"),
    HARD: phrase("Flick down: drop"),
    HOLD: phrase("Swipe up: hold"),
}


@cache
def button_faces(language: str) -> dict[str, str]:
    """Return what each on-screen button shows: an icon's name, or words.

    `language` must be the one in use. It is only the key of the cache.
    """
    return _FACES | {"hold": tr(_FACES["hold"])}


@cache
def _gesture_rows(buttons: tuple[int, ...], language: str) -> Rows:
    return tuple(
        (tr(action), tr(gesture)) for action, gesture in map(GESTURES.__getitem__, buttons)
    )


def _gestures(rules: Rules) -> dict[int, tuple[str, str]]:
    return {button: row for button, row in GESTURES.items() if rules.hold or button != HOLD}


def gesture_help(rules: Rules) -> tuple[str, Rows]:
    """Return the gestures in words, as a line and as a list."""
    gestures = _gestures(rules)
    rows = _gesture_rows(tuple(gestures), current())
    return " • ".join(tr(_GESTURE_HINTS[button]) for button in gestures), rows


def arrangement_name(viewport: Viewport) -> str:
    """Return the setting that holds the player's own places for buttons in this window."""
    return "buttons.sideways" if viewport.width > viewport.height else "buttons.upright"


def usual_places(layout: Layout, rules: Rules) -> dict[str, Rect]:
    """Return the buttons that these rules have, where they are until the player moves them."""
    right = layout.dock.copy()
    if layout.wide:
        left = right.move_to(left=layout.panel.left)
    else:
        right.width = right.width * 12 // 25
        left, right = right, right.move_to(right=layout.dock.right)
    upper_left = ["hold", "soft"] if rules.hold else ["soft"]
    offered = {"flip": rules.half_turns, "hard": rules.hard_drop}
    upper_right = [name for name, works in offered.items() if works]
    if not upper_right:  # Soft drop takes the place of the hard drop, under the right thumb.
        upper_right = [upper_left.pop()]
    return dock.grid(left, [upper_left, ["left", "right"]]) | dock.grid(
        right, [upper_right, ["ccw", "cw"]]
    )


class Touch:
    """Turns one seat's fingers into buttons, and shows each gesture until it has been tried."""

    def __init__(self, ui: Ui, settings: Settings, rules: Rules, presses: Presses) -> None:
        self._ui = ui
        self._settings = settings
        self._rules = rules
        self._presses = presses
        self._strokes: dict[int, Stroke] = {}
        self._holding: dict[int, str] = {}  # A finger, and the button under it.
        self._untried = {} if settings["taught"] else _gestures(rules)
        for button in ui.devices.gestures_tried:
            self._untried.pop(button, None)
        self._early_taps: list[int] = []  # Shifts and turns that wait for the next piece.
        self._is_flicked = False
        self._placed: tuple[object, dict[str, Rect]] = None, {}  # With what they came from.
        self.awaits_piece = False  # Whether the seat is in the delay between two pieces.
        self.needs_buttons = False  # A lesson can ask for buttons, whatever the setting is.

    @property
    def has_buttons(self) -> bool:
        """Whether on-screen buttons are in use, in place of gestures."""
        is_wanted = self.needs_buttons or self._settings["touch"] == "buttons"
        return self._ui.devices.in_use == TOUCH and is_wanted

    def places(self, layout: Layout) -> dict[str, Rect]:
        """Return where each on-screen button is."""
        if not self.has_buttons:
            return {}
        viewport = self._ui.viewport
        stored = self._settings[arrangement_name(viewport)]
        if self._placed[0] != (given := (layout, viewport, stored)):
            places = usual_places(layout, self._rules)
            if stored:
                from game.screens.play.arrangement import arranged

                places = arranged(stored, places, layout, viewport)
            self._placed = given, places
        return self._placed[1]

    def input(self, signal: Pointer, layout: Layout) -> None:
        """Take a finger's press, move or release."""
        if self.has_buttons:
            self._on_buttons(signal, layout)
        else:
            self._as_gesture(signal, layout)

    def _on_buttons(self, signal: Pointer, layout: Layout) -> None:
        finger, before = signal.finger, self._holding.get(signal.finger)
        places = self.places(layout).items()
        under = next((name for name, rect in places if rect.collidepoint(signal.spot)), "")
        # A thumb may roll between Left and Right. Sliding onto anything else is an accident.
        rolled = signal.phase == "move" and {under, before} == {"left", "right"}
        if signal.phase in ("release", "cancel") or rolled:
            self._holding.pop(finger, None)
            self._presses.release(signal.time_ms, str(finger))
        if rolled or (signal.phase == "press" and under):
            self._holding[finger] = under
            self._presses.press(signal.time_ms, str(finger), BUTTONS[under])

    def _as_gesture(self, signal: Pointer, layout: Layout) -> None:
        viewport = self._ui.viewport
        x, y = signal.x / viewport.density, signal.y / viewport.density
        taps = []
        if signal.phase == "press":
            self._end_flick(signal.time_ms)  # A new touch catches the piece, to slide or turn it.
            cell = layout.main.cell / viewport.density
            on_left = signal.x < viewport.width / _LEFT_SHARE
            self._strokes[signal.finger] = Stroke(signal.time_ms, x, y, cell, on_left)
        elif signal.phase == "move" and signal.finger in self._strokes:
            taps = self._strokes[signal.finger].move(signal.time_ms, x, y)
        elif (stroke := self._strokes.pop(signal.finger, None)) and signal.phase == "release":
            taps = stroke.lift(signal.time_ms)
        for button in taps:
            self._tap(signal.time_ms, button)
            self._note_tried(SHIFTS if button & SHIFTS else button)

    def _note_tried(self, gesture: int) -> None:
        if self._untried.pop(gesture, None):
            self._ui.stale = True
            self._ui.devices.gestures_tried.add(gesture)
            if not self._untried:
                self._settings["taught"] = True

    def _tap(self, time_ms: float, button: int) -> None:
        if self.awaits_piece:
            if button & (SHIFTS | TURNS):
                self._early_taps.append(button)
        elif button == HARD and not self._rules.hard_drop:
            self._is_flicked = True
            self._presses.press(time_ms, _FLICK, SOFT)
        else:
            self._presses.tap(time_ms, button)
            if button == HARD and not self._rules.hard_drop_locks:
                # A flick means "put it there", and a sonic drop alone does not.
                self._presses.tap(time_ms, SOFT)

    def _end_flick(self, time_ms: float) -> None:
        if self._is_flicked:
            self._is_flicked = False
            self._presses.release(time_ms, _FLICK)

    def piece_enters(self, time_ms: float) -> None:
        """Play the drags and taps that were made while the piece was on its way."""
        for button in self._early_taps:
            self._presses.tap(time_ms, button)
        self._early_taps, self.awaits_piece = [], False

    def forgo_teaching(self) -> None:
        """Show no card of gestures in this game."""
        self._untried.clear()

    @property
    def lesson(self) -> Rows:
        """The gestures yet to be tried, while the player is using gestures."""
        by_gestures = self._untried and self._ui.devices.in_use == TOUCH and not self.has_buttons
        return _gesture_rows(tuple(self._untried), current()) if by_gestures else ()

    def piece_locked(self, time_ms: float) -> None:
        """End the strokes in progress, which were meant for the piece that has locked."""
        self._end_flick(time_ms)
        for stroke in self._strokes.values():
            stroke.spent = True

    def vibrate(self, events: list[Event], seat: int) -> None:
        """Let the hands feel a seat's locks, clears and garbage, if the player has asked to."""
        strength = self._settings["vibration"]
        if strength != "off" and self._ui.devices.in_use == TOUCH:
            from game.input.vibration import pattern_for

            if pattern := pattern_for([it for it in events if it.seat == seat], strength):
                self._ui.display.vibrate(pattern)

    def let_go(self) -> None:
        """Forget the fingers that are down."""
        self._strokes.clear()
        self._holding.clear()
        self._early_taps.clear()

    def sprites(self, layout: Layout, is_listed: bool) -> list[Sprite]:
        """Draw the buttons, or the gestures still to try unless they are listed already."""
        if rows := self.lesson:
            viewport = self._ui.viewport
            card = [] if is_listed else gesture_hints.gestures(rows, layout, viewport)
            if CCW in self._untried:
                card += gesture_hints.left_strip(viewport.width // _LEFT_SHARE, layout, viewport)
            return card
        places = self.places(layout)
        return (
            dock.buttons(places, button_faces(current()), self._holding.values(), layout.unit)
            if places
            else []
        )
