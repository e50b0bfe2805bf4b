"""One round of a room on the play screen: its session, its pause, and asking for the next."""

from functools import partial
from math import ceil, inf

from game.language import phrase, sentences, tr
from game.match.match import Match
from game.match.request import Request
from game.match.seats import ANY, NETWORK
from game.net.line import Presence
from game.net.rounds.play import RoundPlay
from game.net.rounds.wells import Wells
from game.screens.online import lobby_page, words
from game.screens.online.lobby import LobbyScreen
from game.screens.online.round_clocks import SharedFieldClock, WellsClock
from game.screens.online.round_parts import FieldResult, WellResults
from game.screens.play.activities.after_game import AfterGame
from game.screens.play.activities.preferences import Preferences
from game.screens.play.activity import Activity, Command, Commands, Ending, Row, Topic
from game.screens.play.clocks import Clock
from game.screens.play.life import Life, State
from game.screens.play.phase import Phase
from game.screens.play.screen import PlayScreen
from game.screens.play.session import Session
from game.screens.play.storage import KeepNothing, ReplayOnly, Storage
from game.screens.routes import To
from game.screens.services import Services
from game.view.board.readout import Readout
from game.view.menus.notice import notice
from game.view.render.canvas import Sprite


def open_round(services: Services, route: To) -> PlayScreen:
    """Return the screen of the open room's round, to play or to watch."""
    lobby = services.beneath(LobbyScreen)
    room, play, keeper = lobby.room, lobby.room.play, lobby.keeper
    if not play:
        raise ValueError(tr("no round is being played"))
    clock: Clock
    if isinstance(fields := play.fields, Wells):
        clock = wells_clock = WellsClock(play, fields)
        parts: list[Activity] = [WellResults(room, wells_clock)]
        match = fields.own or Match(play.round.setup_for(0))
        sources = [ANY if fields.own else NETWORK]
    else:
        clock = SharedFieldClock(play, fields)
        parts = [FieldResult(room, play)]
        match = fields.match
        sources = [ANY if seat == play.seat else NETWORK for seat in (0, 1)]
    parts += [RoomRound(lobby, play), Preferences(("view", "mute"))]
    storage: Storage = KeepNothing()
    if play.seat is not None:
        storage = ReplayOnly(services.saves, lambda: keeper.is_ours)
        parts.append(AfterGame())
    session = Session(services, clock, storage, parts, is_game=play.seat is not None)
    session.has_music = play.seat is not None
    request = Request.of(match.setup)._replace(seed=None, sources=tuple(sources))
    life = session.new_life(request, match)
    # After a reload, or on coming back from the lobby, the game has its name already.
    if keeper.has_noted(match):
        life.stored.name = keeper.ticket.game
        life = Life(life.stored, storage, State.OVER) if keeper.is_counted(match) else life
    else:
        keeper.note_game(life.stored.name, is_counted=False)
    session.begin(life, Phase.RUNNING)
    if room.is_playing:
        session.phase.run(countdown=True)  # In every mode, since the player did not start it.
    return PlayScreen(session, route)


