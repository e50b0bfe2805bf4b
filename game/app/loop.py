"""The one loop: signals in, ticks, and the changed pixels out, all within one display frame."""

import gc
from collections.abc import Mapping
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from pygame import Rect

from game import language
from game.app import embed_commands
from game.app.device_tracking import track
from game.app.incoming_links import IncomingLinks
from game.app.navigator import Navigator
from game.host import open_host, signals
from game.host.base import FONT_FILES, Host
from game.host.signals import Signal
from game.language import sentences, tr
from game.modes import CATALOGUE, rules_for
from game.screens.routes import Route, To
from game.screens.services import Services
from game.view.looks.neon import lighting
from game.view.menus.notice import notice
from game.view.render.canvas import Canvas
from game.view.render.colours import PIECES
from game.view.render.lettering import fallback, use_typeface

if TYPE_CHECKING:
    from game.match.mirror import Adviser

_NOTHING_TOLD: dict[str, Any] = {
    "title": "",
    "note": "",
    "figures": "",
    "items": [],
    "game": None,
    "playing": False,
    "scrolls": [],
    "keys": [],
    "controls": [],
    "languages": [],
    "tabs": [],
    "way_out": "",
    "change": "",
    "progress": "",
    "takes_touch": False,
    "field": None,
}
_LOCK_SHARE = 0.11  # A lock paints more than this share of the window, and a shift or a turn less.
_NEWS_WAIT_MS = 50.0
_MESSAGE_MS = 3000.0
_MESSAGE_MS_A_LETTER = 60.0


