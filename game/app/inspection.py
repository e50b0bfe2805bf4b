"""What `window.tetraglow.state()` says of each screen. Boxes are in CSS pixels."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pygame import Rect

from game.screens.menu import Menu
from game.screens.menus.join import JoinScreen
from game.screens.menus.results import ResultsScreen
from game.screens.online.driver import OnlineDriver
from game.screens.online.lobby import LobbyScreen
from game.screens.play.driver import Driver
from game.screens.play.live import LiveDriver
from game.screens.play.screen import PlayScreen
from game.screens.play.viewer import ViewerDriver
from game.screens.screen import Screen

K = TypeVar("K")


def inspect(screen: Screen) -> dict[str, Any]:
    state: dict[str, Any] = {"screen": screen.name, "paused": False, "view": "neon"}
    if screen.menu:
        state["menu"] = _menu(screen.menu, screen.ui.css_pixel)
    if isinstance(screen, PlayScreen):
        state |= _game(screen.driver)
    if isinstance(screen, JoinScreen | LobbyScreen):
        state["seats"] = [card._asdict() for card in screen.cards()]
    if isinstance(screen, LobbyScreen):
        state |= {"link": screen.link, "presence": screen.room.presence.name.lower()}
    if isinstance(screen, ResultsScreen):
        state |= {"results": dict(screen.rows), "curves": [each.label for each in screen.curves]}
    return state


def _boxes(places: Mapping[K, Rect], css_pixel: float) -> dict[K, list[float]]:
    return {name: [value / css_pixel for value in rect] for name, rect in places.items() if rect}


def _menu(menu: Menu, css_pixel: float) -> dict[str, Any]:
    page, picture = menu.page(), menu.picture()
    boxes, tracks = _boxes(picture.places, css_pixel), _boxes(picture.tracks, css_pixel)
    items = [
        {"label": item.label, "value": item.value, "detail": item.detail, "box": boxes.get(index)}
        | ({"slider": tracks[index]} if index in tracks else {})
        for index, item in enumerate(page.items)
    ]
    words = {name: getattr(page, name) for name in ("title", "headline", "note", "footer")}
    bar = _boxes({"scroll_bar": picture.scroll_bar}, css_pixel)
    return words | bar | {"items": items, "selected": menu.selected, "ready": menu.lit}


def _game(driver: Driver) -> dict[str, Any]:
    readout, layout = driver.readout(), driver.stage.layout
    places = driver.buttons() | {"well": layout.main.well}
    if isinstance(driver, LiveDriver) and driver.seating.touch:
        places |= driver.seating.touch.places(layout)
    state = driver.game.describe() | {
        "paused": driver.paused,
        "view": driver.look,
        "checksum": driver.game.checksum(),
        "hud": {"title": readout.title, "rows": readout.rows, "hint": readout.hint},
        "boxes": _boxes(places, driver.ui.css_pixel),
    }
    if caption := driver.caption():
        state["caption"] = caption._asdict()
    if isinstance(driver, LiveDriver) and driver.seating.touch:
        state["lesson"] = driver.seating.touch.lesson
    if isinstance(driver, ViewerDriver):
        state |= {"speed": driver.speed, "length": driver.replay.ticks}
    if isinstance(driver, OnlineDriver):
        state["online"] = {
            "seat": driver.rollback.seat,
            "round": driver.room.number,
            "presence": driver.room.presence.name.lower(),
            "confirmed": driver.match.game.tick,
            "waiting": driver.is_waiting,
            "rewound": driver.rollback.rewound_ticks,
        }
    return state
