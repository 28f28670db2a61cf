"""What a server's mods show: forms, the HUD and markers."""

from ..forms import Form, HudElement, Marker, WidgetValue
from .declaring import instant, reading, waits


class Mods:
    @reading
    def form(self) -> Form | None:
        """The form that a mod has opened, or None."""

    @reading
    def hud(self) -> dict[str, HudElement]:
        """What mods show on the HUD, by name."""

    @reading
    def markers(self) -> dict[str, Marker]:
        """The places that mods have marked, by name."""

    @waits
    def shortcut(self, name: str) -> None:
        """Press one of the HUD's shortcuts."""

    @waits
    def wait_for_form(self, name: str = "", timeout: float | None = None) -> Form:
        """Wait until a form is open, or the one of that name, and give it."""

    @waits
    def press(self, id: str, values: dict[str, WidgetValue] | None = None, seen: Form | None = None) -> str:
        """Fill in the form's inputs by their ids, press a button, and give what the mod replied.

        With `seen`, it is refused if the form has changed since that copy.
        """

    @instant
    def close_form(self) -> None:
        """Close the form, as Esc does."""

    @waits
    def move_items(self, source: int, target: int | None = None, count: int | None = None) -> int:
        """Move items between the form's slots by their numbers, and give how many.

        By default it moves a whole stack, to wherever there is room on the other side.
        """
