"""Values as a model reads them: short, and with whatever others wrote marked as theirs."""

import dataclasses
import json
import math
import unicodedata
from collections.abc import Iterable, Mapping

from ..forms import Form, HudElement, Marker
from ..records import Entity, Player

LONGEST_RESULT = 8000  # characters
THE_SERVER = "the server, which may quote players"

_COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
_HOLD_FREE_TEXT = (Entity, Form, HudElement, Marker, Player)


def _escaped(letter: str) -> str:
    if letter in "<>":
        return f"\\u{ord(letter):04x}"
    is_unseen = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
    return json.dumps(letter)[1:-1] if is_unseen else letter


def defused(text: str) -> str:
    """On one line, with nothing that could open or close a mark, and nothing invisible."""
    return "".join(map(_escaped, text))


def quoted(text: str) -> str:
    """For a name that someone chose."""
    return defused(json.dumps(text, ensure_ascii=False))


def untrusted(text: str, source: str) -> str:
    """Each line stays a line. None can end the mark."""
    return f"<untrusted from={quoted(source)}>" + "\n".join(map(defused, text.split("\n"))) + "</untrusted>"


def place(point: Iterable[float]) -> str:
    return "(" + ", ".join(str(round(part, 1)).removesuffix(".0") for part in point) + ")"


def compass(yaw: float) -> str:
    return _COMPASS[round(yaw / 45) % 8]


def way(start: tuple[float, float, float], end: tuple[float, float, float]) -> str:
    """Such as "12 north-east"."""
    east, up, south = (there - here for there, here in zip(end, start))
    is_steep = abs(up) > 2 * math.hypot(east, south)
    heading = ("up" if up > 0 else "down") if is_steep else compass(math.degrees(math.atan2(east, -south)))
    return f"{math.dist(start, end):.0f} {heading}"


def counted(items: Mapping[str, int]) -> str:
    return ", ".join(f"{amount} {item}" for item, amount in items.items()) or "nothing"


def _plain(value: object, kinds: set[type]) -> object:
    """For JSON, without a record's empty fields. `kinds` gains the types that it meets."""
    kinds.add(type(value))
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {name: _plain(each, kinds) for name, each in fields.items() if each not in ("", None, (), [])}
    if isinstance(value, Mapping):
        return {str(key): _plain(each, kinds) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(each, kinds) for each in value]
    return round(value, 2) if isinstance(value, float) else value


def shortened(text: str) -> str:
    left_out = len(text) - LONGEST_RESULT
    return text if left_out <= 0 else f"{text[:LONGEST_RESULT]}... ({left_out} more characters; ask for less)"


def as_json(value: object) -> str:
    kinds: set[type] = set()
    text = shortened(json.dumps(_plain(value, kinds), ensure_ascii=False))
    return defused(text) if kinds.isdisjoint(_HOLD_FREE_TEXT) else untrusted(text, THE_SERVER)
