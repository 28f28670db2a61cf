"""How a verb is declared: once, as a method whose body is its docstring.

    @waits
    def dig(self, pos: Point, collect: bool = False) -> None:
        '''Remove a block within reach.'''

That gives farvox.Bot its method, farvox.aio.AsyncBot its coroutine, a type checker the types of both, the errors their
words, and farvox.mcp its tool. The call goes to the method of the same name in `_native.Bot`, with every parameter in
the order of the declaration.
"""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from .._arguments import explain

P = ParamSpec("P")
R = TypeVar("R")
Class = TypeVar("Class", bound=type)


class Blocking:
    """A bot whose verbs return when they are done."""

    _native: Any


class Awaiting:
    """A bot whose waiting verbs are coroutines."""

    _native: Any

    async def _in_worker(self, call: Callable[[], R]) -> R:
        raise NotImplementedError


class Declaration:
    """A verb, until `with_verbs` puts a plain method or property in its place."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function

    def member(self, owner: type) -> object:
        """What `owner` gets under the verb's name."""
        return self._method()

    def _method(self) -> Callable[..., Any]:
        declared, name = self.function, self.function.__name__
        defaults = {key: each.default for key, each in inspect.signature(declared).parameters.items() if key != "self"}
        left_after = [list(defaults.items())[count:] for count in range(len(defaults) + 1)]

        @functools.wraps(declared)
        def method(self: Blocking, /, *args: object, **kwargs: object) -> object:
            declared(self, *args, **kwargs)  # It does nothing, but Python names a missing or unknown argument.
            values = [*args, *[kwargs.get(key, default) for key, default in left_after[len(args)]]]
            try:
                return getattr(self._native, name)(*values)
            except TypeError as error:
                raise explain(error, declared, dict(zip(defaults, values))) from None

        return method


class reading(Declaration, Generic[R]):
    """A property."""

    def __init__(self, function: Callable[[Any], R]) -> None:
        super().__init__(function)

    def __get__(self, bot: object, owner: type) -> R:
        raise NotImplementedError

    def member(self, owner: type) -> object:
        name = self.function.__name__
        return property(functools.wraps(self.function)(lambda bot: getattr(bot._native, name)))


class instant(Declaration, Generic[P, R]):
    """A verb that answers at once, also for asyncio."""

    def __init__(self, function: Callable[Concatenate[Any, P], R]) -> None:
        super().__init__(function)

    @overload
    def __get__(self, bot: None, owner: type) -> Callable[..., R]: ...
    @overload
    def __get__(self, bot: object, owner: type) -> Callable[P, R]: ...

    def __get__(self, bot: object, owner: type) -> object:
        raise NotImplementedError


class waits(Declaration, Generic[P, R]):
    """A verb that waits for the server, and so is a coroutine for asyncio."""

    def __init__(self, function: Callable[Concatenate[Any, P], R]) -> None:
        super().__init__(function)

    @overload
    def __get__(self, bot: None, owner: type) -> Callable[..., Any]: ...
    @overload
    def __get__(self, bot: Blocking, owner: type) -> Callable[P, R]: ...
    @overload
    def __get__(self, bot: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, R]]: ...

    def __get__(self, bot: object, owner: type) -> object:
        raise NotImplementedError

    def member(self, owner: type) -> object:
        method = self._method()

        @functools.wraps(self.function)
        async def coroutine(bot: Awaiting, /, *args: object, **kwargs: object) -> object:
            return await bot._in_worker(functools.partial(method, bot, *args, **kwargs))

        return coroutine if issubclass(owner, Awaiting) else method


def declarations(owner: type) -> dict[str, Declaration]:
    """Those that a class inherits, by name."""
    return {name: each for base in reversed(owner.__mro__) for name, each in vars(base).items()
            if isinstance(each, Declaration)}


def with_verbs(owner: Class) -> Class:
    """Gives a class the methods and properties that it or its bases declare."""
    for name, declaration in declarations(owner).items():
        declaration.function.__qualname__ = f"Bot.{name}"
        setattr(owner, name, declaration.member(owner))
    return owner
