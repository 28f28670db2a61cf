"""What a bot's verbs raise. A bad argument raises TypeError or ValueError."""

from .records import Cell


class Error(Exception):
    """The message is a sentence for people, and `reason` a stable name for programs."""

    reason: str


class Refused(Error):
    """The server said no, as with "out_of_reach"."""


class EditsRefused(Refused):
    """Some of a batch of edits were refused, and the others were made. `refused` has each cell with its reason."""

    refused: list[tuple[Cell, str]]


class NoPath(Error):
    """The bot cannot get where it was sent, as with "no_way". It holds still, and the connection is still good."""


class Disconnected(Error, ConnectionError):
    """The connection could not be made or has ended, as with "no_answer" or "shutting_down"."""


class JoinRefused(Refused, Disconnected):
    """The server answered and did not let the bot in, as with "name_taken" or "server_full"."""


class TimedOut(Error, TimeoutError):
    """A wait ran out of time. The connection may still be good."""
