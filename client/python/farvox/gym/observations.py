"""What an agent is told: a picture, its body, its hotbar, and where the task's target is."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native
from .._bot import Bot
from ..records import Point

Observation = dict[str, NDArray[Any]]

EYE_HEIGHT = 1.625
FURTHEST = 64.0  # in blocks, of the target along each axis, and of a pixel's depth
FASTEST = 80.0  # in blocks a second

# The entries of "body", each with its bounds.
BODY = {
    "health": (0, 20), "food": (0, 20), "on_ground": (0, 1), "pitch": (-90, 90), "speed_right": (-FASTEST, FASTEST),
    "speed_up": (-FASTEST, FASTEST), "speed_ahead": (-FASTEST, FASTEST), "time_of_day": (0, 1), "slot": (0, 8),
}
_LOW, _HIGH = np.array(list(BODY.values()), dtype=np.float32).T


def observation_space(picture: tuple[int, int] | None, depth: bool) -> spaces.Dict:
    parts: dict[str, spaces.Space[Any]] = {
        "body": spaces.Box(_LOW, _HIGH, dtype=np.float32),
        "target": spaces.Box(-FURTHEST, FURTHEST, (3,), np.float32),
        "hotbar": spaces.Box(0, 65535, (9, 2), np.int32),
    }
    if picture:
        parts["picture"] = spaces.Box(0, 255, (picture[1], picture[0], 3), np.uint8)
    if picture and depth:
        parts["depth"] = spaces.Box(0, FURTHEST, (picture[1], picture[0]), np.float32)
    return spaces.Dict(parts)


def as_seen(start: Point, end: Point, yaw: float) -> Point:
    """How far `end` is to the right of `start`, above it and ahead of it, for someone who faces `yaw`."""
    east, up, south = (to - at for at, to in zip(start, end))
    sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return east * cos + south * sin, up, east * sin - south * cos


def observe(bot: Bot, yaw: float, pitch: float, velocity: Point, target: Point, picture: tuple[int, int] | None,
            depth: bool) -> Observation:
    x, y, z = bot.position
    slot, stacks = _native.hotbar(bot._native)
    body = (bot.health, bot.food, bot.on_ground, pitch, *as_seen((0, 0, 0), velocity, yaw), bot.time_of_day, slot)
    seen: Observation = {
        "body": np.array(body, np.float32).clip(_LOW, _HIGH),
        "target": np.array(as_seen((x, y + EYE_HEIGHT, z), target, yaw), np.float32).clip(-FURTHEST, FURTHEST),
        "hotbar": np.array([(item, count) for item, _, count in stacks], np.int32),
    }
    if picture:
        taken = bot.picture(*picture)
        seen["picture"] = np.array(taken)
        if depth:
            seen["depth"] = np.asarray(taken.depth).clip(0, FURTHEST)
    return seen


def body_of(observation: Observation) -> dict[str, float]:
    """The entries of its "body", by name."""
    return dict(zip(BODY, observation["body"].tolist()))
