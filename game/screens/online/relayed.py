"""A room on the site's relay, which a friend enters by one link."""

from functools import partial
from urllib.parse import quote

from game.net.line import Presence
from game.net.relayed import RelayedLine
from game.net.stops import Stop
from game.screens import routes
from game.screens.online.keeping import Board, Place, secret
from game.screens.online.lobby import LobbyScreen, Surroundings
from game.screens.online.sharing import code_item, limit_of
from game.view.menus.page import Item


class RelayedLobby(LobbyScreen):
    def __init__(self, around: Surroundings, route: routes.Lobby) -> None:
        place, relay = Place.recall(around.tab), around.network.relay_for(route.relay)
        if not (route.room and place.room == route.room and place.key):
            place = Place(route.room or secret(), secret())
        keys = [place.key, *Board(around.saves.storage).add_key(place.room, place.key)]
        self._line = RelayedLine(
            around.network, relay, place.room, keys, not route.room, place.seat
        )
        super().__init__(around, self._line, place)

    @property
    def link(self) -> str:
        line = self._line
        return f"{self._exchange.page}#room={line.room}&relay={quote(line.relay, safe=':/')}"

    def _news(self) -> object:
        return self._line.turned_away, self._line.is_open

    def _ways_in(self) -> list[Item]:
        share = partial(self._exchange.share, self.link, "Link copied. It lasts ten minutes.")
        code = routes.Code(self.link, lambda: not (self.room.partner or self._line.ended))
        items = code_item(self.ui, self._exchange, code)
        copy = Item("Copy link", share, detail=self.link.partition("&")[0])
        return [copy, *(item._replace(beside=True) for item in items)]

    def _advice(self) -> str:
        line, presence = self._line, self.room.presence
        if line.turned_away:
            return Stop.VERSION.value
        if presence is Presence.NO_RELAY:
            return "Still trying."
        if presence in (Presence.CLOSED, Presence.DROPPED, Presence.LEFT):
            return (
                "You can wait for them."
                if line.seat
                else "The link works again, for them or another."
            )
        return limit_of(self._exchange.page) * (line.seat == 0)
