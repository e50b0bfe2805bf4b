"""Taking seats for a game of two or more: each by pressing a button on the device they will use."""

from functools import partial

from game.bot.skills import SKILLS
from game.engine.rules import TICKS_PER_SECOND, Rules
from game.host import signals
from game.host.signals import Down, Input, Signal, Unplugged
from game.input import key_hints
from game.language import number, phrase, sentences, tr
from game.match import wording
from game.match.request import Request
from game.match.seats import (
    ANY,
    KEYS,
    LEFT_KEYS,
    MOST_PEOPLE,
    RIGHT_KEYS,
    TOUCH,
    Source,
    computer,
    gamepad,
)
from game.modes import CATALOGUE
from game.modes.parts.options import ON_OFF
from game.screens import routes
from game.screens.choices import (
    MATCH,
    PACE,
    STRENGTH,
    choice,
    chosen,
    chosen_request,
    option_item,
    options_of,
    rules_item,
    translated,
)
from game.screens.play.seating import is_missing, keymap_for, needs_worker
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.view.menus import panels, rivals
from game.view.menus.page import Item, Page

_COMPUTER = computer()
_LOW_CSS = 480  # In a lower window, two items share the last row.
_HALVES = (LEFT_KEYS, RIGHT_KEYS)
_NOTES = {TOUCH: phrase("Gestures or buttons"), _COMPUTER: phrase("It sees only what you can")}


