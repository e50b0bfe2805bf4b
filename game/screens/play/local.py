"""A game on this machine. Whatever closes it, restarts it or interrupts it, it is not lost."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game.engine.rules import TICKS_PER_SECOND
from game.host.base import Tab
from game.host.signals import (
    TOUCH,
    Blurred,
    Down,
    Hidden,
    Input,
    Quit,
    Shown,
    Signal,
    StorageChanged,
    Unplugged,
)
from game.match.request import Request
from game.match.seats import ANY, Source, computer, gamepad
from game.match.series import Series
from game.screens import routes, wording
from game.screens.play.driver import Command
from game.screens.play.live import LiveDriver
from game.screens.play.saving import SavedGame
from game.screens.play.seating import is_missing
from game.screens.play.stages import Stages
from game.screens.ui import Ui
from game.store.saves import Saves
from game.view.board.hud import Readout
from game.view.board.layout import Extras
from game.view.menus.page import Item, Page

if TYPE_CHECKING:
    from game.view.board.caption import Caption

GAME_NOTE = "game"  # Kept by the tab, so that a reload comes back to its own game and no other.
_SAVE_EVERY_MS = 2000.0  # A killed tab gives no warning.
_FINESSE_LINES = 2
_TAKE_BACK_TICKS = 60 * TICKS_PER_SECOND


class LocalDriver(LiveDriver):
    def __init__(
        self, ui: Ui, stages: Stages, saves: Saves, tab: Tab, route: routes.Play | routes.Resume
    ) -> None:
        super().__init__(ui, stages, saves, route.request)
        self._tab = tab
        self._route = route
        self._restarted: SavedGame | None = None
        self._stood_in_for: tuple[Source, ...] = ()  # The seats before the computer took one.
        self._untouched = False  # It was stored earlier, and has not been played on since.
        self._ended = False  # By the player's own choice.

    def enter(self) -> None:
        if isinstance(self._route, routes.Resume):
            self._go_on(self._route)
        else:
            self._start(self._route.countdown)

    def _start(self, countdown: bool) -> None:
        request = self.request._replace(series=Series(self.request.series.first_to))
        self.begin(self._new_game(request), countdown)

    def _new_game(self, request: Request) -> routes.Resume:
        return routes.Resume(request, self.new_match(request), "", True, self._route.link)

    def _go_on(self, game: routes.Resume) -> None:
        self.begin(game)
        self._untouched = True
        if not self.banner:
            self.halt([])
            self.save()

    def begin(self, game: routes.Resume, countdown: bool = False) -> None:
        self._last_save = (self.ui.now_ms, -1)
        self._next_round: SavedGame | None = None
        super().begin(game, countdown)
        self._tab.note(GAME_NOTE, self.saved.name)

    def run(self, countdown: bool) -> None:
        self._untouched = False
        super().run(countdown)

    def save(self) -> None:
        self._last_save = (self.ui.now_ms, self.game.tick)
        if self.game.tick >= _TAKE_BACK_TICKS:
            self._let_restarted_go()
        if self._is_still_ours() and not self.game.outcome:
            self.saved.suspend()

    def _is_still_ours(self) -> bool:
        if not (ours := self.saved.is_ours):
            self.ui.say("That game has gone on in another tab.")
            self.ui.replace()
        return ours

    def leave(self) -> None:
        self._tab.note(GAME_NOTE, "")
        if self.game.outcome or self._ended:
            return
        if self.is_worth_keeping():
            self.saved.set_aside()
        else:
            self.saved.conclude()

    def is_worth_keeping(self) -> bool:
        return bool(self.request.series.rounds) or any(each.pieces for each in self.game.players)

    def take_fumen(self, text: str) -> bool:
        """False if this game has no use for one. Raises ValueError if it cannot be read."""
        return False

    def end(self) -> None:
        self._ended = True
        self.saved.conclude(always=self.saved.has_begun)
        if self.saved.has_begun:
            self.ui.say("The game is ended. Records has its replay.")
        self.ui.close()

    def finish(self) -> None:
        self.saved.conclude()
        if self.game.outcome and self.game.outcome.is_won:
            self._let_restarted_go()
        if not self.series.is_over:  # The next round is stored at once, so the match is never lost.
            game = self._new_game(self.request._replace(series=self.series))
            self._next_round = SavedGame(self.saves, self.ui.devices.pads, game)
            self._next_round.suspend()
            self._tab.note(GAME_NOTE, self._next_round.name)
        super().finish()

    def _begin_next_round(self, waiting: SavedGame) -> None:
        self.begin(waiting.to_resume(), countdown=True)
        self.save()

    def restart(self) -> None:
        """It acts at once. A long or shared game waits a while, in case that was a slip."""
        saved, game = self.saved, self.game
        if self.request.series.rounds and not (game.tick or self.banner):
            return  # The key that began this round has been pressed twice.
        if not game.outcome and (
            saved.is_long or (len(game.players) > 1 and game.tick + self.series.rounds)
        ):
            self._let_restarted_go()
            saved.set_aside()
            self._restarted = saved
            self.ui.say("Restarted. The pause menu can undo that.")
        elif not game.outcome:
            saved.conclude()
        self._start(countdown=True)

    def _let_restarted_go(self) -> None:
        if self._restarted:
            self._restarted.conclude()
        self._restarted = None

    def _take_back(self, restarted: SavedGame) -> None:
        self._restarted = None
        if not self.game.outcome:
            self.saved.conclude()
        self.ui.say("The restart is undone.")
        self._go_on(restarted.to_resume())

    def pause(self, seat: int | None = None) -> None:
        if self.pacer and self.pacer.resting and not self.banner:
            self.play_due(self.pacer, self.ui.now_ms)
        if not self.banner:
            self.halt([other for other in self.seating.people if other != seat])
            self.save()

    def cover(self) -> None:
        self.pause(self.focus)

    def _resume(self) -> None:
        if self._is_still_ours():
            self.run(countdown=True)

    def notice(self, signal: Signal) -> None:
        super().notice(signal)
        devices = self.ui.devices
        if isinstance(signal, Blurred | Hidden | Quit):
            self.pause()
        elif isinstance(signal, StorageChanged | Shown):
            self._is_still_ours()
        elif isinstance(signal, Unplugged):
            pad = devices.pads.named(devices.in_use)
            if self.seating.missing() or (self.focus is not None and pad and not pad.plugged):
                self.pause()

    def route(self, signal: Input) -> tuple[int | None, str]:
        """A gamepad that has no seat takes one whose own is unplugged."""
        if isinstance(signal, Down) and self.ui.devices.on_pad and self.paused:
            spare, sources = gamepad(signal.device), [seat.source for seat in self.request.seats]
            if spare not in sources and (missing := self.seating.missing()):
                self._reseat({missing[0]: spare})
                if self.banner:
                    self.banner.wait_for(missing[:1], everyone=False)
        return super().route(signal)

    def _reseat(self, changes: dict[int, Source]) -> None:
        sources = (changes.get(n, seat.source) for n, seat in enumerate(self.request.seats))
        self.request = self.request._replace(sources=tuple(sources))
        self.take_seats()
        self.save()

    def _swap(self) -> None:
        first, second = (seat.source for seat in self.request.seats)
        pads = self.ui.devices.pads
        one, other = pads.named(first.pad), pads.named(second.pad)
        if one and other and one.model == other.model:
            pads.swap(one, other)  # So that each player's bindings go with them.
            self.ui.devices.held.clear()
            self._reseat({})
        else:
            self._reseat({0: second, 1: first})
        self.ui.say("The two players' controls are swapped.")

    def _seat_the_computer(self, seat: int) -> None:
        self.saved.ranked &= self.game.rules.shared_field  # Half a game is no win against it.
        self._stood_in_for = tuple(each.source for each in self.request.seats)
        self._reseat({seat: computer(), 1 - seat: ANY})
        self.match.computers = self.request.computers
        self.halt([])
        self.ui.say(
            f"The computer plays {seat + 1}P. With the gamepad back, you can take over again."
        )

    def _rejoin(self) -> None:
        sources, self._stood_in_for = self._stood_in_for, ()
        self._reseat(dict(enumerate(sources)))
        self.halt([])

    def commands(self) -> dict[str, Command]:
        restart = "Restart match" if self.request.series.rounds else "Restart"
        commands = super().commands() | {
            "restart": Command("Play again" if self.game.outcome else restart, self.restart),
            "home": Command("Main menu", self.ui.close),
        }
        if self._next_round:
            commands["restart"] = Command(
                "Next round", partial(self._begin_next_round, self._next_round)
            )
        elif self._restarted and self._restarted.is_ours:
            commands["take_back"] = Command(
                "Undo restart", partial(self._take_back, self._restarted)
            )
        if not self.paused:
            return commands
        ask = partial(
            self.ask, "END THIS GAME?", "It cannot be continued afterwards.", "End it", self.end
        )
        is_at_stake = self.saved.has_begun or self.saved.is_prepared
        commands["end"] = Command("End game", ask if is_at_stake else self.end)
        away = self._stood_in_for
        if away and not any(is_missing(self.ui.devices, source) for source in away):
            commands["rejoin"] = Command("Take the seat back", self._rejoin)
        if missing := self.seating.missing():
            commands["wait"] = Command("Waiting…", lambda: None)
            words = f"Let the computer play {missing[0] + 1}P"
            commands["computer"] = Command(words, partial(self._seat_the_computer, missing[0]))
        else:
            commands["resume"] = Command("Resume", self._resume)
            if self.focus is None:
                commands["swap"] = Command("Swap controls", self._swap)
        return commands

    def pause_items(self) -> list[Item]:
        return self.items(
            "resume wait restart",
            "take_back swap",
            "computer rejoin",
            "view mute",
            "settings fullscreen gestures",
            "home end",
        )

    def end_items(self) -> list[Item]:
        return self.items("restart undo", "take_back", "results review", "challenge home")

    def pause_page(self, note: str = "") -> Page:
        devices, seats = self.ui.devices, self.request.seats
        names = [wording.name_of(seats[seat].source) for seat in self.seating.missing()]
        if (pad := devices.pads.named(devices.in_use)) and not pad.plugged and not names:
            names = [wording.name_of(gamepad(pad.device))]
        if names:
            verb, them = ("are", "each") if names[1:] else ("is", "it")
            who = " and ".join(sorted(names))
            note = f"{who} {verb} unplugged or asleep. Press a button on {them}."
        return super().pause_page(note or "Your game is as you left it." * self._untouched)

    def update(self, now_ms: float) -> bool:
        busy = super().update(now_ms)
        saved_ms, saved_tick = self._last_save
        if not self.banner and self.game.tick != saved_tick:
            if now_ms - saved_ms >= _SAVE_EVERY_MS and not self.ui.stale:
                self.save()
            self.ui.wake_in(self._last_save[0] + _SAVE_EVERY_MS - now_ms)
        return busy

    @property
    def _counts_finesse(self) -> bool:
        """A drag is many presses, so gestures have none."""
        if not self.settings["finesse"]:
            return False
        is_alone = len(self.game.players) == 1 and self.match.statistics[0].faults is not None
        by_gestures = self.ui.devices.in_use == TOUCH and not super().extras.dock_rows
        return is_alone and not by_gestures

    @property
    def extras(self) -> Extras:
        return super().extras._replace(caption_lines=_FINESSE_LINES * self._counts_finesse)

    def caption(self) -> "Caption | None":
        if not self._counts_finesse:
            return None
        from game.screens.learn.faults import caption_of  # Plain play never needs it.

        keymap = self.seating.keymaps_in_use()[0]
        return caption_of(self.match, self.ui.devices, keymap)

    def make_readout(self) -> Readout:
        """The count has the place of the list of keys, and of the hint in a narrow window."""
        readout = super().make_readout()
        if not self._counts_finesse:
            return readout
        return readout._replace(hint=readout.hint * self.stage.layout.wide, keys=())

    def report(self) -> dict[str, Any] | None:
        return None if self._untouched else super().report()