class App:
    """The whole game, apart from its host. `frame` is called for each display frame."""

    def __init__(self, host: Host) -> None:
        use_typeface([host.font_folder / name for name in FONT_FILES], host.languages.fetch)
        self._host = host
        self.services = services = Services(host)
        self.ui = services.ui
        self.navigator = Navigator(services)
        self.links = IncomingLinks(services, self.navigator)
        self.canvas = Canvas(self.ui.viewport.size)
        self.message = ""
        self._message_until_ms = 0.0
        self._notices = services.saves.storage.notices
        self._outbox = services.saves.outbox
        self._filing: object = None  # The latest job that moves games into the archive.
        self._told: dict[str, Any] = {}  # What the page was last told, for screen readers.
        self._mirrored_epoch = -1
        self._news: object = None  # What the music and the page last followed.
        self._is_news_waiting = False
        self.links.open_first_screen()
        self.navigator.settle()

    def frame(self, now_ms: float, batch: list[Signal]) -> float:
        """Do one frame's work, and say how many ms the next can wait if no signal comes."""
        ui, navigator, devices = self.ui, self.navigator, self.ui.devices
        choice, settings = self.services.language, self.services.saves.settings
        ui.now_ms, ui.sleep_ms, began_s = now_ms, inf, perf_counter()
        for raw in batch:
            hints = devices.in_use, devices.labels.changes
            for signal in track(devices, raw):
                same = hints == (devices.in_use, devices.labels.changes)
                if not (same and navigator.top.handle_without_redraw(signal)):
                    self._take(signal)
        if choice.is_due or fallback.waiting or choice.setting != settings["language"]:
            self._follow_the_language()
        busy = False
        for screen in navigator.screens:
            busy |= screen.update_always(now_ms)
        navigator.settle()
        updated = navigator.top
        busy |= updated.update(now_ms) or bool(ui.steps)
        if ui.jobs or self._outbox.needs_filing:
            busy |= self._run_jobs()
        navigator.settle()
        if navigator.top is not updated and ui.needs_measuring:  # An import has brought settings.
            self._measure()
        busy |= bool(ui.jobs)
        if self.message or ui.messages or self._notices:
            self._turn_messages(now_ms)
        if ui.stale and not navigator.top.keeps_the_picture:
            self._draw()
            busy |= bool(fallback.waiting)
            if fallback.has_lost_letters:
                choice.is_due = busy = True
        elif self._is_news_waiting:
            self._pass_on_news()
        busy |= navigator.top.use_spare_time(began_s)
        if self.message:
            ui.wake_in(self._message_until_ms - now_ms)
        return 0 if busy else ui.sleep_ms

    def _follow_the_language(self) -> None:
        self.services.language.follow(self.services.saves.settings["language"])
        if self.services.language.update(self.ui):
            # Elsewhere the message may be what an import did or could not do, so it stays.
            if self.navigator.top.route is To.LANGUAGE:
                self.message = ""  # It is in the language that the player has just left.
            self.navigator.top.show()

    def _measure(self) -> None:
        """Take up a new size of window, sharpness, text size or contrast."""
        self.ui.measure()
        if self.ui.viewport.size != self.canvas.frame.size:
            self.canvas = Canvas(self.ui.viewport.size)
        self.ui.invalidate()

    def _run_jobs(self) -> bool:
        """Give each job its turn, and start filing games if that is due. Return True if any ran."""
        ui, saves = self.ui, self.services.saves
        ran = list(ui.jobs)
        for job in ran:
            if job.run():
                ui.jobs.remove(job)
        is_due = self._outbox.needs_filing and (self._outbox.has_new or self.navigator.top.menu)
        if is_due and self._filing not in ui.jobs and not ui.stale:  # What is new is drawn first.
            from game.saving.filing import file_games

            ui.run(file_games(saves, is_idle=lambda: self.navigator.top.menu is not None))
            self._filing = ui.jobs[-1]
        return bool(ran or is_due)

    def _take(self, signal: Signal) -> None:
        ui, navigator = self.ui, self.navigator
        if isinstance(signal, signals.FromSocket):  # Many a second, and few change the picture.
            return self._tell_screens(signal)
        if isinstance(signal, signals.KeyLabel):  # Fifty at once, which `track` has noted.
            return ui.invalidate()
        ui.invalidate()  # Both before and after: the signal may use the stage, and outdate it.
        if isinstance(signal, signals.Pointer) and signal.phase == "press" and navigator.top.menu:
            self.message = ""  # It may be in the way.
        if isinstance(signal, signals.Input):
            navigator.input(signal)
        else:
            self._act_on(signal)
            self._tell_screens(signal)
            navigator.settle()
        if isinstance(signal, signals.DisplayChanged) or ui.needs_measuring:
            self._measure()
        if isinstance(signal, signals.PixelsLost):
            self.canvas = Canvas(ui.viewport.size)
        return ui.invalidate()

    def _tell_screens(self, signal: Signal) -> None:
        for screen in self.navigator.screens:
            screen.notice(signal)

    def _act_on(self, signal: Signal) -> None:
        match signal:
            case signals.Text(text):
                self.message = ""  # It was about whatever came before.
                self.links.take_text(text)
            case signals.BackupFile(size):
                self.links.take_backup_file(size)
            case signals.NewFragment(address):
                self.links.take_fragment(address)
                self.navigator.follow_new_entry()
            case signals.EmbedCommand(name, query):
                embed_commands.take(name, query, self.services, self.navigator)
            case signals.Notice(text):
                self.ui.say(text)
            case signals.WentBack(steps):
                self.navigator.back(steps)
            case signals.WentForward(steps):
                self.navigator.forward(steps)
            case signals.StorageChanged() | signals.Shown():
                self.services.saves.refresh()
                if isinstance(signal, signals.Shown):
                    self.services.language.fetch_lost_letters(self.ui)
                self.navigator.top.show()
            case signals.Blurred() | signals.Hidden() if menu := self.navigator.top.menu:
                menu.let_go()

    def _draw(self) -> None:
        ui, screen = self.ui, self.navigator.top
        ui.stale, ui.has_drawn = False, True
        sprites = screen.sprites()
        if self.message:
            sprites = sprites + notice(self.message, ui.viewport, screen.room_for_messages())
        if changed := self.canvas.show(sprites):
            self._host.present(self.canvas.frame, changed)
        # A lock fills its frame, so the new score is passed on in the next one.
        is_in_play = self._told.get("playing") and self._mirrored_epoch == ui.epoch
        if is_in_play and changed and not self._is_news_waiting and self._is_heavy(changed):
            self._is_news_waiting = True
            ui.wake_in(_NEWS_WAIT_MS)
        else:
            self._pass_on_news()

    def _is_heavy(self, changed: list[Rect]) -> bool:
        """Say whether a frame has painted as much as a lock does."""
        width, height = self.canvas.frame.size
        return sum([rect.width * rect.height for rect in changed]) > _LOCK_SHARE * width * height

    def _pass_on_news(self) -> None:
        """Have the music and the page follow what the screen now shows."""
        ui, screen, self._is_news_waiting = self.ui, self.navigator.top, False
        narration, tension = screen.narration(), screen.tension()
        if (news := (narration, self.message, ui.epoch, tension)) != self._news:
            self._news = news
            ui.accompany(tension)
            self._tell(_NOTHING_TOLD | narration | {"message": self.message})

    def _tell(self, told: dict[str, Any]) -> None:
        """Bring the history and the page's elements for screen readers up to date."""
        ui = self.ui
        is_news = told != self._told
        is_in_play = told["playing"] and told["game"]  # Then a new score moves nothing in history.
        if (is_news and not is_in_play) or self._mirrored_epoch != ui.epoch:
            self._mirrored_epoch = ui.epoch
            self.navigator.mirror()
        if is_news:
            self._told = told
            self._host.narrate(told)

    def _turn_messages(self, now_ms: float) -> None:
        """Show new messages at once, those of one frame together, and drop old ones."""
        waiting = [*self.ui.messages, *map(tr, self._notices)]
        if waiting or now_ms >= self._message_until_ms:
            self.message = sentences(*dict.fromkeys(waiting))
            self._message_until_ms = now_ms + _MESSAGE_MS + _MESSAGE_MS_A_LETTER * len(self.message)
            self.ui.messages.clear()
            self._notices.clear()
            self.ui.stale = True

    def state(self) -> dict[str, Any]:
        """Describe what is on screen, for `window.tetraglow.state()`."""
        from game.app.inspection import inspect  # A player's visit never needs it.

        return inspect(self.navigator.top) | {
            "message": self.message,
            "language": language.current(),
        }


def prepare() -> None:
    """Do what every start needs and no window affects. The page keeps the result."""
    for name, mode in CATALOGUE.items():
        if mode.keys.name or mode.menu == "home":
            rules_for(name)
    lighting.face()
    for colour in PIECES.values():
        lighting.tables(colour, 1)


async def main(first: Route | None = None, advisers: "Mapping[int, Adviser] | None" = None) -> None:
    """Run the game until its window closes, starting at `first` if that is given."""
    gc.freeze()  # Modules are never freed, so collections during play can skip them.
    host = open_host()
    app = App(host)
    app.services.advisers.update(advisers or {})
    if first:
        app.ui.replace(first)
    host.expose(app.state)
    sleep_ms = 0.0
    while True:
        now_ms, batch = await host.frame(sleep_ms)
        sleep_ms = app.frame(now_ms, batch)
        if batch and any(isinstance(signal, signals.Quit) for signal in batch):
            return host.close()
