"""An action: the keys that are down, the buttons, the wheel, and how far the mouse has moved."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Action = NDArray[np.int64]

_AXIS = (0, 1, -1)
_KEY = (False, True)
_DEGREES = (0, 2, -2, 6, -6, 15, -15, 45, -45)

# What each entry of an action chooses from. Its first choice does nothing.
CHOICES: dict[str, tuple[Any, ...]] = {
    "forward": _AXIS, "right": _AXIS, "jump": _KEY, "sneak": _KEY, "sprint": _KEY, "attack": _KEY, "use": _KEY,
    "slot": (None, *range(9)), "turn": _DEGREES, "tilt": _DEGREES,
}


def action_space() -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete([len(choices) for choices in CHOICES.values()])


def action(*, forward: int = 0, right: int = 0, jump: bool = False, sneak: bool = False, sprint: bool = False,
           attack: bool = False, use: bool = False, slot: int | None = None, turn: float = 0,
           tilt: float = 0) -> Action:
    """The action for these keys. `turn`, to the right, and `tilt`, upwards, go to the nearest step in degrees."""
    def nearest(degrees: float) -> int:
        return min(_DEGREES, key=lambda step: abs(step - degrees))

    wanted = (forward, right, jump, sneak, sprint, attack, use, slot, nearest(turn), nearest(tilt))
    for (name, choices), value in zip(CHOICES.items(), wanted):
        if value not in choices:
            raise ValueError(f"action(): {name} must be one of {choices}, not {value!r}")
    return np.array([choices.index(value) for choices, value in zip(CHOICES.values(), wanted)], dtype=np.int64)


def decode(chosen: Any) -> dict[str, Any]:
    """The arguments of action() that give this one."""
    entries = np.asarray(chosen)
    if entries.shape == (len(CHOICES),) and entries.dtype.kind in "iub":
        pairs = list(zip(CHOICES.items(), entries.tolist()))
        if all(0 <= entry < len(choices) for (_, choices), entry in pairs):
            return {name: choices[entry] for (name, choices), entry in pairs}
    raise ValueError(f"an action is one of {action_space()}, as farvox.gym.action() gives, not {chosen!r}")
