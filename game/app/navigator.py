"""The stack of screens. Only this opens and closes them, and it mirrors them in the history."""

from collections.abc import Callable
from functools import partial
from math import dist

from game.app.history import History, HistoryEntry
from game.app.route_table import address_of, as_anyones, route_at, screen_for
from game.app.waiting import WaitingScreen
from game.host import late_code
from game.host.signals import MOUSE, TOUCH, Input, Pointer
from game.language import tr
from game.screens.routes import Route, To
from game.screens.screen import Screen
from game.screens.services import Services
from game.screens.ui import Navigation

# How soon and how near, in ms and CSS pixels, a second press belongs to the first.
_DOUBLE = {MOUSE: (500, 8), TOUCH: (350, 20)}
_LONGEST_SHOWN = 30_000  # A longer address is still noted, but is kept out of the address bar.


class _Level:
    """What the navigator knows of one open screen."""

    def __init__(self) -> None:
        # Its entries in the history. Only Back reduces them, so that pausing leaves them alone.
        self.entries = 1
        self.route: Route | None = None
        self.address: str | None = None  # That route's, which may have a whole replay in it.
        self.public_address: str | None = None  # The same, as it may be copied to a friend.


class Navigator:
    """Carries out the steps that screens ask for, and the browser's Back and Forward."""

    def __init__(self, services: Services) -> None:
        self._services, self._ui, self.screens = services, services.ui, services.screens
        self._levels: list[_Level] = []  # One for each screen.
        self._history = History(services.host.tab)
        self._to_reopen: list[HistoryEntry] = []
        self._reopening: HistoryEntry | None = None  # Its screen is still loading.
        self._last_change: Pointer | None = None
        self._has_mirrored = False
        self._push(To.HOME)
        self.top.show()

    @property
    def top(self) -> Screen:
        """The screen that is on show."""
        return self.screens[-1]

    def objection(self) -> str:
        """Say why the open screens may not be closed to make way for a game, if they may not."""
        return next(filter(None, (screen.objection() for screen in self.screens)), "")

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something now or, if it needs the late code, show the wait and do it afterwards."""
        try:
            action()
        except late_code.MissingError:
            self._wait().actions.append(action)

    def _wait(self) -> WaitingScreen:
        """Return the screen that waits for the late code, opening it if need be."""
        if isinstance(top := self.top, WaitingScreen):
            return top

        def go_on() -> None:
            self._levels.pop()
            self.screens.pop()
            for action in waiting.actions:
                action()
                self.settle()
            self.settle()
            self.top.show()
            self._ui.invalidate()

        self._push(waiting := WaitingScreen(self._services, go_on))
        return waiting

    def input(self, signal: Input) -> None:
        """Pass input to the top screen. If a click changes it, a double click is ignored."""
        if not isinstance(signal, Pointer) or signal.phase == "move":
            self.top.input(signal)
            self.settle()
        elif not self._is_a_second_click(signal):
            before = self._under_the_pointer(signal)
            self.top.input(signal)
            self.settle()
            if before != self._under_the_pointer(signal):
                self._last_change = signal

    def _under_the_pointer(self, signal: Pointer) -> object:
        """Return the screen, its menu and, as a click ends, the label of the clicked item."""
        menu = self.top.menu
        items = menu.page().items[menu.selected :] if menu and signal.phase == "release" else []
        return self.top, menu, items[0].label if items else ""

    def _is_a_second_click(self, signal: Pointer) -> bool:
        first = self._last_change
        if not first or signal.phase != "press":
            return False
        soon_ms, near_css = _DOUBLE[signal.device]
        is_near = dist(signal.spot, first.spot) < near_css * self._ui.css_pixel
        return is_near and signal.time_ms - first.time_ms < soon_ms

    def back(self, steps: int) -> None:
        """Follow the browser's Back. A screen that chooses to stay gets its entry again."""
        self._history.moved(-steps)
        for _ in range(steps):
            self._levels[-1].entries = 1
            self.top.back()
            self.settle()

    def forward(self, steps: int) -> None:
        """Follow the browser's Forward, by opening again what those entries held."""
        self._to_reopen += self._history.moved(steps)
        self.settle()

    def follow_new_entry(self) -> None:
        """Note that the browser has made an entry of its own, for a fragment that was typed."""
        self._history.moved(1)

    def restore(self) -> bool:
        """Open the screens that this tab had before a reload. Return False on a new visit."""
        if not (entries := self._history.up_to_here()):
            return False
        self._reopening, *self._to_reopen = entries
        self.settle()
        return True

    @property
    def is_a_reload(self) -> bool:
        """Whether this tab has had screens open at this address before."""
        return bool(self._history.up_to_here())

    def settle(self) -> None:
        """Take the steps that screens have asked for, then reopen any screens that are waiting."""
        steps = self._ui.steps
        if not (steps or self._to_reopen or self._reopening):
            return
        while steps or self._reopen_next():
            if steps:
                self._take(steps.pop(0))
        self.top.show()
        self._ui.invalidate()

    def _take(self, step: Navigation) -> None:
        if not isinstance(step.opens, Screen):  # The player has gone somewhere else meanwhile.
            self._to_reopen, self._reopening = [], None
        if not step.closes and self._lies_beneath(step.opens):
            step = Navigation("top")
        if step.closes in ("game", "all") and (objection := self.objection()):
            return self._ui.say(objection)
        entries, kept = self._levels[-1].entries, self._screens_kept_by(step)
        while len(self.screens) > kept:
            self._levels.pop()
            self.screens.pop().leave()
        try:
            if step.opens is not None:
                self._push(step.opens)
                self._levels[-1].entries = entries if step.closes == "top" else 1
        except ValueError as error:
            self._ui.say(tr("That cannot be opened: {cause}.", cause=error))
        except late_code.MissingError:
            steps = self._ui.steps
            postponed, steps[:] = [Navigation("", step.opens), *steps], []
            self._wait().actions.append(partial(steps.extend, postponed))
        return None

    def _lies_beneath(self, target: Route | Screen | None) -> bool:
        """Say whether this is the menu under the top one, which is gone back to and not stacked."""
        return isinstance(target, To) and any(it.route is target for it in self.screens[-2:-1])

    def _screens_kept_by(self, step: Navigation) -> int:
        screens = self.screens
        match step.closes:
            case "top":
                return max(1, len(screens) - 1)
            case "game":
                return next((n for n, it in enumerate(screens) if it.holds_game), len(screens))
            case "all":
                return 1
            case Screen() as over if over in screens:
                return screens.index(over) + 1
        return len(screens)

    def _push(self, target: Route | Screen) -> None:
        if self.screens:
            self.top.cover()
            if self.top.menu:
                self.top.menu.let_go()
        self.screens.append(
            target if isinstance(target, Screen) else screen_for(target, self._services)
        )
        self._levels.append(_Level())
        self._ui.invalidate()

    def _reopen_next(self) -> bool:
        """Open one waiting entry. Return False if there is none, or its turn has not come."""
        if self.top.is_loading:
            return False
        if self._reopening:
            self.top.show()
            self.top.go_to_place(self._reopening.place)
            self._reopening = None
        if not self._to_reopen:
            return False
        entry = self._to_reopen.pop(0)
        try:
            if entry.address and (route := route_at(entry.address)):
                self._push(route)
                self._reopening = entry
                return True
        except ValueError:
            pass
        except late_code.MissingError:
            self._to_reopen.insert(0, entry)
            self._wait()
            return False
        # An entry with nothing to open stays in the history, so that Forward can go on past it.
        self._levels[-1].entries += 1
        return True

    def mirror(self) -> None:
        """Have the history and the address bar follow the screens."""
        # The link that opened the page stays in the address bar until it has been followed.
        if self._to_reopen or (isinstance(self.top, WaitingScreen) and not self._has_mirrored):
            return
        self._has_mirrored = True
        entries, shown = list[HistoryEntry](), ""
        for screen, level in zip(self.screens, self._levels, strict=True):
            route, link = screen.bookmark()
            if type(route) is not type(level.route) or route != level.route:
                level.route, level.address = route, address_of(route)
                public = as_anyones(route)
                level.public_address = level.address if public == route else address_of(public)
            if link is not None:
                shown = f"?{link}" if link else ""
            elif level.public_address is not None and len(level.public_address) <= _LONGEST_SHOWN:
                shown = level.public_address
            level.entries = max(level.entries, screen.history_entries())
            entries.append(HistoryEntry(shown, level.address, screen.place()))
            entries += [HistoryEntry(shown)] * (level.entries - 1)
        self._history.show(entries)