class RoomRound(Activity):
    """Halts and resumes the round as the room does, and offers what a member can do in it."""

    def __init__(self, lobby: LobbyScreen, play: RoundPlay) -> None:
        self._meeting, self._keeper = lobby.meeting, lobby.keeper
        self._room, self._play = lobby.room, play
        self._is_paused_here = False  # For this player alone, while the others play on.
        self._seconds_left = 0

    def begin(self) -> None:
        if self._play.seat is None and not self._play.round.is_over:
            self.ui.say(tr("You are watching this round."))

    @property
    def _is_playing(self) -> bool:
        return self._room.is_playing and self._room.play is self._play

    @property
    def _partner(self) -> tuple[str, Presence] | None:
        """The other player's name and presence, if the round has just two and this is one."""
        if self._play.seat is None or not self._play.can_pause:
            return None
        other = self._play.round.players[1 - self._play.seat]
        return other.name, self._room.presence_of(other.id)

    @property
    def _lacks_its_partner(self) -> bool:
        """Whether the round is on a shared field, and the partner is not there to play it."""
        if isinstance(self._play.fields, Wells) or not (partner := self._partner):
            return False
        return partner[1] is not Presence.HERE or not self._room.line.is_open

    def update(self, now_ms: float) -> bool:
        phase, play = self.session.phase, self._play
        if phase.is_ended:
            return False
        is_held_up = self._room.own.away or self._meeting.needs_an_invite or self._lacks_its_partner
        is_halted = play.is_paused or self._is_paused_here or (is_held_up and self._is_playing)
        if is_halted and not phase.is_paused:
            phase.pause(self.session.seating.people, everyone=not self._is_paused_here)
        elif phase.is_paused and not is_halted:
            phase.run(countdown=self._is_playing)
        if is_halted and (seconds := self._patience_s()) != self._seconds_left:
            self._seconds_left, self.ui.stale = seconds, True
        return False

    def _patience_s(self) -> int:
        """Return for how many more seconds this player will be waited for, or 0 for no limit."""
        play, patience_ms = self._play, self._room.line.patience_ms
        if play.seat is None or play.is_paused or patience_ms == inf:
            return 0
        return max(1, ceil((patience_ms - play.waited_ms[play.seat]) / 1000))

    def end(self, ending: Ending) -> None:
        self._keeper.note_game(self.session.life.stored.name, is_counted=True)
        if self._is_playing and not self.session.match.game.outcome:
            self._play.give_up()

    def _pause(self, is_paused: bool) -> None:
        if self._is_playing and self._play.can_pause:
            self._play.set_paused(is_paused)
        else:
            self._is_paused_here = is_paused

    def _give_up(self) -> None:
        self._pause(False)
        self._play.give_up()
        self.session.phase.run()

    def commands(self) -> Commands:
        phase, play, commands = self.session.phase, self._play, Commands()
        if self._meeting.needs_an_invite:
            reconnect = partial(self.ui.open, To.RECONNECT)
            commands["reconnect"] = Command(tr("Reconnect"), reconnect, Row.MAIN)
        if phase.is_ended:
            return commands | self._next_round()
        if not phase.is_paused:
            return {"pause": Command(tr("Pause"), partial(self._pause, True))}
        if self._is_paused_here or (play.is_paused and self._is_playing):
            commands["resume"] = Command(
                tr("Resume"),
                partial(self._pause, False),
                Row.MAIN,
                prompt=phrase("Press {key} to resume"),
            )
        if not self._is_playing:
            return commands | {"leave": Command(tr("Lobby"), self.ui.close, Row.EXIT)}
        if isinstance(play.fields, Wells):
            note, act = tr("Your game counts as it stands. You stay in the room."), self._give_up
        else:
            note, act = tr("The game ends for both of you. You stay in the room."), self.ui.close
        ask = partial(phase.ask, tr("GIVE UP?"), note, tr("Give up"), act)
        return commands | {"leave": Command(tr("Give up"), ask, Row.EXIT)}

    def _next_round(self) -> Commands:
        room, ledger, commands = self._room, self._room.ledger, Commands()
        if ledger and room.line.connections and not room.own.watches:
            label = tr("Wait, not yet") if room.is_ready else tr("Ready for more")
            ready = partial(room.set_ready, not room.is_ready)
            commands["restart"] = Command(
                label, ready, Row.MAIN, prompt=phrase("Press {key} to play again")
            )
        if ledger and lobby_page.can_start_early(room, ledger):
            commands["start"] = Command(tr("Start now"), room.start_now, Row.MAIN)
        return commands | {"lobby": Command(tr("Scores and lobby"), self.ui.close, Row.EXIT)}

    def remark(self, topic: Topic) -> str:
        return self._what_comes_next() if topic is Topic.RESULT else self._why_halted()

    def _what_comes_next(self) -> str:
        room, ledger = self._room, self._room.ledger
        if room.line.ended:  # A round that this has stopped gives it as the cause already.
            return tr(words.STOPS[room.line.ended]) if self._play.round.is_over else ""
        if not ledger:
            return ""
        if trouble := words.LINE_TROUBLES.get(room.line.presence):
            return tr(trouble)
        played = self._play.round.setup
        is_the_same = (played.mode, played.options) == (ledger.choice.mode, ledger.choice.options)
        change = (
            "" if is_the_same else tr("The next game is {title}.", title=words.game_title(ledger))
        )
        return sentences(
            lobby_page.match_note(ledger), change, lobby_page.waiting_note(room, ledger)
        )

    def _why_halted(self) -> str:
        seconds, partner = self._patience_s(), self._partner
        trouble = tr(words.LINE_TROUBLES.get(self._room.line.presence, ""))
        if not self._is_playing:
            return (
                tr("The players have paused.") if self._play.is_paused else tr("The round goes on.")
            )
        if not trouble and partner and partner[1] is not Presence.HERE:
            trouble = words.absent_partner(*partner)
        if self._play.is_paused:
            return sentences(trouble, tr("Either player can resume."))
        if not seconds:
            return sentences(trouble, tr("The game waits where it is."))
        if self._lacks_its_partner:
            return sentences(trouble, tr("The game waits for {seconds} s more.", seconds=seconds))
        return tr(
            "The others play on. You are out in {seconds} s unless you resume.", seconds=seconds
        )

    def figures(self, readout: Readout) -> Readout:
        if self._is_playing:
            return readout
        # The restart key says Ready here, but a button called Restart would mislead.
        buttons = tuple(name for name in readout.buttons if name != "restart")
        return readout._replace(keys=(), hint="", buttons=buttons)

    def overlay(self) -> list[Sprite]:
        if self._room.line.is_open:
            return []
        return notice(tr("Connection lost. Reconnecting…"), self.ui.viewport)
