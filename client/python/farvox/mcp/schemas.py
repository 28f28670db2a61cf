"""A tool's JSON schema from a function's annotations, and its arguments from JSON."""

import inspect
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .._arguments import choices
from ..aio import AsyncBot
from ..records import Colour, Entity, Player, Point, Spot
from .wording import quoted

Schema = dict[str, Any]


def _array(items: Schema, size: int, description: str) -> Schema:
    return {"type": "array", "items": items, "minItems": size, "maxItems": size, "description": description}


_POINT = _array({"type": "number"}, 3, "[x, y, z]")
_SCHEMAS: dict[object, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    Point: _POINT,
    Spot: _array({"type": "number"}, 2, "[x, z]"),
    Colour: _array({"type": "integer"}, 3, "[red, green, blue], each up to 255"),
    Entity: {"type": ["integer", "string"], "description": "a creature's id, or its kind for the nearest"},
    Player: {"type": "string", "description": "a player's name"},
    tuple[Point, str]: {"type": "object", "properties": {"pos": _POINT, "block": {"type": "string"}},
                        "required": ["pos", "block"]},
}


def _schema_of_one(kind: Any) -> Schema | None:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (dict, Mapping) and parts[0] is str:
        return {"type": "object", "additionalProperties": _schema_of(parts[1])}
    if origin in (list, Sequence, Iterable):
        return {"type": "array", "items": _schema_of(parts[0])}
    return _SCHEMAS.get(kind)


def _schema_of(annotation: object) -> Schema | None:
    """None for what JSON cannot give."""
    known = [schema for schema in map(_schema_of_one, choices(annotation)) if schema]
    return {"anyOf": known} if len(known) > 1 else known[0] if known else None


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Of a method, those that JSON can give."""
    return [each for each in list(inspect.signature(function).parameters.values())[1:] if _schema_of(each.annotation)]


def input_schema(function: Callable[..., object]) -> Schema:
    parameters = _parameters(function)
    properties = {each.name: (_schema_of(each.annotation) or {})
                  | ({} if each.default in (each.empty, None) else {"default": each.default}) for each in parameters}
    return {"type": "object", "properties": properties, "additionalProperties": False,
            "required": [each.name for each in parameters if each.default is each.empty]}


def usage(function: Callable[..., object]) -> str:
    """Such as "dig(pos, collect=False)"."""
    shown = [each.name if each.default is each.empty else f"{each.name}={each.default!r}"
             for each in _parameters(function)]
    return f"{function.__name__}({', '.join(shown)})"


def _named(bot: AsyncBot, name: int | str, kinds: tuple[object, ...]) -> Entity | Player:
    players = [each for each in bot.players if Player in kinds and each.name == name]
    creatures = [each for each in bot.entities if Entity in kinds and str(name) in (str(each.id), each.kind)]
    if found := players or creatures:
        return found[0]
    near = [f"{each.kind} (id {each.id})" for each in bot.entities[:8]]
    near += [f"the player {quoted(each.name)}" for each in bot.players[:8] if Player in kinds]
    raise ValueError(f"nothing near is {quoted(str(name))}; there is {', '.join(near) or 'no creature in range'}")


def _value(bot: AsyncBot, given: object, annotation: object) -> object:
    kinds = choices(annotation)
    if isinstance(given, float) and given.is_integer() and float not in kinds:
        given = int(given)
    if isinstance(given, (int, str)) and (Entity in kinds or Player in kinds):
        return _named(bot, given, kinds)
    if isinstance(given, list) and Iterable[tuple[Point, str]] in kinds:
        return [(each.get("pos"), each.get("block")) if isinstance(each, dict) else each for each in given]
    return given


def arguments_for(function: Callable[..., object], given: Mapping[str, object], bot: AsyncBot) -> dict[str, object]:
    """Null stands for the default. The verb itself checks the types."""
    parameters = {each.name: each for each in _parameters(function)}
    if unknown := [name for name in given if name not in parameters]:
        raise TypeError(f"there is no argument {quoted(unknown[0])}")
    if missing := [name for name, each in parameters.items() if each.default is each.empty and given.get(name) is None]:
        raise TypeError(f"the argument {missing[0]} is missing")
    return {name: _value(bot, value, parameters[name].annotation) for name, value in given.items() if value is not None}