class JoinScreen(MenuScreen):
    """The seats to fill, and the mode's options."""

    name = "join"

    def __init__(self, services: Services, route: routes.Join) -> None:
        super().__init__(services, route)
        self._mode, self._joined = route.mode, list[Source]()
        self._seats = self._rules().seats  # How many there were when they were last shown.

    def _rules(self) -> Rules:
        return chosen_request(self.saves.settings, self._mode).rules

    def _follow_the_seats(self) -> None:
        """Fit who has joined to a new number of seats. Computers come and go first."""
        joined, was_full = self._joined, len(self._joined) == self._seats
        self._seats = self._rules().seats
        if was_full and _COMPUTER in joined:
            joined += [_COMPUTER] * (self._seats - len(joined))
        while len(joined) > self._seats:
            computers = [seat for seat, who in enumerate(joined) if not who.is_person]
            joined.pop(max(computers, default=-1))

    @property
    def _has_room_for_a_person(self) -> bool:
        people = sum(who.is_person for who in self._joined)
        return len(self._joined) < self._seats and people < MOST_PEOPLE

    def _source_of(self, press: Down) -> Source:
        if press.device != signals.KEYBOARD:
            return gamepad(press.device)
        left = self.ui.devices.keymap("left")
        return LEFT_KEYS if any(press.code in codes for codes in left.values()) else RIGHT_KEYS

    def notice(self, signal: Signal) -> None:
        if isinstance(signal, Unplugged):
            self._joined = [who for who in self._joined if not is_missing(self.ui.devices, who)]

    def input(self, signal: Input) -> None:
        if not (isinstance(signal, Down) and self._seats_by(signal)):
            super().input(signal)

    def _seats_by(self, press: Down) -> bool:
        """Seat whoever pressed. A pad's back button gives up its own seat, never another's."""
        source = self._source_of(press)
        is_back = self.ui.devices.move_for(press.device, press.code) == "back"
        if is_back and not (source.pad and any(who.is_person for who in self._joined)):
            return False
        if source not in self._joined and self._has_room_for_a_person:
            self._join(source)
            return True
        if is_back and source in self._joined:
            self._joined.remove(source)
        return is_back

    def _join(self, source: Source) -> None:
        self._joined.append(source)
        if source in _HALVES and set(_HALVES) <= set(self._joined):
            # Each pair of hands goes on the side of its own piece.
            left, right = sorted(map(self._joined.index, _HALVES))
            self._joined[left], self._joined[right] = _HALVES
        elif self._seats == 2 and not self._rules().shared_field:  # A score reads yours, then its.
            self._joined.sort(key=lambda who: not who.is_person)
        self.menu.selected = 0
        self.ui.sound("hold")

    def _fill(self) -> None:
        self._joined += [_COMPUTER] * (self._seats - len(self._joined) - 1)
        self._join(_COMPUTER)

    def _free_for_the_pointer(self) -> Source | None:
        """Return the device that Join would seat, if there is one."""
        by_touch = self.ui.devices.in_use == signals.TOUCH
        devices = (TOUCH,) if by_touch else (RIGHT_KEYS, LEFT_KEYS)
        free = (it for it in devices if it not in self._joined and self._has_room_for_a_person)
        return next(free, None)

    def _sources(self) -> list[Source]:
        """Return who has joined. One person alone on the keyboard has all of it."""
        shared = set(_HALVES) <= set(self._joined)
        return [KEYS if who in _HALVES and not shared else who for who in self._joined]

    def _request(self) -> Request:
        alone = sum(who.is_person for who in self._joined) == 1
        sources = tuple(ANY if alone and who.is_person else who for who in self._sources())
        is_full = len(sources) == self._seats
        return chosen_request(self.saves.settings, self._mode, sources if is_full else ())

    def _how_to_join(self) -> str:
        devices = self.ui.devices
        if not self._has_room_for_a_person:
            return tr("One screen seats four people, so the other seats are for computers")
        if set(_HALVES) <= set(self._joined):
            return tr("Press any button on a gamepad")
        is_first = not any(who.is_person for who in self._joined)
        if devices.in_use == signals.TOUCH:
            if is_first:
                return tr("Tap below, or press A on a gamepad")
            return tr("Tap below, or press any button on a gamepad")
        if is_first:
            return tr("Press Enter, or press A on a gamepad")
        if RIGHT_KEYS not in self._joined:
            return tr("Press Enter, or press any button on a gamepad")
        key = key_hints.key_for("cw", devices.keymap("left"), devices.labels)
        return tr("Press {key} to share the keyboard, or press any button on a gamepad", key=key)

    def _card(self, seat: int) -> panels.SeatCard:
        devices, sources = self.ui.devices, self._sources()
        if seat >= len(sources):
            return panels.SeatCard("", note=self._how_to_join())
        source, rules = sources[seat], self._request().rules
        if source in _NOTES:
            return panels.SeatCard(source.label, note=tr(_NOTES[source]))
        keys = key_hints.key_list(
            keymap_for(devices, source, rules), devices.labels, rules, brief=True
        )
        return panels.SeatCard(source.label, keys)

    def cards(self) -> list[panels.SeatCard]:
        """Return what each seat shows."""
        return [self._card(seat) for seat in range(self._seats)]

    def _start(self) -> None:
        self.ui.close()  # Back from the game leads to the list of modes.
        self.ui.play(routes.Play(self._request()))

    def _seat_items(self) -> list[Item]:
        count = len(self._joined)
        if count == self._seats:
            return [
                Item(tr("Start"), self._start),
                Item(tr("Change seats"), self._joined.clear, beside=True),
            ]
        people = sum(who.is_person for who in self._joined)
        items = [Item(tr("Add the computer"), partial(self._join, _COMPUTER), beside=not people)]
        if free := self._free_for_the_pointer():
            items.insert(people, Item(tr("Join"), partial(self._join, free), beside=bool(people)))
        if people and self._seats - count > 1:
            items = [
                Item(tr("Fill with computers"), self._fill),
                *(it._replace(beside=True) for it in items),
            ]
        return items

    def _rival_items(self) -> list[Item]:
        settings = self.saves.settings
        skill = SKILLS[chosen(settings, STRENGTH)]
        about_pace = tr(
            "Its usual pace is {speed} pieces a second. A new pace leaves its skill as it is.",
            speed=number(TICKS_PER_SECOND / skill.ticks_per_piece, 2),
        )
        return [
            option_item(settings, STRENGTH)._replace(detail=tr(skill.about)),
            option_item(settings, PACE)._replace(detail=about_pace),
        ]

    def _items(self, request: Request) -> list[Item]:
        """Return the items. Those that the number of seats brings and takes come after it."""
        settings, viewport = self.saves.settings, self.ui.viewport
        items = self._seat_items()
        for option in options_of(settings, self._mode):
            item = option_item(settings, option, self._mode)
            # The buttons above change with the seats, so a drag would lose hold of its slider.
            items.append(item._replace(slider=None) if option.is_seating else item)
        if not CATALOGUE[self._mode].ghost:
            items.append(choice(settings, "ghost", tr("Ghost piece"), translated(ON_OFF)))
        rules = rules_item(self.ui, self.saves, self._mode)
        if request.rules.shared_field:
            return items + rules
        items += self._rival_items() if request.computers else []
        length = option_item(settings, MATCH)
        if rules and viewport.height < min(viewport.width, _LOW_CSS * viewport.density):
            return [*items, *rules, length._replace(beside=True)]
        return [*items, length, *rules]

    def _start_the_worker(self, request: Request) -> None:
        """Start the computer's worker once it has a seat, so that it is ready when play begins."""
        worker, has_joined = self.ui.display.worker, _COMPUTER in self._joined
        if worker and has_joined and any(needs_worker(it, request.rules) for it in request.sources):
            worker.start()

    def page(self) -> Page:
        mode, buttons_before = CATALOGUE[self._mode], len(self._seat_items())
        self._follow_the_seats()
        self.menu.selected += len(self._seat_items()) - buttons_before  # It stays on its item.
        request = self._request()
        self._start_the_worker(request)
        best, cards = self.saves.records.best_or_furthest(request.category), self.cards()
        briefing = tr(mode.briefing, rules=request.rules) or tr(mode.summary)
        record = tr("Best {result}", result=wording.best(best, request.ranking)) if best else ""
        footer = sentences(briefing, record)
        figure = partial(panels.seats, cards)
        if len(cards) > 2:  # These cards have no room for their notes.
            figure = partial(rivals.seats, cards, request.rules.team_numbers)
            footer = footer if cards[-1].who else cards[-1].note
        by_touch_alone = self.ui.devices.in_use == signals.TOUCH and not any(c.keys for c in cards)
        return Page(
            tr(mode.title),
            self._items(request),
            footer=footer,
            figure=figure,
            figure_needs=None if len(cards) > 2 else partial(panels.seats_height, cards),
            figure_units=88 if by_touch_alone else 200,
            figure_words=panels.seats_in_words(cards),
        )
