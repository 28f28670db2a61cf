"""Drops files on a window as a file manager does, by X11's XDND protocol."""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

from harness import wait_until

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
XDND_VERSION = 5

# An XEvent is 24 longs. After its type come three that the server fills in, and then the fields of that type.
Event = c_long * 24
FIELDS = 4

x11 = ctypes.CDLL("libX11.so.6")
for name, (result, *arguments) in {
    "XOpenDisplay": (c_void_p, c_char_p),
    "XCloseDisplay": (c_int, c_void_p),
    "XDefaultRootWindow": (c_ulong, c_void_p),
    "XCreateSimpleWindow": (c_ulong, c_void_p, c_ulong, *[c_int] * 5, c_ulong, c_ulong),
    "XInternAtom": (c_ulong, c_void_p, c_char_p, c_int),
    "XSetSelectionOwner": (c_int, c_void_p, c_ulong, c_ulong, c_ulong),
    "XChangeProperty": (c_int, c_void_p, c_ulong, c_ulong, c_ulong, c_int, c_int, c_char_p, c_int),
    "XSendEvent": (c_int, c_void_p, c_ulong, c_int, c_long, POINTER(Event)),
    "XCheckTypedEvent": (c_int, c_void_p, c_int, POINTER(Event)),
}.items():
    getattr(x11, name).restype, getattr(x11, name).argtypes = result, arguments


def drop(display_name: str, window: int, *files: Path) -> None:
    """Returns once the window has taken their names."""
    display = x11.XOpenDisplay(display_name.encode())

    def atom(name: str) -> int:
        return x11.XInternAtom(display, name.encode(), False)

    def send(kind: int, *fields: int) -> None:
        x11.XSendEvent(display, window, False, 0, Event(kind, *[0] * (FIELDS - 1), *fields))

    def receive(kind: int) -> list[int] | None:
        event = Event()
        return event[FIELDS:] if x11.XCheckTypedEvent(display, kind, event) else None

    def is_finished() -> bool:
        message = receive(CLIENT_MESSAGE)
        return message is not None and message[1] == atom("XdndFinished")

    try:
        source = x11.XCreateSimpleWindow(display, x11.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
        x11.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
        for message, *data in (("XdndEnter", XDND_VERSION << 24, atom("text/uri-list")),
                               ("XdndPosition", 0, 0, 0, atom("XdndActionCopy")), ("XdndDrop",)):
            send(CLIENT_MESSAGE, window, atom(message), 32, source, *data)

        _, _, selection, target, answer, time, *_ = wait_until(lambda: receive(SELECTION_REQUEST), "the window to ask")
        names = "".join(f"{file.absolute().as_uri()}\r\n" for file in files).encode()
        x11.XChangeProperty(display, window, answer, target, 8, 0, names, len(names))
        send(SELECTION_NOTIFY, window, selection, target, answer, time)
        wait_until(is_finished, "the window to take the drop")
    finally:
        x11.XCloseDisplay(display)
