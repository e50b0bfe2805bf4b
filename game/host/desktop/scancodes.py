"""SDL's scancodes (USB usage numbers) under the names that browsers give physical keys."""

from string import ascii_uppercase

_RUNS = {
    4: " ".join(f"Key{letter}" for letter in ascii_uppercase),
    30: " ".join(f"Digit{digit}" for digit in "1234567890"),
    40: "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash",
    51: "Semicolon Quote Backquote Comma Period Slash CapsLock",
    73: "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp",
    84: "NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter",
    89: " ".join(f"Numpad{digit}" for digit in "1234567890") + " NumpadDecimal IntlBackslash",
    58: " ".join(f"F{number}" for number in range(1, 13)),
    224: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
}

KEY_CODES = {
    first + offset: name for first, run in _RUNS.items() for offset, name in enumerate(run.split())
}
