"""Finding a link in text that chat, mail or a forum has wrapped, escaped and punctuated."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

PUNCTUATION = ".,;:!?*~|\"'`>)]}…»”’"
_ENTITIES = {"amp": "&", "quot": '"', "lt": "<", "gt": ">", "nbsp": " ", "commat": "@"}
_ENTITY = re.compile(r"&(?:#([0-9]{1,4})|#[xX]([0-9a-fA-F]{1,3})|(amp|quot|lt|gt|nbsp|commat));")
_SOFT_BREAK = r"(?<!lay)(?<!room)(?<!beat)(?<!vite)(?<!reply)=\r?\n"  # Mail's.
_UNSEEN = re.compile(rf"[\ufeff\u200b-\u200f\u2060\u00ad]|<wbr ?/?>|{_SOFT_BREAK}")
_QUOTED_LINE = re.compile(r"(?:\r?\n|<br ?/?>)[ \t>]*")
_MARKDOWN_ESCAPE = re.compile(r"\\([-_+#/?=&@.])")
_TOKEN = r"[A-Za-z0-9_-]"


class Room(NamedTuple):
    code: str
    relay: str


def _character(entity: re.Match[str]) -> str:
    return _ENTITIES.get(entity[3]) or chr(int(entity[1]) if entity[1] else int(entity[2], 16))


def plain(text: str) -> str:
    """Without its escapes. They are undone twice, since a redirect or a quotation adds a layer."""
    for _ in range(2):
        text = _ENTITY.sub(_character, unquote(text))
    text = _QUOTED_LINE.sub("\n", _UNSEEN.sub("", text))
    return _MARKDOWN_ESCAPE.sub(r"\1", text)


def replay_token(text: str) -> str | None:
    """It may run on into the words after it. What it holds says where it ends."""
    found = re.findall(rf"#(?:replay|beat)=(?:3D(?=e))?((?:{_TOKEN}|\s)*)", plain(text))
    return _longest("".join(token.split()) for token in found)


def challenges(text: str) -> list[str]:
    """Each challenge link in a text, such as a stretch of a group's chat, as a bare fragment."""
    return [f"#beat={part.partition('#')[0]}" for part in plain(text).split("#beat=")[1:]]


def _longest(found: Iterable[str]) -> str | None:
    """A link's label may be a shortened copy of it."""
    return max(found, key=len, default=None)


def room(text: str) -> Room | None:
    """Raises ValueError if there is one, but it is not whole."""
    text = plain(text)
    if "#room=" not in text:
        return None
    code = rf"(?:\n?{_TOKEN}){{22}}"
    found = re.search(rf"#room=(?:3D)?({code})(?!{_TOKEN})(?:\n?&relay=(?:3D)?([^&\s<\"]*))?", text)
    if not found:
        raise ValueError("its room code is cut short or altered")
    return Room(
        found[1].replace("\n", ""), (found[2] or "").partition("](")[0].rstrip(PUNCTUATION + "_")
    )


def direct(text: str) -> tuple[str, list[str]] | None:
    """Whether it has an "invite" or a "reply" last, and each of that kind, the newest first.

    One may run on into the words after it. What it holds says where it ends.
    """
    found = re.findall(rf"#(invite|reply)=(?:3D)?((?:{_TOKEN}|\s){{0,1200}})", plain(text))
    tokens = ["".join(token.split()) for kind, token in found if kind == found[-1][0]]
    return (found[-1][0], tokens[::-1]) if found else None


def fumen(text: str) -> tuple[str, str] | None:
    """Its version, and all that follows. The letter before the version only picks a viewer."""
    text = plain(text)
    body = r'@(?:(?!\]\()[^&#<"])*'
    found = re.findall(rf"[vmdVMD](11[05]{body})", text) or re.findall(
        rf"[vmd](1[0-9]{{2}}{body})", text
    )
    longest = _longest(found)
    return (longest[:3], longest[4:]) if longest else None


def game_query(text: str) -> str | None:
    """What comes before `mode` may run over several lines."""
    found = re.findall(r'\?((?:[^ \t?#<>"\]]*&\n?)?(?:mode=|daily\b)[^\s#<>"\]]*)', plain(text))
    query = _longest(each.replace("\n", "") for each in found)
    return query.replace("=3D", "=") if query and re.search("(mode|daily)=3D", query) else query
