"""Entering a result in its challenge's table, under the right person."""

from zlib import crc32

from game.match import challenge
from game.match.match import Match
from game.match.replay.formats import Replay
from game.saving import listing
from game.saving.stored_game import new_name
from game.store.challenges import Row
from game.store.library import Entry
from game.store.saves import Saves


def who(row: Row) -> str:
    """Name the player of a row."""
    return listing.player_name(row["own"], row["by"])


def result_of(row: Row) -> str:
    """Return a row's result in the player's language."""
    return listing.result_in_words(row["title"], row["result"])


def _is_of(row: Row, replay: Replay) -> bool:
    """Say whether a row's replay is named by this one's checksum, as one that was sent is."""
    return row["replay"].endswith(f"-{replay.checksum:x}")


def own_row(saves: Saves, replay: Replay) -> Row | None:
    """Return the player's best answer on this replay's pieces, if they have one."""
    saves.challenges.refresh()
    return saves.challenges.values.get(f"{challenge.game_name(replay.setup)}/own")


def sender_mark(saves: Saves, replay: Replay) -> str:
    """Return the mark of the player's links for this game. It differs from game to game."""
    mine, game = own_row(saves, replay), challenge.game_name(replay.setup)
    if mine and "sender" in mine:  # It may have come from another device, in a backup.
        return mine["sender"]
    return f"{crc32(f'{saves.progress.device_name()}/{game}'.encode()):08x}"


def is_own(saves: Saves, replay: Replay) -> bool:
    """Say whether a challenge is one that this player sent."""
    if not (mine := own_row(saves, replay)):
        return False
    if replay.sender:
        return replay.sender == mine.get("sender")
    # A link from before there were marks is known by its checksum, or by its initials.
    has_our_initials = bool(replay.by) and replay.by in (mine["by"], saves.settings["initials"])
    return has_our_initials or _is_of(mine, replay)


def _row(match: Match, replay: Replay, own: bool, name: str) -> Row:
    title = listing.title_data(challenge.request_to_beat(replay))
    by = "CPU" if any(replay.computers) else replay.by
    result, merit = challenge.result_data(match), challenge.merit(match)
    return Row(title=title, by=by, own=own, result=result, merit=merit, replay=name)


def enter_own(saves: Saves, match: Match, name: str) -> None:
    """Enter the player's stored game of this name, if it is their best on these pieces."""
    replay = match.replay()
    row, mark = _row(match, replay, True, name), sender_mark(saves, replay)
    key = f"{challenge.game_name(replay.setup)}/own"
    if not saves.challenges.enter(key, row | {"sender": mark}):
        saves.challenges.amend(key, sender=mark)


def enter_theirs(saves: Saves, match: Match, replay: Replay) -> None:
    """Enter a result that somebody else sent. Each person has one row, with their best."""
    game, text = challenge.game_name(replay.setup), replay.to_text()
    row = _row(match, replay, False, new_name(replay.checksum)) | {"size": len(text)}
    key = f"{game}/{replay.sender or replay.by or replay.checksum}"
    for known, other in saves.challenges.table(game).items():
        # A row from a link without a mark is the same person's if it has the same initials or game.
        is_same = (replay.by and other["by"] == replay.by) or _is_of(other, replay)
        if is_same and not other["own"] and not (replay.sender and other.get("sender")):
            key = known
    if replay.sender:
        row["sender"] = replay.sender
    saves.challenges.enter(key, row)
    # The row may be from an earlier opening of this link, whose replay could not be stored.
    kept = saves.challenges.values.get(key)
    if kept and kept["by"] == row["by"] and _is_of(kept, replay):
        name, result = kept["replay"], challenge.result_data(match) | {"by": row["by"]}
        saves.archive.received[name] = Entry(name, row["title"], result, text, {})
        saves.outbox.needs_filing = True
