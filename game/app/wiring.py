"""Which screen each route leads to, and what it is given.

Home and a plain game are loaded at the start. Every other screen is loaded when first opened.
"""

from collections.abc import Callable

from game.app.services import Services
from game.modes import CATALOGUE
from game.screens import routes
from game.screens.menus import home
from game.screens.play.driver import Driver
from game.screens.play.local import LocalDriver
from game.screens.play.screen import PlayScreen
from game.screens.routes import Place
from game.screens.screen import Screen


def screen_for(route: routes.Route, services: Services) -> Screen:
    ui, saves, host = services.ui, services.saves, services.host
    match route:
        case Place.DRILL:
            from game.screens.learn.finesse import DrillDriver

            return PlayScreen(DrillDriver(ui, services.stages, saves))
        case Place.FINESSE:
            from game.screens.learn.finesse import FinesseScreen

            return FinesseScreen(ui, saves.settings)
        case routes.Progress():
            from game.screens.menus.progress import ProgressScreen

            return ProgressScreen(ui, saves, route)
        case routes.Lessons():
            from game.screens.learn.lessons import LessonsScreen

            return LessonsScreen(ui, saves.lessons, route)
        case Place():
            return _place(route, services)
        case routes.Options(mode):
            return home.OptionsScreen(ui, saves, mode)
        case routes.Join(mode):
            from game.screens.menus.join import JoinScreen

            return JoinScreen(ui, saves, mode)
        case routes.Continue() | routes.TakeOver():
            from game.screens.menus.unfinished import RestoringScreen

            return RestoringScreen(ui, saves, route)
        case routes.Queue(use):
            from game.screens.menus.queue import QueueScreen

            return QueueScreen(ui, use)
        case routes.Results():
            from game.screens.menus.results import ResultsScreen

            return ResultsScreen(ui, saves.settings, host.exchange, route)
        case routes.Import(backup):
            from game.screens.settings.importing import ImportScreen

            return ImportScreen(ui, saves, backup)
        case routes.Calendar(day):
            from game.screens.occasions.daily import CalendarScreen

            return CalendarScreen(ui, saves, host.exchange, day)
        case routes.Challenge():
            from game.screens.occasions.table import ChallengeScreen

            return ChallengeScreen(ui, saves, route)
        case routes.Send(match):
            from game.screens.occasions.sending import SendScreen

            return SendScreen(ui, saves, host.exchange, match)
        case routes.Lobby() | routes.Reply() | routes.Reconnect() | routes.Code():
            return _online(route, services)
    return PlayScreen(_driver(route, services))


def _online(route: routes.Online, services: Services) -> Screen:
    from game.screens.online import direct, lobby, relayed, sharing

    ui, host = services.ui, services.host
    around = lobby.Surroundings(ui, services.saves, host.network, host.exchange, host.tab)
    match route:
        case routes.Reply(card):
            return direct.ReplyScreen(around, card)
        case routes.Reconnect():
            return direct.ReconnectScreen(ui, route)
        case routes.Code():
            return sharing.CodeScreen(ui, route)
    if host.network.relay_for(route.relay) and not route.invite:
        return relayed.RelayedLobby(around, route)
    return direct.screen_for(around, route)


def _place(place: Place, services: Services) -> Screen:
    ui, saves, exchange = services.ui, services.saves, services.host.exchange
    if place in (Place.HOME, Place.MODES):
        return (home.HomeScreen if place is Place.HOME else home.ModesScreen)(ui, saves)
    from game.screens.learn.overview import LearnScreen
    from game.screens.menus import records, unfinished
    from game.screens.occasions.table import TablesScreen
    from game.screens.settings import controls, handling, overview

    screens: dict[Place, Callable[[], Screen]] = {
        Place.UNFINISHED: lambda: unfinished.UnfinishedScreen(ui, saves),
        Place.LEARN: lambda: LearnScreen(ui, saves, exchange),
        Place.RECORDS: lambda: records.RecordsScreen(ui, saves, exchange),
        Place.REPLAYS: lambda: records.ReplaysScreen(ui, saves),
        Place.REVIEWS: lambda: records.ReplaysScreen(ui, saves, to_review=True),
        Place.SETTINGS: lambda: overview.SettingsScreen(ui, saves.settings),
        Place.CHALLENGES: lambda: TablesScreen(ui, saves),
        Place.SIGHT: lambda: overview.SightScreen(ui, saves.settings),
        Place.TOUCH: lambda: overview.TouchScreen(ui, saves.settings),
        Place.BACKUP: lambda: overview.BackupScreen(ui, saves, exchange),
        Place.CONTROLS: lambda: controls.ControlsScreen(ui, saves.settings),
        Place.HANDLING: lambda: handling.HandlingScreen(ui, saves.settings),
    }
    return screens[place]()


def _driver(route: routes.Game, services: Services) -> Driver:
    ui, stages, saves, host = services.ui, services.stages, services.saves, services.host
    match route:
        case routes.Trial(player):
            from game.screens.play.trial import TrialDriver

            return TrialDriver(ui, stages, saves, player)
        case routes.Watch():
            from game.screens.play.viewer import ViewerDriver

            return ViewerDriver(ui, stages, saves.settings, host.exchange, route)
        case routes.Review():
            from game.screens.learn.review import ReviewDriver

            return ReviewDriver(ui, stages, saves, host.exchange, route)
        case routes.Try():
            from game.screens.learn.trying import TryDriver

            return TryDriver(ui, stages, saves, route)
        case routes.Puzzle():
            from game.screens.learn.trying import PuzzleDriver

            return PuzzleDriver(ui, stages, saves, route)
        case routes.Scripted():
            from game.screens.play.scripted import ScriptedDriver

            return ScriptedDriver(ui, stages, saves, route)
        case routes.Lesson():
            from game.screens.learn.lessons import LessonDriver

            return LessonDriver(ui, stages, saves, route)
        case routes.OnlineRound():
            from game.screens.online.driver import OnlineDriver

            return OnlineDriver(ui, stages, saves, route)
    if route.request.daily:
        from game.screens.occasions.daily import DailyDriver

        return DailyDriver(ui, stages, saves, host.tab, host.exchange, route)
    if route.request.ghost:
        from game.screens.occasions.race import RaceDriver

        return RaceDriver(ui, stages, saves, host.tab, route)
    if CATALOGUE[route.request.mode].sandbox:
        from game.screens.workshop.driver import WorkshopDriver

        return WorkshopDriver(ui, stages, saves, host.tab, host.exchange, route)
    return LocalDriver(ui, stages, saves, host.tab, route)
