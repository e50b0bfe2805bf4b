"""The one error that the command line reports without a traceback."""


class SetupError(Exception):
    """Something outside the program is wrong; the message says what to do about it."""
