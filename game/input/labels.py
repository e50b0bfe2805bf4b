"""What to call a key on screen: the player's own letter where it is known."""

_NAMES = {
    "ArrowLeft": "Left",
    "ArrowRight": "Right",
    "ArrowUp": "Up",
    "ArrowDown": "Down",
    "Escape": "Esc",
    "ShiftLeft": "Shift",
    "ShiftRight": "R Shift",
    "Comma": ",",
    "Period": ".",
    "Slash": "/",
    "Semicolon": ";",
    "Quote": "'",
    "Minus": "-",
    "Equal": "=",
    "BracketLeft": "[",
    "BracketRight": "]",
    "Backslash": "\\",
    "Backquote": "`",
}
_LAST_IN_TYPEFACE = "\u017f"


class Labels:
    def __init__(self) -> None:
        self._learnt: dict[str, str] = {}

    def learn(self, code: str, text: str) -> bool:
        """Note what a key typed. True if that changes its label."""
        before = self(code)
        # Shift is a game key, and changes all but letters, so any other sign is trusted only once.
        trusted = text.isalpha() or code not in self._learnt
        printable = len(text) == 1 and " " < text <= _LAST_IN_TYPEFACE
        if printable and trusted and not code.startswith(("Numpad", "Digit")):
            self._learnt[code] = text.upper() if len(text.upper()) == 1 else text
        return self(code) != before

    def __call__(self, code: str) -> str:
        plain = code.removeprefix("Key").removeprefix("Digit").replace("Numpad", "Num ")
        return self._learnt.get(code) or _NAMES.get(code, plain)
