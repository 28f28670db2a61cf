"""Says which argument of a call is wrong, from the function's own annotations.

The C++ library converts the arguments, and only says that it could not. This runs after that, so a good call pays
nothing for it.
"""

import functools
import inspect
import numbers
import os
import reprlib
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, TypeVar

from .forms import Form
from .records import Cell, Colour, Entity, Player, Point, Spot

P = ParamSpec("P")
R = TypeVar("R")

_NATIVE_COMPLAINTS = ("incompatible function arguments", "incompatible constructor arguments", "it takes one of")
_LARGEST_INT = 2 ** 31 - 1

_WORDS: dict[object, str] = {
    Point: "three numbers (x, y, z)",
    Spot: "two numbers (x, z)",
    Colour: "three whole numbers from 0 to 255",
    Entity: "one of bot.entities",
    Player: "one of bot.players",
    Form: "a form from bot.form",
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "a string",
    bytes: "bytes",
    os.PathLike: "a path",
    types.NoneType: "None",
}


def choices(annotation: object) -> tuple[Any, ...]:
    """The members of a union, or the one type that is none."""
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return typing.get_args(annotation) if is_union else (annotation,)


def _describe(annotation: object) -> str:
    def one(kind: Any) -> str:
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if words := _WORDS.get(kind) or _WORDS.get(origin):
            return words
        if origin in (dict, Mapping):
            return f"a dict from {_describe(Point if parts[0] == Cell else parts[0])} to {_describe(parts[1])}"
        if origin is tuple:
            return "a pair of " + " and ".join(map(_describe, parts))
        if origin in (list, Sequence, Iterable):
            return f"a list in which each is {_describe(parts[0])}"
        return f"a {getattr(kind, '__name__', kind)}"

    return ", or ".join(dict.fromkeys(map(one, choices(annotation))))


def _fits_one(value: Any, kind: Any) -> bool:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is float:
        return isinstance(value, numbers.Real)
    if kind is int:
        return isinstance(value, numbers.Integral)
    if kind is bool:
        return value is None or isinstance(value, numbers.Real)
    if origin in (dict, Mapping):
        return isinstance(value, Mapping) and all(_fits(k, parts[0]) and _fits(v, parts[1]) for k, v in value.items())
    if origin not in (tuple, list, Sequence, Iterable):
        return not isinstance(origin or kind, type) or isinstance(value, origin or kind)
    if isinstance(value, (str, bytes, Mapping, set)) or not (hasattr(value, "__len__") and hasattr(value, "__iter__")):
        return False
    if origin is not tuple:
        return all(_fits(each, parts[0]) for each in value)
    return len(value) == len(parts) and all(map(_fits, value, parts))


def _fits(value: object, annotation: object) -> bool:
    return any(_fits_one(value, kind) for kind in choices(annotation))


def _past_limits(value: Any, annotation: object) -> str | None:
    """What is wrong with a value of the right type that the library cannot take."""
    if annotation == Colour and not all(0 <= part <= 255 for part in value):
        return f"must be {_WORDS[Colour]}"
    if isinstance(value, numbers.Integral) and int in choices(annotation) and abs(int(value)) > _LARGEST_INT:
        return f"must be within ±{_LARGEST_INT}"
    if isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
        return "must be valid Unicode"
    if isinstance(value, (list, tuple, Mapping)) and not value and Sequence[str] in choices(annotation):
        return "must name at least one"
    return None


def explain(error: TypeError, function: Callable[..., object], given: Mapping[str, object]) -> Exception:
    """A readable error in place of the library's complaint about `given`. Any other error is given back as it is."""
    if not any(complaint in str(error) for complaint in _NATIVE_COMPLAINTS):
        return error
    verb = f"{function.__name__}()"
    typed = [(name, given[name], kind) for name, kind in typing.get_type_hints(function).items() if name in given]
    for name, value, kind in typed:
        if not _fits(value, kind):
            return TypeError(f"{verb}: {name} must be {_describe(kind)}, not {reprlib.repr(value)}")
    for name, value, kind in typed:
        if fault := _past_limits(value, kind):
            return ValueError(f"{verb}: {name} {fault}, not {reprlib.repr(value)}")
    for name, value, kind in typed:
        if isinstance(value, int) and value < 0 and int in choices(kind):
            return ValueError(f"{verb}: {name} must be 0 or more, not {value}")
    shown = ", ".join(f"{name}={reprlib.repr(value)}" for name, value, _ in typed)
    return TypeError(f"{verb} cannot take {shown}")


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """For a function that hands its arguments to the C++ library."""
    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except TypeError as error:
            if error.__traceback__ is not None and error.__traceback__.tb_next is None:  # Python's own, about the call.
                raise
            raise explain(error, function, inspect.signature(function).bind(*args, **kwargs).arguments) from None

    return call
