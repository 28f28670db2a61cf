"""What happened while the model thought. Every result ends with it."""

from collections import Counter, deque
from collections.abc import Iterable

from ..records import Event
from .wording import THE_SERVER, counted, defused, quoted, untrusted

_KEPT_LINES = 500
_LINES_AT_ONCE = 20


class News:
    """A flood of chat waits its turn, and never crowds out what happened to the bot itself."""

    def __init__(self, own_name: str) -> None:
        self._own_name = own_name
        self._lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self._urgent: dict[str, str] = {}
        self._gains: Counter[str] = Counter()

    def __bool__(self) -> bool:
        return bool(self._lines or self._urgent or self._gains)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            match event.kind:
                case "chat" if event.player != self._own_name:
                    source = f"the player {event.player}" if event.player else THE_SERVER
                    title = "To you alone" if event.private else "Chat"
                    self._lines.append(f"{title}: {untrusted(event.text, source)}")
                case "join" | "leave":
                    did = "joined" if event.kind == "join" else "left"
                    self._lines.append(f"The player {quoted(event.player)} {did}.")
                case "item":
                    self._gains[event.text] += event.amount
                case "damage":
                    self._urgent[event.kind] = f"You were hurt by {defused(event.text)}, down to {event.amount} health."
                case "death":
                    self._urgent[event.kind] = (f"You died of {defused(event.text)}, and are back at your spawn. "
                                                "recover_grave fetches your things.")
                case "form":
                    self._urgent[event.kind] = f"The form {quoted(event.text)} opened: read it."
                case "disconnect":
                    self._urgent[event.kind] = f"You were disconnected ({event.text}): call reconnect."

    def take(self) -> list[str]:
        lines = [*self._urgent.values(), *([f"You gained {counted(self._gains)}."] if self._gains else [])]
        self._urgent.clear()
        self._gains.clear()
        lines += [self._lines.popleft() for _ in range(min(len(self._lines), _LINES_AT_ONCE))]
        return lines + ([f"{len(self._lines)} more lines wait: call events."] if self._lines else [])
