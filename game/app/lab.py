"""What the Lab's page asks of the game that it holds. The two are always of one version."""

from collections.abc import Mapping

from game.app import queries
from game.app.navigator import Navigator
from game.app.services import Services
from game.screens import routes
from game.screens.play.screen import PlayScreen
from game.screens.play.scripted import SPEEDS, PageAdviser, ScriptedDriver


def obey(values: Mapping[str, str], services: Services, navigator: Navigator) -> None:
    """Raises ValueError with the cause."""
    speed = max(SPEEDS[0], min(float(values.get("speed", 1)), SPEEDS[1]))
    if request := queries.from_query(values):
        if fault := navigator.objection():
            raise ValueError(fault)
        seat = len(request.seats) - 1
        adviser = PageAdviser(services.host.exchange.ask_lab)
        return services.ui.replace(routes.Scripted(request, {seat: adviser}, speed))
    games = (each.driver for each in navigator.screens if isinstance(each, PlayScreen))
    for driver in (each for each in games if isinstance(each, ScriptedDriver)):
        if "speed" in values:
            driver.speed = speed
        elif "number" not in values:
            driver.stop()
        for asked in driver.advisers.values() if "number" in values else ():
            if isinstance(asked, PageAdviser):
                asked.hear(int(values["number"]), int(values.get("place", -1)))
    return None
