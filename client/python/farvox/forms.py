"""What a server's mods show to a bot: forms, the HUD and markers. Each is a copy, and never changes."""

from collections.abc import Iterator
from dataclasses import dataclass

from .records import Point

WidgetValue = bool | float | str


@dataclass(frozen=True, slots=True)
class FormSlot:
    """`number` is what Bot.move_items() takes. `item` is empty for none."""

    number: int
    item: str
    amount: int


@dataclass(frozen=True, slots=True)
class Widget:
    """`type` is as mods name it, such as "button". The `children` of a choice or a list are its options."""

    type: str
    id: str
    text: str
    detail: str
    value: WidgetValue | None
    min: float
    max: float
    step: float
    disabled: bool
    item: str
    amount: int
    slots: tuple[FormSlot, ...]
    children: tuple["Widget", ...]


def _walk(widgets: tuple[Widget, ...]) -> Iterator[Widget]:
    for widget in widgets:
        yield widget
        yield from _walk(widget.children)


@dataclass(frozen=True, slots=True)
class Form:
    """Iterating gives every widget, however deep. form[id] is a button or an input."""

    name: str
    title: str
    widgets: tuple[Widget, ...]
    version: int

    def __iter__(self) -> Iterator[Widget]:
        return _walk(self.widgets)

    def __getitem__(self, widget_id: str) -> Widget:
        return {widget.id: widget for widget in self if widget.id and widget.type != "option"}[widget_id]

    def __contains__(self, widget_id: object) -> bool:
        return any(widget.id == widget_id and widget.type != "option" for widget in self)

    @property
    def text(self) -> str:
        """Of all widgets, a line each."""
        return "\n".join(widget.text for widget in self if widget.text)

    @property
    def slots(self) -> list[FormSlot]:
        """Those of the container, in the order that the form shows them."""
        return [slot for widget in self if widget.type == "slots" for slot in widget.slots]

    @property
    def inventory(self) -> list[FormSlot]:
        """The bot's own slots, if the form shows them."""
        return next((list(widget.slots) for widget in self if widget.type == "inventory"), [])


@dataclass(frozen=True, slots=True)
class HudElement:
    """`area` is "left", "top", "right" or "title". Each of `rows` is a text and a value."""

    area: str
    text: str
    value: str
    bar: float | None
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Marker:
    """A place on the map."""

    label: str
    position: Point
