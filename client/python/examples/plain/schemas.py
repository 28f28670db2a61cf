"""Compiles the .fbs files with flatc, and builds and reads the tables that they define."""

import functools
import importlib
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import flatbuffers

FOLDER = Path(__file__).resolve().parents[4] / "protocol" / "schema"

Writer = Callable[[Any], int]  # Adds something to a flatbuffers.Builder, and gives its offset.


@functools.cache
def _compiled() -> tempfile.TemporaryDirectory[str]:
    output = tempfile.TemporaryDirectory()
    subprocess.run(["flatc", "--python", "-o", output.name, *FOLDER.glob("*.fbs")], check=True)
    sys.path.insert(0, output.name)
    return output


def _module(name: str) -> Any:
    _compiled()
    return importlib.import_module(f"farvox_schema.{name}")


def kind(name: str) -> Any:
    """The class of a table, struct or enum, by a name such as "fb.Welcome"."""
    return getattr(_module(name), name.split(".")[1])


def name_of(enum: str, value: int) -> str | None:
    """None for a value that a newer version added."""
    return next((name for name, known in vars(kind(enum)).items() if known == value and name[0] != "_"), None)


class Struct:
    """A struct's numbers in order, with those of the structs inside it."""

    def __init__(self, name: str, *numbers: int) -> None:
        self.create = getattr(_module(name), "Create" + name.split(".")[1])
        self.numbers = numbers

    def write(self, builder: Any) -> int:
        return int(self.create(builder, *self.numbers))


def structs(items: list[Struct], size: int, alignment: int) -> Writer:
    def write(builder: Any) -> int:
        builder.StartVector(size, len(items), alignment)
        for item in reversed(items):
            item.write(builder)
        return int(builder.EndVector())

    return write


def table(name: str, /, **fields: int | str | bytes | Struct | Writer) -> Writer:
    module, prefix = _module(name), name.split(".")[1]

    def write(builder: Any) -> int:
        ready: dict[str, int | Struct] = {}
        for field, value in fields.items():
            if isinstance(value, str):
                ready[field] = builder.CreateString(value)
            elif isinstance(value, bytes):
                ready[field] = builder.CreateByteVector(value)
            else:
                ready[field] = value(builder) if callable(value) else value
        getattr(module, prefix + "Start")(builder)
        for field, item in ready.items():
            add = getattr(module, prefix + "Add" + field.title().replace("_", ""))
            add(builder, item.write(builder) if isinstance(item, Struct) else item)
        return int(getattr(module, prefix + "End")(builder))

    return write


def finish(root: Writer) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(root(builder))
    return bytes(builder.Output())


def wrap(root: str, union: str, name: str, /, **fields: int | str | bytes | Struct | Writer) -> bytes:
    """A root table whose `body` is one member of a union."""
    member = table(f"{root.split('.')[0]}.{name}", **fields)
    return finish(table(root, body_type=getattr(kind(union), name), body=member))


def unwrap(root: str, union: str, data: bytes) -> tuple[str | None, Any]:
    """The name of a root table's `body`, and the body. Both are None for a member that a newer version added."""
    message = kind(root).GetRootAs(data)
    name = name_of(union, message.BodyType())
    if name in (None, "NONE"):
        return None, None
    body = kind(f"{root.split('.')[0]}.{name}")()
    body.Init(message.Body().Bytes, message.Body().Pos)
    return name, body


def each(owner: Any, field: str) -> list[Any]:
    """The elements of a vector, such as each(catalogue, "States")."""
    return [getattr(owner, field)(n) for n in range(getattr(owner, field + "Length")())]
