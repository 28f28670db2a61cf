"""The crops of the fields at each stage, from 0 for a seedling to 3 for a ripe plant, and wet ground for them."""

import math
from collections.abc import Callable
from random import Random

from canvas import Canvas, Colour, Ramp, rgb
from garden import LEAF, leaf, sprig
from ground import furrowed, soil
from patterns import grain
from plants import GROUND, STEM, blob, stalk
from produce import BARLEY, CARROT, FLAX, PEPPER, RIND

RIPE = 3
SHOOT = Ramp("7cb848", 0.26)


def barley(random: Random, stage: int) -> Canvas:
    canvas, straw = Canvas(), (SHOOT, Ramp("68a844"), Ramp("8cac48"), Ramp("c4a650", 0.26))[stage]
    for root in (4, 12, 20, 28, 8, 16, 24)[:4 if stage == 0 else 7]:
        x, y = stalk(canvas, straw, root, (5, 11, 16, 18)[stage] + random.randint(-1, 3), random.uniform(-2, 2))[-1]
        joint = (root, GROUND - random.randint(0, 2 * stage))
        leaf(canvas, straw, joint, 2 + stage / 2, 0.7, random.choice((-0.6, 0.6)))
        if stage == 2:
            sprig(canvas, Ramp("a8c060"), x, y, ".4. 543 .42 531 .2.")
        elif stage == RIPE:
            sprig(canvas, Ramp(BARLEY, 0.3), x, y, "6.6.. .6.6. .656. .543. .642. .532. .431. ..2..")
    return canvas


def carrot(random: Random, stage: int) -> Canvas:
    canvas = Canvas()
    for x in (6, 25, 16):
        for angle in ((-0.6, 0.6), (-0.8, 0.8, 0), (-0.9, 0.9, -0.4, 0.4, 0), (-1, 1, -0.45, 0.45, 0))[stage]:
            path = stalk(canvas, STEM, x, (4, 9, 13, 19)[stage] - round(stage * 2 * abs(angle)), (2 + stage) * angle)
            for step, (px, py) in list(enumerate(path))[len(path) // 2::2]:
                for side in (-1, 1):
                    canvas.dot(px + side, py - 1, SHOOT(random.uniform(-0.6, 0.2) + step / len(path) * 0.6))
        if stage >= 2:
            sprig(canvas, Ramp(CARROT, 0.3), x, GROUND, ".454. 56543 55432 44321 .321." if stage == RIPE else "543")
    return canvas


def flax(random: Random, stage: int) -> Canvas:
    canvas, green = Canvas(), Ramp("6ca878", 0.26)
    for root in (3, 13, 23, 8, 18, 28)[:3 if stage == 0 else 6]:
        path = stalk(canvas, green, root, (6, 12, 18, 23)[stage] + random.randint(-2, 3), random.uniform(-1.5, 1.5))
        for step, (x, y) in list(enumerate(path))[2:-1:3]:
            canvas.dot(x + (1 if step % 2 else -1), y - 1, green(0.5))
        x, y = path[-1]
        if stage == 2:
            sprig(canvas, green, x, y, "56 43")
        elif stage == RIPE:
            sprig(canvas, Ramp(FLAX, 0.3), x, y + 1, ".565. 55443 44.32 43321 .221.")
            canvas.dot(x, y - 1, rgb("fbe9a0"))
    return canvas


def bean(random: Random, stage: int) -> Canvas:
    """It winds up a pole."""
    canvas = Canvas()
    for x in (8, 23):
        stalk(canvas, Ramp("9a7444"), x, 31, 0)
        for step in range((5, 14, 24, 29)[stage]):
            at = (x + 1.5 * math.sin(step / 1.5), GROUND - step)
            canvas.dot(*at, STEM(0.3))
            if step % 4 == 3:
                leaf(canvas, random.choice((STEM, LEAF)), at, 2.6, 1.7, 1.2 if step % 8 == 3 else -1.2)
        for side, y in ((-4, 12), (4, 18), (-3, 25)):
            if stage == 2:
                sprig(canvas, Ramp("f0e8f0"), x + side, y, ".5 43")
            elif stage == RIPE:
                sprig(canvas, Ramp("a04ca0", 0.3), x + side, y + 4, "5. 53 42 53 42 53 .2")
    return canvas


def pepper(random: Random, stage: int) -> Canvas:
    canvas = Canvas()
    for x in (8, 23):
        for lean in ((0,), (-3, 3), (-4, 4, 0), (-4.5, 4.5, 0))[stage]:
            tip = stalk(canvas, LEAF, x, (4, 8, 15, 19)[stage] - round(abs(lean)) * (stage > 1), lean)[-1]
            for angle in (-1.1, 1.1, 0)[:2 + (stage > 0)]:
                leaf(canvas, random.choice((STEM, LEAF)), tip, 2.2, 1.3, angle)
        for side, y in ((-5, 26), (4, 27), (0, 21)) if stage >= 2 else ():
            picture = "553 642 542 43. 32. 2.." if stage == RIPE else "53 42 3."
            sprig(canvas, Ramp(PEPPER if stage == RIPE else "a8cc58", 0.3), x + side, y, picture)
    return canvas


def melon(random: Random, stage: int) -> Canvas:
    """The vine. The ripe fruit is a box of its own."""
    canvas = Canvas()
    for x in ((9, 22), (5, 16, 26), (4, 12, 20, 27), (3, 28))[stage]:
        tip = stalk(canvas, STEM, x, 3 + min(stage, 2) * 2 + random.randint(0, 2), random.uniform(-1, 1))[-1]
        blob(canvas, random.choice((STEM, LEAF)), tip, 2 + min(stage, 2) * 0.9, 1.2 + min(stage, 2) * 0.6)
    if stage == 1:
        for x in (10, 21):
            sprig(canvas, Ramp("f4d040"), x, GROUND - 2, ".5. 543 .2.")
    elif stage == 2:
        blob(canvas, Ramp("9cc860", 0.3), (16, GROUND - 3), 4.4, 3.6)
    return canvas


def rind(random: Random, stripe: Callable[[int, int], float]) -> Canvas:
    dark, pale, mottle = Ramp(RIND, 0.26), Ramp("b4d070", 0.18), grain(random)

    def paint(x: int, y: int) -> Colour:
        is_pale = math.cos(stripe(x, y)) + 0.5 * mottle(x, y) > 0.35
        return (pale if is_pale else dark)(0.6 * mottle(x, y))

    return Canvas(paint)


def paint_all(random: Random) -> dict[str, Canvas]:
    return {
        **{
            f"ripe_{crop.__name__}" if stage == RIPE else f"{crop.__name__}_crop_{stage}": crop(random, stage)
            for crop in (barley, carrot, flax, bean, pepper, melon)
            for stage in range(RIPE + 1)
        },
        "melon_rind": rind(random, lambda x, _: (x - 15.5) * 1.1),
        "melon_rind_top": rind(random, lambda x, y: 12 * math.atan2(y - 15.5, x - 15.5)),
        "wet_farmland": furrowed(soil(random, "3a2a22", "4a3c38")),
    }
