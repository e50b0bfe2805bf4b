"""The stack of screens. Only this opens and closes them, and it mirrors them in the history."""

from math import dist

from game.app.services import Services
from game.app.wiring import screen_for
from game.host.signals import MOUSE, TOUCH, Input, Pointer
from game.screens.routes import Place, Route
from game.screens.screen import Screen
from game.screens.ui import Open, Replace

# How soon and how near, in ms and CSS pixels, a second press belongs to the first.
_DOUBLE = {MOUSE: (500, 8), TOUCH: (350, 20)}


class Navigator:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._ui = services.ui
        self.screens: list[Screen] = []
        self._trail: list[str] | None = None
        self._opened_by: Pointer | None = None
        self._push(Place.HOME)
        self.top.show()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def input(self, signal: Input) -> None:
        """What a click opens does not hear the rest of a double click."""
        if isinstance(signal, Pointer) and self._repeats_the_opening(signal):
            return
        before = (self.top, self.top.menu)
        self.top.input(signal)
        self.settle()
        if isinstance(signal, Pointer) and before != (self.top, self.top.menu):
            self._opened_by = signal

    def _repeats_the_opening(self, signal: Pointer) -> bool:
        first = self._opened_by
        if not first or signal.phase != "press":
            return False
        soon_ms, near_css = _DOUBLE[signal.device]
        is_near = dist(signal.spot, first.spot) < near_css * self._ui.css_pixel
        return is_near and signal.time_ms - first.time_ms < soon_ms

    def back(self, steps: int) -> None:
        self._trail = None  # The browser has moved, whether or not a screen does.
        for _ in range(steps):
            self.top.back()
            self.settle()

    def settle(self) -> None:
        """Take the steps that screens have asked for."""
        steps = self._ui.steps
        if not steps:
            return
        while steps:
            step = steps.pop(0)
            if isinstance(step, Open):
                self._close_to(next((s for s in self.screens if s is step.over), self.top))
                self._push(step.route)
            elif isinstance(step, Replace):
                self._replace(step.route)
            else:
                self._close_to(self.screens[max(0, len(self.screens) - 2)])
        self.top.show()
        self._ui.invalidate()

    def objection(self) -> str:
        return next(filter(None, (screen.objection() for screen in self.screens)), "")

    def _replace(self, route: Route | None) -> None:
        if objection := self.objection():
            return self._ui.say(objection)
        self._close_to(self.screens[0])
        return None if route is None else self._push(route)

    def _push(self, route: Route) -> None:
        if self.screens:
            self.top.cover()
            if self.top.menu:
                self.top.menu.let_go()
        self.screens.append(screen_for(route, self._services))
        self._ui.invalidate()
        self.top.enter()

    def _close_to(self, screen: Screen) -> None:
        while self.top is not screen:
            self.screens.pop().leave()

    def mirror(self) -> None:
        """Have the history and the address follow the screens."""
        trail: list[str] = []
        for screen in self.screens:
            trail += [ending or "".join(trail[-1:]) for ending in screen.trail()]
        if trail != self._trail:
            self._trail = trail
            self._services.host.tab.show_trail(trail)
