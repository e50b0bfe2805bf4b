"""What a room's states and results are called on screen."""

from game.language import listed, phrase, phrase_in, sentences, tr
from game.match.request import Request
from game.match.seats import ANY, NETWORK
from game.modes import CATALOGUE
from game.modes.parts.figures import clock
from game.net.ledger import Contest, Ledger, Round
from game.net.line import Presence
from game.net.rounds.referee import finishing_ticks
from game.net.stops import RoundStop, Stop

STOPS = {
    Stop.LEFT: phrase("You have left the room."),
    Stop.PARTNER_LEFT: phrase("Your friend has left the room."),
    Stop.REMOVED: phrase("The host has removed you from the room."),
    Stop.MISREAD: phrase("The host's game did not understand yours, so you are out of the room."),
    Stop.REPLACED: phrase("You are now in this room in another window."),
    Stop.NO_ROOM: phrase("Nobody is in that room. Ask your friend to open it, and try again."),
    Stop.ROOM_FULL: phrase("That room is full, with no place left even to watch from."),
    Stop.EXPIRED: phrase("That room has closed, because nobody was using it."),
    Stop.VERSION: phrase(
        "The players have different versions of the game. Everybody should reload."
    ),
    Stop.RELAY_FULL: phrase("The relay is full. Try again later."),
    Stop.TOO_MANY: phrase(
        "Too many rooms are open from your network. Try again when one has closed."
    ),
    Stop.FOREIGN_PAGE: phrase("The relay does not take players from this site."),
    Stop.TOO_LARGE: phrase(
        "Your game sent a message that was too large, so you are out of the room."
    ),
    Stop.TOO_FAST: phrase("Your game sent messages too fast, so you are out of the room."),
    Stop.NOT_UNDERSTOOD: phrase(
        "The relay did not understand your game, so you are out of the room."
    ),
    Stop.BAD_RELAY: phrase("The relay sent something that is not understood."),
}
ROUND_STOPS = {
    RoundStop.MISMATCH: phrase("The two games no longer match, so this one has stopped."),
    RoundStop.TOO_LONG: phrase("An online game lasts an hour at most."),
    RoundStop.ABSENT: phrase("One of the players was gone for 30 seconds."),
    RoundStop.GIVEN_UP: phrase("One of the players has left the game."),
}
# Why a line is not open. A line that is simply connecting needs no sentence.
LINE_TROUBLES = {
    Presence.NO_SERVER: phrase(
        "The server cannot be reached: it is down, or this device is offline."
    ),
    Presence.CLOSED: phrase("Your friend's page is closed, or is reloading."),
    Presence.CUT: phrase("The connection between you is lost."),
    Presence.RELOADED: phrase("This page was reloaded, so its invite no longer works."),
}
# What stands beside the name of a member who is not here.
ABSENCES = {
    Presence.CONNECTING: phrase("Connecting…"),
    Presence.AWAY: phrase_in("a player's state", "Away"),
    Presence.CLOSED: phrase("Page closed"),
    Presence.DROPPED: phrase("Not connected"),
    Presence.UNREACHABLE: phrase("No route"),
    Presence.LEFT: phrase_in("has left the room", "Left"),
    Presence.FAULT: phrase_in("has left the room", "Left"),
}
_SUMMARIES = {
    Contest.VERSUS: phrase("Clears send garbage. The last one standing wins."),
    Contest.RACE: phrase("Everybody gets the same pieces. The best result wins."),
    Contest.SHARED: phrase("Two players share one field, and the others watch."),
}
_PODIUM = 3
_LOST_PARTNER = phrase("{name}'s connection is lost.")
_ABSENT_PARTNER = {
    Presence.AWAY: phrase("{name} is away from the game."),
    Presence.CLOSED: phrase("{name}'s page is closed, or is reloading."),
    Presence.LEFT: phrase("{name} has left the room."),
}


def absent_partner(name: str, presence: Presence) -> str:
    """Say why the other player of two is being waited for."""
    return tr(_ABSENT_PARTNER.get(presence, _LOST_PARTNER), name=name)


def handicap(percent: int) -> str:
    """Say how much of the garbage that is sent to a player arrives."""
    return tr("{percent}% garbage", percent=percent)


def game_title(ledger: Ledger) -> str:
    """Name the game that is on offer."""
    title = Request.of(ledger.choice)._replace(sources=(NETWORK, ANY)).title
    if Contest.of(ledger.choice) is Contest.RACE:
        title = tr("Race: {title}", title=title)
    length = tr("First to {wins}", wins=ledger.first_to)
    return f"{title} · {length}" if ledger.first_to > 1 else title


def goal(ledger: Ledger) -> str:
    """Say what the game on offer is played for, and when it starts."""
    request, contest = Request.of(ledger.choice), Contest.of(ledger.choice)
    if contest is Contest.RACE:
        return summary(contest)
    briefing = tr(CATALOGUE[request.mode].briefing, rules=request.rules)
    if contest is Contest.SHARED:
        return sentences(briefing, tr("The first two who are ready play."))
    return briefing


def summary(contest: Contest) -> str:
    """Say in one short line what a kind of round is."""
    return tr(_SUMMARIES[contest])


def best_results(round_: Round) -> dict[int, str]:
    """Return the names and results of a race's first three by seat, without any who fell short."""
    ranking, found = Request.of(round_.setup).ranking, {}
    for seat in sorted(range(len(round_.places)), key=round_.places.__getitem__)[:_PODIUM]:
        name, merit = round_.players[seat].name, round_.results[seat] or 0
        if ranking.by == "score":
            found[seat] = f"{name} {ranking.spell(merit)}"
        elif (ticks := finishing_ticks(merit)) is not None:
            found[seat] = f"{name} {clock(ticks)}"
    return found


def winners(round_: Round) -> str:
    """Say who has won a round between rivals."""
    first = [it.name for it, place in zip(round_.players, round_.places, strict=True) if place == 1]
    if len(first) == len(round_.players):
        return tr("It is a draw.")
    if len(first) == 1:
        return tr("{name} wins.", name=first[0])
    return tr("{names} win.", names=listed(first))
