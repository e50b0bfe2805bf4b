"""Which language the player gets, and changing to it once its pack has come."""

import struct
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl

from game import language
from game.host.base import Host
from game.language import ENGLISH, scripts, tr
from game.screens.ui import Ui
from game.store.settings import Settings, stored_language
from game.view.render import lettering

_NOTE = "language"  # What a link asked for, kept by the tab. default.tmpl reads it too.
_POLL_MS = 50


class LanguageChoice:
    """Follows a link's `lang`, or else the setting, or else the device's own list of languages."""

    def __init__(self, host: Host) -> None:
        """Change the language at once if its pack is at hand, as the page sees to at the start."""
        self._source, self._tab = host.languages, host.tab
        self.offered = [ENGLISH, *self._source.offered]
        self.by_link = self._match(self._tab.recall(_NOTE))
        self.is_due = False  # Whether `update` has something to do.
        self._wanted = ENGLISH
        self._answer: Callable[[], Path | None] | None = None
        self._news: list[str] = []
        self._has_changed = self._has_reported_letters = False
        query = self._tab.address.partition("#")[0].partition("?")[2]
        asked = dict(parse_qsl(query)).get("lang", "")
        if linked := self._match(asked):
            self.by_link = linked
            self._tab.note(_NOTE, linked)
        self.follow(stored_language(host.storage))
        if asked and not linked:
            self._say(
                tr(
                    "The link asks for the language {asked}, which the game does not have. "
                    "It has these: {tags}.",
                    asked=asked[:30],
                    tags=language.listed(self.offered),
                )
            )

    def name_of(self, tag: str) -> str:
        """Return a language's name for itself."""
        return "English" if tag == ENGLISH else self._source.name_of(tag)

    @property
    def of_the_device(self) -> str:
        """The language that suits the browser or the system best."""
        return scripts.best_match(self._source.preferred, self.offered) or ENGLISH

    @property
    def on_its_way(self) -> str | None:
        """The language that is being fetched, if one is."""
        return self._wanted if self._answer else None

    def choose(self, tag: str | None, settings: Settings) -> None:
        """Keep the player's choice, which also ends a link's. None follows the device."""
        self.by_link, self._wanted = None, language.current()
        self._answer = None
        self._tab.note(_NOTE, "")
        settings["language"] = tag
        self.follow(tag)

    def follow(self, setting: str | None) -> None:
        """Change the language if this setting calls for another."""
        self.setting = setting  # The one that was last followed.
        wanted = self.by_link or self._match(setting or "") or self.of_the_device
        if wanted == self._wanted:
            return
        self._wanted, self._answer, self.is_due = wanted, None, True
        if wanted == ENGLISH:
            self._use(ENGLISH, None)
        else:
            self._answer = self._source.fetch(wanted)
            self._receive()

    def update(self, ui: Ui) -> bool:
        """Take what has arrived and have it drawn. Return True if the language has changed."""
        self._receive()
        fallback = lettering.fallback
        has_changed, self._has_changed = self._has_changed, False
        if fallback.collect() or has_changed:
            lettering.forget_text()
            ui.invalidate_text()
        if fallback.has_lost_letters and not self._has_reported_letters:
            self._has_reported_letters = True
            self._say(tr("Some letters could not be fetched, so they are shown as boxes."))
        fallback.has_lost_letters = False
        while self._news:
            ui.say(self._news.pop(0))
        self.is_due = bool(self._answer)
        if self._answer or fallback.waiting:
            ui.wake_in(_POLL_MS)
        return has_changed

    def fetch_lost_letters(self, ui: Ui) -> None:
        """Have the letters whose fetch has failed asked for again, when they are next drawn."""
        if lettering.fallback.try_again():
            lettering.forget_text()
            ui.invalidate_text()

    def _match(self, wish: str) -> str | None:
        return scripts.best_match([wish], self.offered) if wish else None

    def _say(self, message: str) -> None:
        self._news.append(message)
        self.is_due = True

    def _receive(self) -> None:
        try:
            if self._answer and (pack := self._answer()):
                self._answer = None
                self._use(self._wanted, pack)
        except (OSError, ValueError, struct.error):  # The last two are a damaged catalogue's.
            self._answer = None
            self._source.announce(language.current())
            failed = self._wanted
            if failed == self.by_link:  # The player's own language may well be at hand.
                self.by_link = None
                self._tab.note(_NOTE, "")
                self.follow(self.setting)
            self._say(
                tr(
                    "The translation ({tag}) could not be loaded. "
                    "Check your connection, and choose it again in Settings.",
                    tag=failed,
                )
            )

    def _use(self, tag: str, pack: Path | None) -> None:
        language.use(tag, (pack / scripts.CATALOGUE).read_bytes() if pack else None)
        lettering.use_language(pack)
        self._source.announce(tag)
        self._has_changed = True
