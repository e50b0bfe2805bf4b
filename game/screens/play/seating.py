"""Where each seat's buttons come from: keys, a pad, the screen, or a bot."""

from collections.abc import Callable, Collection, Sequence

from game import bot as bots
from game.bot import STRENGTHS
from game.bot.skills import SKILLS
from game.engine.buttons import HOLD, SHIFTS, TURNS
from game.engine.events import Event
from game.engine.game import Game
from game.engine.rules import TICK, TICKS_PER_SECOND, Rules
from game.engine.state import LOST
from game.host.signals import KEYBOARD, TOUCH, Down, Pointer, Signal, Up
from game.input import key_hints
from game.input.bindings import BUTTONS, Keymap
from game.input.controls import Controls
from game.input.devices import Devices
from game.input.pads import UPWARD
from game.language import current, tr
from game.match.match import Match
from game.match.pacer import TICK_MS
from game.match.seats import KEYS, Kind, Seat, Source, gamepad
from game.modes import CATALOGUE
from game.screens.play.touch import Touch, gesture_help
from game.screens.ui import Ui
from game.store.settings import Settings
from game.view.board.layout import Layout
from game.view.board.readout import Rows

CARRIED_OVER = SHIFTS | TURNS | HOLD  # Held through a pause, these act when it ends. Drops do not.
_WORKER_EFFORT = 150
_CROWD_NODES_A_TICK = 75  # For all the computers together. One Master alone searches 60.
# In a crowd each computer starts this much later than the seat before it. Their searches then fall
# in different frames, and equal computers do not mirror each other into a draw.
_STAGGER_TICKS = 3
PARTNER_TICKS = 60  # A piece a second at the quickest: a partner that a person can follow.


def is_missing(devices: Devices, source: Source) -> bool:
    """Say whether the source is a gamepad that is not plugged in."""
    pad = devices.pads.named(source.pad)
    return source.kind is Kind.PAD and not (pad and pad.plugged)


def needs_worker(source: Source, rules: Rules) -> bool:
    """Say whether the source searches in the worker. A weak computer or a partner does not."""
    if source.kind is not Kind.COMPUTER or rules.has_partners:
        return False
    return not 0 < SKILLS[source.strength].effort < _WORKER_EFFORT


def keymap_for(
    devices: Devices, source: Source, rules: Rules, commands: Collection[str] = ()
) -> Keymap:
    """Return a source's bindings for the buttons that these rules use, and for these commands."""
    keys = CATALOGUE[rules.mode].keys
    if source.kind is Kind.PAD:
        keymap = dict(devices.keymap(devices.keymap_name(source.pad)))
    elif source.kind in (Kind.LEFT_KEYS, Kind.RIGHT_KEYS):
        keymap = dict(devices.keymap(source.kind.value))
    else:
        keymap = dict(devices.keymap(keys.name or "keyboard"))
        taken = {code for codes in keymap.values() for code in codes}
        for action, codes in devices.keymap("keyboard").items():  # A mode's own may lack a command.
            keymap.setdefault(action, tuple(code for code in codes if code not in taken))
    if not keys.up_drops:  # Up on a gamepad then drops only if it is the first binding.
        first, others = keymap["hard"][:1], keymap["hard"][1:]
        keymap["hard"] = (*first, *(code for code in others if code not in UPWARD))
    works = dict.fromkeys((*BUTTONS, *commands), True) | {
        "flip": rules.half_turns,
        "hard": rules.hard_drop,
        "hold": rules.hold,
    }
    return {action: codes for action, codes in keymap.items() if works.get(action)}


