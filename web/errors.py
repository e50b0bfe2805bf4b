"""The errors that the command line reports without a traceback."""


class SetupError(Exception):
    """Something outside the program is wrong; the message says what to do about it."""


class BrokenRuntimeError(SetupError):
    """A runtime fails with none of the game's code in it."""
