"""The menus behind the lobby: the game, the players, and the player's own name."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.rivals import TEAM_LETTERS
from game.host.signals import Input
from game.language import tr, tr_in
from game.match import wording
from game.match.setup import Setup
from game.net.ledger import HANDICAPS, MOST_NAME_LETTERS, MOST_TEAMS, Contest, Member, plain_name
from game.screens import routes
from game.screens.choices import MATCH, chosen, option_item, options_of, rules_item
from game.screens.letters import TextEntry
from game.screens.online import game_choice, lobby_page, words
from game.screens.online.lobby import LobbyScreen
from game.screens.screen import MenuScreen
from game.screens.services import Services
from game.view.menus.page import Item, Page


class GameScreen(MenuScreen):
    """The host's choice of game. The room follows it, also while the rules' menus cover it.

    The menu shows this player's own settings, and a host who has taken over has other ones than
    the room. Merely looking at them must not end the match, so it takes a change or Done.
    """

    name = "room game"

    def __init__(self, services: Services, route: routes.To) -> None:
        super().__init__(services, route)
        self._room = services.beneath(LobbyScreen).room
        self._epoch = -1
        self._last_seen = self._choice()

    def _choice(self) -> tuple[Setup, int]:
        game = game_choice.chosen_game(self.settings)
        return game, 1 if Contest.of(game) is Contest.SHARED else chosen(self.settings, MATCH)

    def update_always(self, now_ms: float) -> bool:
        if self._epoch != self.ui.epoch:
            self._epoch = self.ui.epoch
            self._offer_a_change()
        return False

    def leave(self) -> None:
        self._offer_a_change()

    def _offer_a_change(self) -> None:
        if (choice := self._choice()) != self._last_seen:
            self._last_seen = choice
            self._room.choose(*choice)

    def _done(self) -> None:
        self._room.choose(*self._choice())
        self.ui.close()

    def _warning(self) -> str:
        ledger = self._room.ledger
        if not ledger or (ledger.choice, ledger.first_to) == self._last_seen:
            return ""
        return tr("The room's game is {title}. Go back to keep it.", title=words.game_title(ledger))

    def update(self, now_ms: float) -> bool:
        if not self._room.is_host:
            self.ui.close()
        return super().update(now_ms)

    def page(self) -> Page:
        settings, mode = self.settings, game_choice.chosen_mode(self.settings)
        contest = Contest.of(game_choice.chosen_game(settings))
        items = [option_item(settings, game_choice.GAME)]
        if contest is Contest.RACE:
            items.append(option_item(settings, game_choice.RACE_MODE))
        options = (it for it in options_of(settings, mode) if not game_choice.is_about_seats(it))
        items += [option_item(settings, option, mode) for option in options]
        items += rules_item(self.ui, self.saves, mode, for_a_room=True)
        if contest is not Contest.SHARED:
            items.append(option_item(settings, MATCH))
        items.append(Item(tr("Done"), self._done))
        return Page(tr("Game"), items, self._warning(), words.summary(contest))


class MembersScreen(MenuScreen):
    """The host's list of the room's members."""

    name = "members"

    def __init__(self, services: Services, route: routes.To) -> None:
        super().__init__(services, route)
        self._room = services.beneath(LobbyScreen).room

    def update(self, now_ms: float) -> bool:
        if not self._room.is_host:
            self.ui.close()
        return super().update(now_ms)

    def page(self) -> Page:
        room, items = self._room, []
        if room.ledger:
            for member in lobby_page.standings(room, room.ledger):
                choose = partial(self.ui.open, routes.Member(member.id))
                items.append(Item(member.name, choose, _terms(member)))
        return Page(
            tr("Players"), items, footer=tr("Set a team or a handicap, or remove somebody.")
        )


def _terms(member: Member) -> str:
    team = tr("Team {team}", team=TEAM_LETTERS[member.team - 1]) if member.team else ""
    handicap = words.handicap(member.handicap) if member.handicap != 100 else ""
    return wording.joined(" · ", team, handicap)


def _stepped(values: Sequence[int], value: int, step: int) -> int:
    return values[(values.index(value) + step) % len(values)]


class MemberScreen(MenuScreen):
    """One member's team and handicap, and the way to remove them."""

    name = "member"
    route: routes.Member

    def __init__(self, services: Services, route: routes.Member) -> None:
        super().__init__(services, route)
        self._room = services.beneath(LobbyScreen).room
        self._is_asking = False

    @property
    def _member(self) -> Member | None:
        return self._room.ledger.member(self.route.member) if self._room.ledger else None

    def update(self, now_ms: float) -> bool:
        if not (self._room.is_host and self._member):
            self.ui.close()
        return super().update(now_ms)

    def back(self) -> None:
        if self._is_asking:
            self._ask(False)
        else:
            self.ui.close()

    def _ask(self, is_asking: bool) -> None:
        self._is_asking, self.menu.selected = is_asking, 0

    def page(self) -> Page:
        if not (member := self._member):
            return Page(tr("Players"), [])
        if self._is_asking:
            remove = Item(tr("Remove"), partial(self._room.remove, member.id), warning=True)
            note = tr(
                "{name} will be put out of the room, and their score deleted.", name=member.name
            )
            return Page(
                tr("Remove a player?"),
                [Item(tr("Cancel"), partial(self._ask, False)), remove],
                note,
            )
        items = self._versus_items(member)
        if member.id != self._room.line.me:
            items.append(Item(tr("Remove from the room"), partial(self._ask, True)))
        return Page(member.name, items, footer=tr("Teams and handicaps count in Versus."))

    def _versus_items(self, member: Member) -> list[Item]:
        def change_team(step: int) -> None:
            team = _stepped(range(MOST_TEAMS + 1), member.team, step)
            self._room.change_member(member._replace(team=team))

        def change_handicap(step: int) -> None:
            handicap = _stepped(HANDICAPS, member.handicap, step)
            self._room.change_member(member._replace(handicap=handicap))

        about_teams = tr("In Versus, team-mates never attack each other, and they win together.")
        about_handicaps = tr(
            "In Versus, how much of the garbage that is sent to this player arrives."
        )
        team = (
            tr("Team {team}", team=TEAM_LETTERS[member.team - 1])
            if member.team
            else tr_in("no team", "None")
        )
        handicap = (
            tr_in("no handicap", "None")
            if member.handicap == 100
            else words.handicap(member.handicap)
        )
        return [
            Item(tr("Team"), None, team, change_team, about_teams),
            Item(tr("Handicap"), None, handicap, change_handicap, about_handicaps),
        ]


class PlayerNameScreen(MenuScreen):
    """The name that the player has in rooms."""

    name = "name"

    def __init__(self, services: Services, route: routes.To) -> None:
        super().__init__(services, route)
        self._room = services.beneath(LobbyScreen).room
        self._entry = TextEntry(self.menu, self.settings["name"], MOST_NAME_LETTERS)

    def input(self, signal: Input) -> None:
        if not self._entry.input(signal):
            super().input(signal)

    def narration(self) -> dict[str, Any]:
        return super().narration() | self._entry.narration(tr("Your name"))

    def leave(self) -> None:
        """Keep the name however the screen is left: a round may start in the middle of typing."""
        self.settings["name"] = plain_name(self._entry.text)
        self._room.change(name=self.settings["name"])

    def page(self) -> Page:
        return self._entry.added_to(Page(tr("Your name"), [Item(tr("Done"), self.back)]))