class Seating:
    """Turns each seat's input into one mask of buttons for each tick."""

    def __init__(
        self,
        ui: Ui,
        settings: Settings,
        seats: Sequence[Seat],
        match: Match,
        commands: Collection[str],
    ) -> None:
        game = match.game
        self._devices = ui.devices
        self._can_vibrate = ui.display.can_vibrate
        self._rules = game.rules
        self._commands = commands
        self.seats = seats
        self.people = [number for number, seat in enumerate(seats) if seat.player]
        self._here = self.people or [0]  # Somebody who only watches can still pause.
        self.focus = self._here[0] if len(self._here) == 1 else None
        self.controls = Controls(ui.devices, len(seats))
        computers = [n for n, seat in enumerate(seats) if seat.source.kind is Kind.COMPUTER]
        self.bots: dict[int, bots.Bot] = {
            number: self._bot(game, number, len(computers)) for number in computers
        }
        self.scripts: dict[int, Callable[[], int]] = {}  # By seat: these give its buttons instead.
        by_touch = [number for number, seat in enumerate(seats) if seat.source.kind is Kind.TOUCH]
        self.touch_seat = next(iter(by_touch), self.focus) if self.people else None
        presses = None if self.touch_seat is None else self.controls.seats[self.touch_seat]
        self.touch = Touch(ui, settings, game.rules, presses) if presses else None
        self._keymaps: dict[Source, Keymap] = {}
        self._hints: dict[object, tuple[str, Rows]] = {}
        self._names: dict[str, Rows] = {}  # By language.
        self.connect()
        self._think_in_the_worker(ui, match)

    def _bot(self, game: Game, seat: int, computers: int) -> "bots.Bot":
        """Return a seat's bot. In a crowd, the computers share a fixed amount of thought."""
        source, effort = self.seats[seat].source, None
        pace, strength = self._pace(source), self._strength(source)
        if game.rules.is_crowd:
            from game.bot.planner import Planner

            usual = Planner(SKILLS[strength]).effort(game.rules, game.players[seat])
            effort = min(usual, _CROWD_NODES_A_TICK * pace // computers)
        return bots.Bot(game, seat, pace, effort, strength=strength)

    def _pace(self, source: Source) -> int:
        if self._rules.has_partners:
            return PARTNER_TICKS if self.people else 0
        return 60 * TICKS_PER_SECOND // source.pace if source.pace else STRENGTHS[source.strength]

    def _strength(self, source: Source) -> str:
        return "expert" if self._rules.has_partners else source.strength

    def _think_in_the_worker(self, ui: Ui, match: Match) -> None:
        """Hand the deeper searches to the worker."""
        for seat, bot in self.bots.items():
            if (worker := ui.display.worker) and needs_worker(self.seats[seat].source, self._rules):
                from game.bot_worker import WorkerClient

                worker.start()
                bot.search.worker = WorkerClient(worker.ask, worker.heard, match)
                bot.search.is_patient = bool(self.people)

    def connect(self) -> None:
        """Read the bindings again, because they or the gamepads have changed."""
        self.controls.disconnect_all()
        self._keymaps.clear()
        self._hints.clear()
        everything = [KEYS, *(gamepad(pad.device) for pad in self._devices.pads.known)]
        for seat in self._here:
            for source in [self.seats[seat].source] if self.focus is None else everything:
                self.controls.connect(seat, source.pad or KEYBOARD, self._keymap(source))
        keys = self.controls.codes(KEYBOARD)
        self.keys_with_ctrl = keys if any(code.startswith("Control") for code in keys) else []

    def _keymap(self, source: Source) -> Keymap:
        if source.kind is Kind.TOUCH:
            return {}
        if source not in self._keymaps:
            self._keymaps[source] = keymap_for(self._devices, source, self._rules, self._commands)
        return self._keymaps[source]

    def keymaps_in_use(self) -> list[Keymap]:
        """Return one keymap for each person here, for the device that they are using."""
        if self.focus is None:
            return [self._keymap(self.seats[seat].source) for seat in self.people]
        return [self._keymap(gamepad(self._devices.in_use) if self._devices.on_pad else KEYS)]

    def hints(self, hidden: tuple[str, ...] = ()) -> tuple[str, Rows]:
        """Return the controls in words, as a line and as a list, without the hidden actions."""
        devices = self._devices
        key = (devices.in_use, devices.labels.changes, hidden, current())
        if devices.in_use == TOUCH and self.touch and self.focus is not None:
            if self.touch.has_buttons:
                return "", ()
            if key not in self._hints:
                self._hints[key] = gesture_help(self._rules)
        if key not in self._hints:
            keymaps = [
                {action: codes for action, codes in keymap.items() if action not in hidden}
                for keymap in self.keymaps_in_use()
            ]
            given = (dict(zip(self._here, keymaps, strict=True)), devices.labels, self._rules)
            self._hints[key] = key_hints.hint(*given), key_hints.key_lists(*given)
        return self._hints[key]

    def names(self) -> Rows:
        """Return each seat's number, such as `1P`, and who has it."""
        if (language := current()) not in self._names:
            self._names[language] = tuple(
                # Translators: "1P" is short for player 1.
                (tr("{player}P", player=number), seat.source.label)
                for number, seat in enumerate(self.seats, 1)
            )
        return self._names[language]

    def missing(self) -> list[int]:
        """Return the seats whose gamepads are unplugged."""
        return [seat for seat in self.people if is_missing(self._devices, self.seats[seat].source)]

    @property
    def idle(self) -> bool:
        """Whether every seat is a person here with no press waiting."""
        here = len(self.people) == len(self.seats) and not self.scripts
        return here and all(presses.idle for presses in self.controls.seats)

    @property
    def awaits_worker(self) -> bool:
        """Whether a bot is waiting for the worker's answer."""
        playing = (bot for bot in self.bots.values() if not bot.game.players[bot.seat].top_out)
        return any(bot.search.awaits_worker for bot in playing)

    def masks(self, game: Game, until_ms: float) -> list[int]:
        """Return each seat's buttons for the next tick, from its input up to this time."""
        if self.touch and self.touch.awaits_piece:
            player = game.players[self.touch_seat or 0]
            if player.piece or player.entry_ticks <= 1:
                self.touch.piece_enters(until_ms)
        masks = [presses.mask(until_ms) for presses in self.controls.seats]
        for seat, bot in self.bots.items():
            bot.game = game
            has_begun = game.tick >= seat * _STAGGER_TICKS or not self._rules.is_crowd
            masks[seat] = bot.buttons() if has_begun else 0
        for seat, script in self.scripts.items():
            masks[seat] = script()
        for group in game.fallen:
            for seat in group:
                masks[seat] = 0
        return masks

    def action_of(self, press: Down) -> tuple[int | None, str]:
        """Return whose key it is, and the button or command that it is bound to."""
        seat, action = self.controls.route(press.device, press.code)
        # Whatever is bound, the pause menu is always within reach.
        always_pauses = press.code == "Escape" or (press.code == "Button9" and not action)
        return seat, "pause" if always_pauses else action

    def input(self, signal: Signal, layout: Layout) -> bool:
        """Pass a key, a gamepad's button or a finger to its seat. Return whether one took it."""
        if isinstance(signal, Down):
            return self.controls.press(signal.time_ms, signal.device, signal.code)
        if isinstance(signal, Up):
            self.controls.release(*signal)
        elif isinstance(signal, Pointer) and signal.device == TOUCH and self.touch:
            self.touch.input(signal, layout)
        else:
            return False
        return True

    def let_go(self) -> None:
        """Release every button, because the real releases will not reach the game."""
        for presses in self.controls.seats:
            presses.release_all()
        if self.touch:
            self.touch.let_go()

    def take_up_held(self) -> None:
        """Count the keys that are down as play resumes, except those that work menus."""
        devices = self._devices
        for (device, code), since_ms in devices.held.items():
            if devices.move_for(device, code) not in ("choose", "back"):
                self.controls.press(since_ms, device, code)
        self.forget_presses_except(CARRIED_OVER)

    def forget_presses_except(self, buttons: int) -> None:
        """Forget every waiting press but those of these buttons that are still held."""
        for presses in self.controls.seats:
            presses.keep_only(buttons)

    def charge(self, game: Game, now_ms: float) -> None:
        """Have a direction that is held as play begins repeat at once."""
        for presses, player in zip(self.controls.seats, game.players, strict=True):
            presses.charge(now_ms - player.handling.das_centiticks * TICK_MS / TICK)

    def notice(self, events: list[Event], time_ms: float) -> None:
        """Vibrate, and stop a late press or stroke for a locked piece from moving the next one."""
        if self._can_vibrate and self.touch:
            self.touch.vibrate(events, self.touch_seat or 0)
        dropped = {event.seat for event in events if event.kind == "drop"}
        for seat in (event.seat for event in events if event.kind == "lock"):
            if self.touch and seat == self.touch_seat:
                self.touch.piece_locked(time_ms)
                self.touch.awaits_piece = not any(
                    event.kind == "spawn" and event.seat == seat for event in events
                )
            if seat in self.people and seat not in dropped:
                self.controls.seats[seat].guard_drop(time_ms)

    def heard(self, events: list[Event]) -> list[Event]:
        """Return the events to sound: a rival's moves are silent, and their win is a loss."""
        if not self.people:
            return events
        shared, teams, heard = self._rules.shared_field, self._rules.teams, []
        for event in events:
            if event.kind == "out" and event.seat in self._here:
                heard.append(event._replace(kind="end", status=LOST))
            elif event.seat in self._here or (
                shared and event.kind in ("lock", "clear", "chain", "level", "danger", "end")
            ):
                heard.append(event)
            elif event.kind == "end":
                is_ours = any(teams[seat] == teams[event.seat] for seat in self._here)
                heard.append(event if is_ours else event._replace(status=LOST))
        return heard
