"""The page as a host. static/host/host.js is the other half."""

import asyncio
import errno
import json
import runpy
import sys
import traceback
import types
from collections.abc import Callable, Coroutine, Generator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import tetraglow_page as page
from pygame import Rect, Surface
from pyodide.ffi import JsException, create_proxy, to_js

from game.host import late_code, signals
from game.host.base import (
    Database,
    Download,
    Exchange,
    KeyValues,
    Languages,
    Network,
    Sound,
    Tab,
    Window,
    Worker,
)
from game.host.signals import Signal

T = TypeVar("T")

_decode = json.JSONDecoder().raw_decode  # Unlike `json.loads`, it runs no regular expression.


def boot() -> None:
    """Run main.py. A page cannot block, so its `asyncio.run` starts the loop and returns."""
    vars(asyncio)["run"] = _drive
    late_code.expect(lambda: _is_installed(late_code.ARCHIVE))
    runpy.run_path("main.py", run_name="__main__")


def _drive(loop: Coroutine[float, tuple[float, str] | None, None]) -> None:
    """Resume the loop from inside each animation frame, so that what it draws makes that frame."""

    def resume(now_ms: float, batch: str) -> float:
        try:
            return loop.send((now_ms, batch))
        except Exception:
            page.fail(traceback.format_exc())
            return 0

    loop.send(None)
    page.start(create_proxy(resume))


@types.coroutine
def _next_frame(sleep_ms: float) -> Generator[float, tuple[float, str], tuple[float, str]]:
    return (yield sleep_ms)


def _os_error(name: str) -> OSError:
    return OSError(errno.ENOSPC if name == "QuotaExceededError" else errno.EACCES, name)


