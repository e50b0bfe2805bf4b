"""Changing who has which seat in mid-game, above all when a gamepad is unplugged."""

from functools import partial

from game.host.signals import Down, Input, Plugged, Signal, Unplugged
from game.language import listed, tr
from game.match.seats import ANY, Kind, Source, computer, gamepad
from game.screens.play.activity import Activity, Command, Commands, Row, Topic
from game.screens.play.seating import is_missing


class SeatChanges(Activity):
    """Waits for a missing gamepad, gives its seat to another or to the computer, and swaps two."""

    def begin(self) -> None:
        """Wait for any gamepad that a link has seated."""
        if self.session.seating.missing() and not self.session.phase.banner:
            self.session.phase.pause()

    def _unplugged(self) -> list[Source]:
        """Return the seated gamepads that are missing, or else the one in use if it is."""
        devices, seating = self.ui.devices, self.session.seating
        seated = [seating.seats[seat].source for seat in seating.missing()]
        pad = devices.pads.named(devices.in_use)
        return seated or ([gamepad(pad.device)] if pad and not pad.plugged else [])

    def notice(self, signal: Signal) -> None:
        session = self.session
        if isinstance(signal, Plugged) and self._returning() and not session.phase.banner:
            self.ui.say(tr("The gamepad is back. The pause menu can give it its seat again."))
        if not isinstance(signal, Unplugged):
            return
        if session.seating.missing() or (session.seating.focus is not None and self._unplugged()):
            session.phase.interrupt(asked_by=None)

    def input(self, signal: Input) -> bool:
        """Give a missing gamepad's seat to one that has none, at its first press."""
        session, banner = self.session, self.session.phase.banner
        if (
            isinstance(signal, Down)
            and self.ui.devices.on_pad
            and banner
            and session.phase.is_paused
        ):
            spare, missing = gamepad(signal.device), session.seating.missing()
            if missing and spare not in (seat.source for seat in session.request.seats):
                self._reseat({missing[0]: spare})
                banner.wait_for(missing[:1], everyone=False)
        return False

    def _reseat(self, changes: dict[int, Source]) -> None:
        session = self.session
        sources = (changes.get(n, seat.source) for n, seat in enumerate(session.request.seats))
        session.life.stored.request = session.request._replace(sources=tuple(sources))
        session.take_seats()
        session.life.save()

    def _swap(self) -> None:
        people = self.session.seating.people
        first, second = (self.session.request.seats[seat].source for seat in people)
        pads = self.ui.devices.pads
        one, other = pads.named(first.pad), pads.named(second.pad)
        if one and other and one.model == other.model:
            pads.swap(one, other)  # So that each player's bindings go with them.
            self.ui.devices.held.clear()
            self._reseat({})
        else:
            self._reseat(dict(zip(people, (second, first), strict=True)))
        self.ui.say(tr("The two players' controls are swapped."))

    def _seat_the_computer(self, seat: int) -> None:
        session = self.session
        session.life.stored.ranked &= session.game.rules.shared_field  # Half a duel is no record.
        sources = tuple(each.source for each in session.request.seats)
        before = list(session.request.sources_before or sources)
        for person in session.seating.people:  # A spare gamepad may have taken a seat since.
            before[person] = before[person] if sources[person] == ANY else sources[person]
        session.life.stored.request = session.request._replace(sources_before=tuple(before))
        changes = {seat: next((it for it in sources if it.kind is Kind.COMPUTER), computer())}
        if len(others := [person for person in session.seating.people if person != seat]) == 1:
            changes[others[0]] = ANY
        self._reseat(changes)
        session.match.computers = session.request.computers
        session.phase.pause()
        self.ui.say(
            tr(
                "The computer plays {player}P. With the gamepad back, you can take over again.",
                player=seat + 1,
            )
        )

    def _returning(self) -> dict[int, Source]:
        """Return the changes that give lent seats back, or nothing if a gamepad is still away."""
        request, devices = self.session.request, self.ui.devices
        changes = {}
        for seat, (now, before) in enumerate(
            zip(request.seats, request.sources_before, strict=False)
        ):
            is_away = is_missing(devices, before)
            if now.source == ANY and is_away:
                return {}
            if before.is_person and not is_away and (now.source == ANY or not now.player):
                changes[seat] = before
        return changes if any(not request.seats[seat].player for seat in changes) else {}

    def _rejoin(self) -> None:
        session, changes = self.session, self._returning()
        before = session.request.sources_before
        if len({*session.seating.people, *changes}) == sum(it.is_person for it in before):
            session.life.stored.request = session.request._replace(sources_before=())
        self._reseat(changes)
        session.phase.pause()

    def commands(self) -> Commands:
        session, commands = self.session, Commands()
        if not (session.phase.is_paused and session.phase.banner):
            return commands
        if missing := session.seating.missing():
            label = tr("Let the computer play {player}P", player=missing[0] + 1)
            lend = partial(self._seat_the_computer, missing[0])
            commands["wait"] = Command(tr("Waiting…"), lambda: None, Row.MAIN)
            commands["computer"] = Command(label, lend, Row.SEATS)
        elif len(session.seating.people) == 2:
            commands["swap"] = Command(tr("Swap controls"), self._swap, Row.RECOVERY)
        if self._returning():
            commands["rejoin"] = Command(tr("Take the seat back"), self._rejoin, Row.SEATS)
        return commands

    def remark(self, topic: Topic) -> str:
        names = sorted(source.label for source in self._unplugged())
        if topic is not Topic.PAUSE or not names:
            return ""
        if len(names) == 1:
            return tr("{gamepad} is unplugged or asleep. Press a button on it.", gamepad=names[0])
        return tr(
            "{gamepads} and {last} are unplugged or asleep. Press a button on each.",
            gamepads=listed(names[:-1]),
            last=names[-1],
        )
