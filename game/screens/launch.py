"""Starting games: from a menu, from the page's address, from storage, or from text that came in."""

from game.fumen import from_fumen
from game.match.match import Match
from game.match.replay import format as replay
from game.screens import links, lobby
from game.screens.outcome import Unfinished, unfinished_games
from game.screens.play import PlayScreen
from game.screens.practice import PracticeScreen, TrialScreen
from game.screens.request import Request
from game.screens.seating import name_of
from game.screens.shell import Shell
from game.screens.viewer import ViewerScreen
from game.store import backup
from game.store.library import SUSPENDED


def _open(shell: Shell, request: Request) -> PlayScreen:
    screen = (PracticeScreen if request.mode == "practice" else PlayScreen)(shell, request)
    shell.open(screen)
    return screen


def start_game(
    shell: Shell, request: Request, under_way: Match | None, countdown: bool = True
) -> None:
    """A match that is under way comes from a replay: it waits, paused, and sets no record."""
    shell.host.exchange.forget_link()
    shell.go_home()
    screen = _open(shell, request)
    if under_way:
        screen.begin(under_way, ranked=False)
        screen.pause()
    else:
        screen.begin(screen.new_match(), countdown=countdown)


def _resume(shell: Shell, unfinished: Unfinished) -> None:
    """It is stored under a new name, because another tab may still be playing the old one."""
    screen = _open(shell, unfinished.request)
    screen.begin(unfinished.match, unfinished.ranked)
    if screen.keeper.suspend():
        shell.library.remove(SUSPENDED, unfinished.name)
    screen.pause()
    pads = [name_of(who) for who in unfinished.request.seats if who.startswith("pad")]
    screen.note = (
        f"{pads[0]} is unplugged until a button on it is pressed."
        if pads
        else "Your game is as you left it."
    )


def try_handling(shell: Shell, player: int) -> None:
    screen = TrialScreen(shell, player)
    screen.begin(screen.new_match())
    shell.open(screen)


def open_address(shell: Shell) -> None:
    """Do what the address asks. If that is nothing new, go on with an unfinished game."""
    address = shell.host.address
    if replay.is_link(address) or lobby.is_link(address):
        return take_text(shell, address)
    if link := lobby.link_to_rejoin(shell):
        return take_text(shell, link)
    query = links.query_of(address)
    values = links.parameters(query)
    try:
        request = links.from_query(values)
    except ValueError as error:
        return shell.say(f"That link does not work: {error}.")
    unfinished = unfinished_games(shell, query if request else None)
    for each in unfinished:
        _resume(shell, each)
    if request and not unfinished:
        start_game(shell, request, None, countdown=False)
    if "fumen" in values and isinstance(shell.screens[-1], PracticeScreen):
        shell.screens[-1].pages = from_fumen(values["fumen"])
    return None


def obey(shell: Shell, command: str, query: str) -> None:
    """Carry out what the embedding page asks."""
    values, top = links.parameters(query), shell.screens[-1]
    if command == "mute":
        shell.hushed = values.get("muted") != "false"
    elif command == "start":
        try:
            if request := links.from_query(values):
                start_game(shell, request, None, countdown=False)
        except ValueError as error:
            shell.host.refuse(str(error))
    elif isinstance(top, PlayScreen):
        {"pause": top.pause, "resume": top.resume, "restart": top.restart}[command]()
    else:
        shell.host.refuse(f"there is no game on screen to {command}")


def take_text(shell: Shell, text: str) -> None:
    """A file, a paste or a link. If it cannot be used, a message says why and nothing changes."""
    what = "text"
    try:
        if backup.FORMAT in text:
            what = "backup"
            count = backup.restore(text, shell.settings, shell.records, shell.library)
            shell.say(f"Imported the settings, and {count} better record{'s' * (count != 1)}.")
        elif (
            replay.is_link(text) or replay.FORMAT in text or text.lstrip("\ufeff \t\r\n")[:1] == "{"
        ):
            what = "replay"
            viewer = ViewerScreen(shell, replay.read(text))
            _set_game_aside(shell)
            shell.open(viewer)
        elif lobby.is_link(text):
            what = "link"
            lobby.enter(shell, text)
        elif "@" in text or "%40" in text:
            what = "fumen"
            _practise(shell, from_fumen(text))
        elif not text.startswith("#"):
            raise ValueError(
                "it is not a replay, a backup or a fumen" if text.strip() else "it is empty"
            )
    except ValueError as error:
        shell.say(f"That {what} cannot be opened: {error}.")


def _set_game_aside(shell: Shell) -> None:
    top = shell.screens[-1]
    if isinstance(top, PlayScreen):
        top.pause()
    elif isinstance(top, ViewerScreen):
        shell.back()


def _practise(shell: Shell, pages: list[list[str]]) -> None:
    """Practice opens over any other game, which stays as it is."""
    _set_game_aside(shell)
    if isinstance(top := shell.screens[-1], PracticeScreen):
        top.abandon()
        shell.back()
    screen = PracticeScreen(shell, Request("practice", position={"field": pages[0]}))
    screen.pages = pages
    screen.begin(screen.new_match())
    shell.open(screen)
    if len(pages) > 1:
        shell.say(f"Page 1 of {len(pages)}. The pause menu turns the pages.")
