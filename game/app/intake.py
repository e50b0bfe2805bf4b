"""What comes in from outside: the address, a file or a paste, and an embedding page's messages."""

from game.app import queries
from game.app.navigator import Navigator
from game.app.services import Services
from game.match.replay import formats
from game.match.request import Request
from game.modes import CATALOGUE, SANDBOX
from game.screens import routes
from game.screens.online import SEAT_NOTE
from game.screens.play.live import LiveDriver
from game.screens.play.local import GAME_NOTE, LocalDriver
from game.screens.play.screen import PlayScreen
from game.store import backup
from game.text import dates, links

_MOST_SEARCHED = formats.MOST_CHARACTERS
_MOST_CLAIMS = 20
_NOT_OURS = "That is not a backup, replay or fumen."
_NOT_A_LINK = "That is not an invite or a reply. Copy the whole link, and try again."
_OPTIONS = {option.name for mode in CATALOGUE.values() for option in mode.options}
_FIELDS = {
    "start": {"mode", "seed", "view", "level", "strength", "pace", "first_to", *_OPTIONS},
    "pause": set(),
    "resume": set(),
    "restart": set(),
    "mute": {"muted"},
    "music": {"on"},
}


class Intake:
    def __init__(self, services: Services, navigator: Navigator) -> None:
        self._services, self._navigator = services, navigator
        self._ui, self._saves, self._host = services.ui, services.saves, services.host

    def open_address(self) -> None:
        """Do what the address asks, or go back to what this tab was playing at that address."""
        tab = self._host.tab
        if self.take_fragment(tab.address):
            return None
        if room := tab.recall(SEAT_NOTE).partition(" ")[0]:
            return self._ui.open(routes.Lobby(room))
        query = queries.query_of(tab.address)
        try:
            if lesson := queries.parameters(query).get("lesson"):
                return self._teach(lesson.rstrip(links.PUNCTUATION))
            play = _game_at(query)
        except ValueError as error:
            return self._ui.say(f"That link does not work: {error}.")
        if name := self._own_game(play.link if play else ""):
            return self._ui.open(routes.Continue(name))
        return self._ui.replace(play)

    def _teach(self, name: str) -> None:
        from game.coach.lessons import all_lessons

        if name not in (lesson.name for lesson in all_lessons()):
            raise ValueError(f"no lesson is called {name[:30]}")
        self._ui.open(routes.Lessons())
        self._ui.open(routes.Lesson(name))

    def _own_game(self, link: str) -> str:
        name = self._host.tab.recall(GAME_NOTE)
        try:
            return (
                name
                if name and self._saves.unfinished.get(name).request.get("link") == link
                else ""
            )
        except ValueError:
            return ""

    def obey(self, command: str, query: str) -> None:
        """Carry out what the embedding page asks, or tell it why not."""
        try:
            self._obey(command, query)
        except ValueError as error:
            self._host.refuse(str(error))

    def _obey(self, command: str, query: str) -> None:
        values, top = queries.parameters(query), self._navigator.top
        if command == "lab":
            from game.app import lab

            lab.obey(values, self._services, self._navigator)
            return
        if command not in _FIELDS:
            raise ValueError(f"type must be one of {', '.join(_FIELDS)}")
        if strange := values.keys() - _FIELDS[command]:
            raise ValueError(f"{command} has no field {min(strange)[:30]}")
        if command == "mute":
            self._ui.hushed = values.get("muted") != "false"
        elif command == "music":
            self._ui.music_is_asked_for = values.get("on") != "false"
        elif command == "start":
            request = queries.from_query(values)
            if fault := self._navigator.objection() if request else "start needs a mode":
                raise ValueError(fault)
            self._ui.replace(request and routes.Play(request, countdown=False))
        elif not (isinstance(top, PlayScreen) and isinstance(driver := top.driver, LiveDriver)):
            raise ValueError(f"there is no game on screen to {command}")
        elif command == "pause":
            if not driver.banner:
                driver.pause()
        elif not driver.do(command) and (command == "restart" or driver.paused):
            raise ValueError(f"this game cannot {command} now")

    def take_fragment(self, address: str) -> bool:
        """Open the replay or the room that an address ends in. False if it has neither."""
        ending = links.plain(address)
        is_ours = any(
            f"#{kind}=" in ending for kind in ("replay", "beat", "room", "invite", "reply")
        )
        if is_ours:
            self.take_text(address, ending[ending.index("#") :])
        return is_ours

    def take_text(self, text: str, address: str = "") -> None:
        """A file, a paste or a link. If it is of no use, a message says why and nothing changes."""
        what, start = "link", "" if "\0" in text else text[:_MOST_SEARCHED]
        try:
            if backup.FORMAT in start:
                what = "backup"
                self._ui.open(routes.Import(backup.read(text, self._saves)))
            elif claims := links.challenges(start):
                what = "challenge"
                self._challenge(claims)
            elif formats.FORMAT in start or links.replay_token(start) is not None:
                what = "replay"
                self._watch(routes.Watch(formats.read(text), address))
            elif found := links.direct(start):
                what = found[0]
                self._meet(*found)
            elif room := links.room(start):
                self._join(routes.Lobby(*room))
            elif query := links.game_query(start):
                self._ui.replace(_game_at(query))
            elif links.fumen(start):
                what = "fumen"
                self._practise(text)
            elif not text.strip():
                self._ui.say("That is empty.")
            else:
                is_online = self._navigator.top.name in ("lobby", "reconnect")
                self._ui.say(_NOT_A_LINK if is_online else _NOT_OURS)
        except ValueError as error:
            self._ui.say(f"That {what} cannot be opened: {error}.")

    def _watch(self, route: routes.Watch) -> None:
        if self._navigator.top.name in ("replay", "review"):
            self._ui.close()
        self._ui.open(route)

    def _challenge(self, claims: list[str]) -> None:
        """A link's label may be a shortened copy of it, so one bad link among good is let pass."""
        replays, errors = [], []
        for claim in list(dict.fromkeys(claims))[-_MOST_CLAIMS:]:
            try:
                replays.append(formats.read(claim))
            except ValueError as error:
                errors.append(error)
        if not replays:
            raise errors[0]
        if self._navigator.top.name == "challenge":
            self._ui.close()
        self._ui.open(routes.Challenge(tuple(replays)))

    def _join(self, route: routes.Lobby) -> None:
        in_a_room = any(screen.name == "lobby" for screen in self._navigator.screens)
        if in_a_room and self._host.tab.recall(SEAT_NOTE).startswith(route.room):
            raise ValueError("you are in that room already; the link is for the other player")
        (self._ui.replace if self._host.network.relay_for(route.relay) else self._ui.open)(route)

    def _meet(self, kind: str, tokens: list[str]) -> None:
        from game.net import invites
        from game.screens.online.direct import DirectLobby

        card = invites.first_whole(tokens)
        for screen in self._navigator.screens:
            if isinstance(screen, DirectLobby) and screen.takes(kind, card):
                return screen.show_the_steps(self._navigator.top)
        if kind == "reply":
            if self._navigator.top.name == "reply":
                self._ui.close()
            return self._ui.open(routes.Reply(card))
        return (self._ui.replace if self._host.network.reach else self._ui.open)(
            routes.Lobby(invite=card)
        )

    def _practise(self, fumen: str) -> None:
        """A sandbox that is on screen takes it as one more edit."""
        from game.text.fumen import read_fumen  # The page starts without it.

        top = self._navigator.top
        driver = top.driver if isinstance(top, PlayScreen) else None
        if not (isinstance(driver, LocalDriver) and driver.take_fumen(fumen)):
            read_fumen(fumen)  # One that is bad must not close anything.
            self._ui.replace(routes.Play(Request(SANDBOX), fumen=fumen))


def _game_at(query: str) -> routes.Play | None:
    """A link from a chat may have kept the sentence's full stop; but a field's dots are its own."""
    query = query.replace("&amp;", "&")
    try:
        request = queries.from_query(values := queries.parameters(query))
    except ValueError:
        if query == (bare := query.rstrip(links.PUNCTUATION + "_")):
            raise
        return _game_at(bare)
    if request and request.daily:  # A reload after midnight comes back to the same game.
        return routes.Play(request, f"daily={dates.iso(request.daily.day)}")
    return request and routes.Play(request, query, False, values.get("fumen", ""))
