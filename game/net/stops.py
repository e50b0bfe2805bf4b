"""Why a round, or a whole room, cannot go on. Each value is what the player is told."""

from enum import Enum


class Stop(Enum):
    MISMATCH = "The two games no longer match, so this one has stopped. Its replay is kept."
    GAVE_UP = "A player was gone for more than 30 seconds, so the game has stopped."
    TOO_LONG = "An online game lasts an hour at most."
    MALFORMED = "The other player sent something that is not understood, so the match has ended."
    LEFT = "You have left, and the room is closed."
    PARTNER_LEFT = "The other player has left."
    REPLACED = "This seat is now being played in another window."
    NO_ROOM = "That room does not exist. A link lasts ten minutes, and only while its host stays."
    ROOM_FULL = "That room is full: two players are in it already."
    EXPIRED = "The room was closed after ten minutes with nothing happening."
    VERSION = "You two have different versions of the game's rules. Reload, both of you."
    RELAY_FULL = "The relay is full. Try again later."
    TOO_LARGE = "A message was too large for the relay."
    TOO_FAST = "Messages were sent too fast, and the relay closed the room."
    NOT_UNDERSTOOD = "The relay did not understand a message, and closed the room."
    BAD_RELAY = "The relay sent something that is not understood."


BY_CLOSE_CODE = {
    1009: Stop.TOO_LARGE,
    4000: Stop.NOT_UNDERSTOOD,
    4001: Stop.NO_ROOM,
    4002: Stop.ROOM_FULL,
    4003: Stop.VERSION,
    4004: Stop.RELAY_FULL,
    4005: Stop.TOO_FAST,
    4006: Stop.EXPIRED,
    4008: Stop.PARTNER_LEFT,
    4009: Stop.REPLACED,
}
