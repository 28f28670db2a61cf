"""Five tasks, from reaching a goal to surviving a night, each with its scripted solution."""

import itertools
import math

import numpy as np

from ..records import Cell, Point
from .actions import Action, action
from .observations import Observation, body_of
from .task import Outcome, Task

PRIZE = 10.0

_FLAT = {"terrain": "flat", "mode": "survival", "difficulty": "peaceful", "time": "10:00", "day_length": 0,
         "weather": "clear"}


def _somewhere(random: np.random.Generator, around: Cell, nearest: int, furthest: int) -> Cell:
    """In whole numbers alone, so that it is the same on every machine."""
    while True:
        east, south = random.integers(-furthest, furthest + 1, 2).tolist()
        if nearest ** 2 <= east ** 2 + south ** 2 <= furthest ** 2:
            return around[0] + east, around[1], around[2] + south


def _offset(cell: Cell, east: int, up: int, south: int) -> Cell:
    return cell[0] + east, cell[1] + up, cell[2] + south


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5


def _aim(observation: Observation) -> tuple[float, float, float]:
    """The turn and the tilt that bring the target under the crosshair, and how far it is on the level."""
    right, up, ahead = observation["target"].tolist()
    distance = math.hypot(right, ahead)
    tilt = math.degrees(math.atan2(up, distance)) - body_of(observation)["pitch"]
    return math.degrees(math.atan2(right, ahead)), tilt, distance


class Reach(Task):
    """Walk up to a pillar of gold, 6 to 11 blocks away. Each block nearer is worth 1."""

    settings = _FLAT
    seconds = 12

    def begin(self, random: np.random.Generator) -> None:
        self.goal = _somewhere(random, self.home, 6, 11)
        self.command("fill", self.goal, _offset(self.goal, 0, 2, 0), "gold_block")
        self.left = self.distance()

    def target(self) -> Point:
        return _middle(_offset(self.goal, 0, 1, 0))

    def distance(self) -> float:
        return math.dist(self.bot.position, _middle(self.goal))

    def judge(self) -> Outcome:
        before, self.left = self.left, self.distance()
        return Outcome(before - self.left + PRIZE, True) if self.left < 1.8 else Outcome(before - self.left)

    @staticmethod
    def solve(observation: Observation) -> Action:
        turn, tilt, _ = _aim(observation)
        return action(forward=int(abs(turn) < 60), sprint=True, turn=turn, tilt=tilt)


class Climb(Reach):
    """Get out of a stone pit, 3 to 5 blocks deep, with 16 blocks of dirt, and then walk up to the pillar."""

    seconds = 30

    def begin(self, random: np.random.Generator) -> None:
        floor = _offset(self.home, 0, -int(random.integers(3, 6)), 0)
        self.command("fill", _offset(floor, -2, -1, -2), _offset(self.home, 2, -1, 2), "stone")
        self.command("fill", floor, self.home, "air")
        self.command("tp", self.bot.name, floor)
        self.command("give", self.bot.name, "dirt", 16)
        super().begin(random)

    @staticmethod
    def solve(observation: Observation) -> Action:
        pitch = body_of(observation)["pitch"]
        if observation["target"][1] < 0.2:  # it is level with the eyes of someone who stands beside it
            turn, tilt, _ = _aim(observation)
            return action(forward=int(abs(turn) < 60), turn=turn, tilt=tilt)
        return action(tilt=-45, jump=pitch <= -89, use=pitch <= -89)


class Wood(Task):
    """Fell three logs from a tree by hand, and pick them up. Each log dug or gained is worth 1."""

    settings = _FLAT
    seconds = 45
    LOGS = 3

    def begin(self, random: np.random.Generator) -> None:
        self.foot = _somewhere(random, self.home, 4, 9)
        self.command("fill", _offset(self.foot, -2, 3, -2), _offset(self.foot, 2, 4, 2), "oak_leaves")
        self.command("fill", _offset(self.foot, -1, 5, -1), _offset(self.foot, 1, 5, 1), "oak_leaves")
        self.command("fill", self.foot, _offset(self.foot, 0, 4, 0), "oak_log")
        self.score = 0

    def standing(self) -> list[Cell]:
        trunk = (_offset(self.foot, 0, up, 0) for up in range(self.LOGS))
        return [cell for cell in trunk if self.bot.block(cell) == "oak_log"]

    def target(self) -> Point:
        """The lowest log, and then the nearest that lies about."""
        lying = (drop.cell for drop in self.bot.drops if drop.item == "oak_log")
        return _middle(next(itertools.chain(self.standing(), lying), self.foot))

    def judge(self) -> Outcome:
        logs = self.bot.inventory.get("oak_log", 0)
        before, self.score = self.score, max(self.score, self.LOGS - len(self.standing()) + logs)
        return Outcome(self.score - before + PRIZE, True) if logs >= self.LOGS else Outcome(self.score - before)

    @staticmethod
    def solve(observation: Observation) -> Action:
        turn, tilt, distance = _aim(observation)
        is_aimed = abs(turn) < 8 and abs(tilt) < 8
        return action(forward=int(abs(turn) < 30 and distance > 1.3), attack=is_aimed and distance < 3, turn=turn,
                      tilt=tilt)