class _LocalStorage:
    def get(self, key: str) -> str | None:
        text = self._call(page.load, key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._call(page.save, key, text)

    def remove(self, key: str) -> None:
        self._call(page.forget, key)

    def names(self) -> list[str]:
        return list(json.loads(str(self._call(page.storedNames))))

    @staticmethod
    def _call(method: Callable[..., object], *arguments: str) -> object:
        try:
            return method(*arguments)
        except JsException as error:
            raise _os_error(getattr(error, "name", "")) from None


def _answer(pending: Any, convert: Callable[[Any], T]) -> Callable[[], T | None]:
    """Turn what `pending` in database.js returns into an answer for the game to wait for."""

    def answer() -> T | None:
        if pending.failure:
            raise _os_error(pending.failure)
        return convert(pending.value) if pending.done else None

    return answer


def _is_installed(archive: str) -> bool:
    """Return whether an archive's files are there, and if so let `import` see them."""
    if page.lacksArchive(archive):
        return False
    # Python has listed the game's folders already. `importlib.invalidate_caches` would need a
    # module that the trimmed library leaves out.
    sys.path_importer_cache.clear()
    return True


class _IndexedDb:
    def write(self, changes: Sequence[tuple[str, str, bytes | None]]) -> Callable[[], bool | None]:
        return _answer(page.writeShelves(to_js(changes)), bool)

    def read(self, shelf: str, names: Sequence[str]) -> Callable[[], list[bytes | None] | None]:
        pending = page.readShelf(shelf, to_js(names))
        return _answer(pending, lambda values: [it.to_bytes() if it else None for it in values])

    def names(self, shelf: str, before: str, most: int) -> Callable[[], list[str] | None]:
        return _answer(page.listShelf(shelf, before, most), json.loads)


class _PageExchange:
    def __init__(self) -> None:
        self.page = str(page.sharedPage())
        self.has_lab = bool(page.hasLab())

    def open_lab(self) -> None:
        page.openLab()

    def ask_lab(self, question: dict[str, object]) -> None:
        page.askLab(json.dumps(question))

    def ask_file(self) -> None:
        page.askFile()

    def save_file(self, name: str, text: str) -> None:
        page.saveFile(name, text)

    def start_file(self, name: str) -> Download:
        download: Download = page.startFile(name)
        return download

    def read_part(self, offset: int, length: int) -> Callable[[], str | None]:
        return _answer(page.readPart(offset, length), str)

    def fetch_archive(self, name: str) -> Callable[[], bool | None]:
        return _answer(page.fetchArchive(name), lambda _: _is_installed(name))

    def ask_clipboard(self) -> None:
        page.askClipboard()

    def copy(self, text: str, done: str) -> None:
        page.copy(text, done)

    def share(self, text: str, done: str) -> None:
        page.share(text, done)


class _PageNetwork:
    @property
    def reach(self) -> Any:
        return page.reach()

    def invite(self) -> None:
        page.invite()

    def meet(self, sdp: str, candidates: list[str], is_invite: bool) -> None:
        page.meet(is_invite, sdp, *candidates)

    def relay_for(self, named_by_link: str) -> str:
        """A link must not be able to make the page connect elsewhere, so only the site's counts."""
        return str(page.relay())

    def public_servers(self) -> list[str]:
        return str(page.publicServers()).split()

    def connect(self, url: str) -> None:
        page.connect(url)

    def send(self, text: str, binary: bool) -> None:
        page.transmit(text, binary)

    def disconnect(self) -> None:
        page.disconnect()


class _PageWorker:
    def __init__(self) -> None:
        self.start: Callable[[], None] = page.startWorker
        self.ask: Callable[[str, str], None] = page.askWorker
        self.heard: Callable[[str], str] = page.heardFromWorker


class _PageTab:
    def __init__(self) -> None:
        self.address = str(page.address())
        self.depth = int(page.depthAtStart())

    def show_trail(self, endings: list[str]) -> None:
        page.showTrail(*endings)

    def note(self, name: str, text: str) -> None:
        page.note(name, text)

    def recall(self, name: str) -> str:
        return str(page.recall(name))


class _PageLanguages:
    def __init__(self) -> None:
        self._names: dict[str, str] = json.loads(page.languageNames() or "{}")
        self.preferred = str(page.preferredLanguages()).split()
        self.offered = list(self._names)

    def name_of(self, tag: str) -> str:
        return self._names[tag]

    def fetch(self, pack: str) -> Callable[[], Path | None]:
        return _answer(page.fetchPack(pack), _installed_pack)

    def announce(self, tag: str) -> None:
        page.useLanguage(tag)


def _installed_pack(folder: str) -> Path:
    """Let `import` see a pack. A language's has gettext, which the trimmed library leaves out."""
    if folder not in sys.path and Path(folder, "gettext.pyc").exists():
        sys.path.append(folder)
    return Path(folder)


class BrowserHost:
    """Implements `Host` by calling the page's JavaScript."""

    def __init__(self) -> None:
        self.storage: KeyValues = _LocalStorage()
        self.database: Database = _IndexedDb()
        self.exchange: Exchange = _PageExchange()
        self.network: Network = _PageNetwork()
        self.worker: Worker | None = _PageWorker()
        self.tab: Tab = _PageTab()
        self.languages: Languages = _PageLanguages()
        self.font_folder = Path("/fonts")
        self.by_touch = bool(page.byTouch())
        self.has_music, self.is_embedded = True, bool(page.isEmbedded())
        self.can_vibrate = bool(page.canVibrate())
        self._present = page.present
        self._play = page.playSound

    @property
    def reduced_motion(self) -> bool:
        return bool(page.reducedMotion())

    async def frame(self, sleep_ms: float) -> tuple[float, list[Signal]]:
        now_ms, text = await _next_frame(sleep_ms)
        batch = _decode(text)[0] if text else ()
        return now_ms, [getattr(signals, name)(*fields) for name, *fields in batch]

    def window(self, sharp: bool) -> Window:
        width, height, density, insets, *preferences = json.loads(page.measure(sharp))
        return Window(width, height, density, tuple(insets), *preferences)

    def present(self, frame: Surface, changed: list[Rect]) -> None:
        sides = [side for rect in changed for side in rect]
        self._present(frame._pixels_address, frame.width, frame.height, *sides)

    def load_sound(self, name: str, sound: Sound) -> None:
        page.loadSound(name, json.dumps(sound))

    def play_sound(self, name: str, volume: float) -> None:
        self._play(name, volume)

    def load_music(self, score: str) -> None:
        page.loadMusic(score)

    def play_music(self, layers: Sequence[int], volume: float) -> None:
        page.playMusic(volume, *layers)

    def point(self, clickable: bool) -> None:
        page.point(clickable)

    def toggle_fullscreen(self) -> None:
        page.toggleFullscreen()

    def vibrate(self, pattern_ms: Sequence[int]) -> None:
        page.vibrate(*pattern_ms)

    def narrate(self, told: dict[str, Any]) -> None:
        page.narrate(json.dumps(told))

    def refuse(self, message: str) -> None:
        page.refuse(message)

    def expose(self, state: Callable[[], dict[str, Any]]) -> None:
        page.expose(create_proxy(lambda: json.dumps(state())))

    def close(self) -> None:
        """A page is closed by its browser."""
