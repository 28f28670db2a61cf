"""What a bot's verbs raise. A bad argument raises TypeError or ValueError."""


class Error(Exception):
    """The message is a sentence for people, and `reason` a stable name for programs."""

    reason: str


class Refused(Error):
    """The server said no, as with "out_of_reach"."""


class Disconnected(Error, ConnectionError):
    """The connection could not be made or has ended, as with "no_answer" or "shutting_down"."""


class JoinRefused(Refused, Disconnected):
    """The server answered and did not let the bot in, as with "name_taken" or "server_full"."""


class TimedOut(Error, TimeoutError):
    """A wait ran out of time. The connection may still be good."""