class Fight(Task):
    """Slay a wickwight with a stone sword, at midnight. Each point of harm done is worth 1, and each taken -1."""

    settings = _FLAT | {"difficulty": "normal", "time": "00:00"}
    seconds = 30

    def begin(self, random: np.random.Generator) -> None:
        lair = _somewhere(random, self.home, 5, 9)
        self.command("give", self.bot.name, "stone_sword")
        self.command("summon wickwight", lair)
        self.sim.step()
        self.foe = min(self.bot.entities, key=lambda entity: math.dist(entity.position, _middle(lair)))
        self.lead = self.bot.health - self.foe.health

    def target(self) -> Point:
        x, y, z = self.foe.position
        return x, y + 1, z

    def judge(self) -> Outcome:
        foe = next((entity for entity in self.bot.entities if entity.id == self.foe.id), None)
        if foe is None and math.dist(self.foe.position, self.bot.position) > 8:
            return Outcome(0, False)  # it is out of sight, or has given up
        before, self.lead = self.lead, self.bot.health - (foe.health if foe else 0)
        self.foe = foe or self.foe
        return Outcome(self.lead - before) if foe else Outcome(self.lead - before + PRIZE, True)

    @staticmethod
    def solve(observation: Observation) -> Action:
        turn, tilt, distance = _aim(observation)
        return action(forward=int(distance > 2.8 and abs(turn) < 45), attack=distance < 3.5 and abs(turn) < 15,
                      turn=turn, tilt=tilt)


class Night(Task):
    """Live from dusk to dawn in the wild, on hard, with 16 blocks of dirt. Each point of harm taken is worth -1."""

    settings = {"mode": "survival", "difficulty": "hard", "time": "18:30", "day_length": 480, "weather": "clear"}
    seconds = 240
    DAWN = 5.5 / 24
    SOIL = ("grass", "dirt", "stone")

    def begin(self, random: np.random.Generator) -> None:
        spots = (self.bot.surface(x, z) for x, _, z in (_somewhere(random, self.home, 0, 24) for _ in range(500)))
        self.camp = next((spot for spot in spots if spot and self.is_open_soil(spot)), self.home)
        self.command("tp", self.bot.name, self.camp)
        self.command("give", self.bot.name, "dirt", 16)
        self.health = self.bot.health

    def is_open_soil(self, cell: Cell) -> bool:
        """Firm for four blocks down, on every side."""
        box = itertools.product((-1, 0, 1), range(-4, 0), (-1, 0, 1))
        return all(self.bot.block(_offset(cell, *offset)) in self.SOIL for offset in box)

    def target(self) -> Point:
        """Where its feet were at dusk."""
        return self.camp[0] + 0.5, self.camp[1], self.camp[2] + 0.5

    def judge(self) -> Outcome:
        before, self.health = self.health, self.bot.health
        harm = max(before - self.health, 0)
        return Outcome(PRIZE - harm, True) if self.DAWN <= self.bot.time_of_day < 0.5 else Outcome(-harm)

    @staticmethod
    def solve(observation: Observation) -> Action:
        """Digs three blocks down, and closes the hole over its head."""
        pitch = body_of(observation)["pitch"]
        if observation["target"][1] < 1:
            return action(tilt=-45, attack=pitch <= -89)
        return action(tilt=60 - pitch, use=abs(60 - pitch) < 2, slot=0)


TASKS: dict[str, type[Task]] = {task.__name__: task for task in (Reach, Climb, Wood, Fight, Night)}
