"""Icons of what is cooked."""

import math
from random import Random

from canvas import Canvas, Ramp, rgb
from icons import HANDLE, diagonal, fill, outlined, stick
from plants import STEM, blob
from produce import BEAN, CARROT, MELON, PEPPER, carrot, eel, fish, oval

CRUST, ROAST, CHEESE, BONE = "d49c52", "96552e", "f4cc58", "efe6d0"


def seared(canvas: Canvas) -> Canvas:
    """With the marks of a grill."""
    return Canvas(lambda x, y: canvas[x, y].times(0.68) if (x - y) % 7 == 0 and abs(x - y) < 10 else canvas[x, y])


def bowl(ware: str, broth: str, *pieces: str) -> Canvas:
    canvas = fill(Canvas(), Ramp(ware, 0.3), lambda x, y: y >= 14 and math.hypot(x - 15.5, (y - 14) * 1.1) < 13.5)
    fill(canvas, Ramp(broth), oval(15.5, 14, 12.5, 4.8))
    for number, centre in enumerate(((8, 14), (13, 11), (19, 11), (23, 14), (18, 15), (13, 15))):
        blob(canvas, Ramp(pieces[number % len(pieces)], 0.3), centre, 2.3, 1.6)
    return canvas


def pie(filling: str, is_latticed: bool) -> Canvas:
    canvas = fill(Canvas(), Ramp("a8603c"),
                  lambda x, y: 16 <= y < 26 - (x - 15.5) ** 2 / 40 and abs(x - 15.5) < 21 - y / 2)
    fill(canvas, Ramp(CRUST, 0.3), oval(15.5, 15, 14, 7.5))
    inner = oval(15.5, 14.5, 10.5, 5)
    if is_latticed:
        return fill(canvas, Ramp(filling), lambda x, y: inner(x, y) and x % 5 != 0 and y % 4 != 0)
    return fill(canvas, Ramp(filling),
                lambda x, y: oval(13, 14, 5.5, 2.6)(x, y) or 17 < x < 23 and abs(y - 14) < x - 18)


def wedge(side: str, top: str) -> Canvas:
    canvas = fill(Canvas(), Ramp(side, 0.26), lambda x, y: 3 < x < 28 and 16 <= y + (x - 4) / 8 < 27, -0.2)
    return fill(canvas, Ramp(top),
                lambda x, y: 3 < x < 28 and max(16 - (x - 3) * 0.62, x * 0.9 - 11.5) < y < 17 - (x - 4) / 8, 0.3)


def cheese() -> Canvas:
    canvas = wedge(CHEESE, CHEESE)
    for x, y, radius in ((9, 21, 1.9), (17, 18, 1.5), (22, 20, 2.1)):
        fill(canvas, Ramp("c8962e"), oval(x, y, radius, radius))
    return canvas


def cake() -> Canvas:
    canvas = fill(wedge("d8a460", "f6ead0"), Ramp("b8562c"), lambda x, y: 3 < x < 28 and 20 <= y + (x - 4) / 8 < 22)
    blob(canvas, Ramp("d23a30"), (18, 9), 2.6, 2.2)
    return canvas


def bread() -> Canvas:
    canvas = fill(Canvas(), Ramp("c48440", 0.3), diagonal(oval(0, 0, 15, 7.5)))
    for along in (-7, 0, 7):
        fill(canvas, Ramp("f0d49c"), diagonal(oval(along, -1.5, 1.3, 4)))
    return canvas


def steak() -> Canvas:
    canvas = fill(Canvas(), Ramp("dcb078"), diagonal(oval(0, 0, 14, 9.5)))
    return seared(fill(canvas, Ramp(ROAST, 0.3), diagonal(oval(-0.5, 1, 13, 8))))


def drumstick() -> Canvas:
    canvas = fill(Canvas(), Ramp(BONE), diagonal(lambda a, c: -14 < a < 0 and abs(c) < 1.5 or math.hypot(
        a + 14, abs(c) - 1.8) < 2.2))
    return fill(canvas, Ramp("c8803a", 0.32), diagonal(lambda a, c: oval(6, 0, 9, 7.5)(a, c) or -7 < a < 2 and abs(
        c) < a * 0.7 + 6.6))


def fried_egg() -> Canvas:
    def white(x: float, y: float) -> bool:
        return math.hypot(x - 15.5, (y - 16) * 1.25) < 11.5 + 1.2 * math.sin(4 * math.atan2(y - 16, x - 15.5))

    canvas = fill(Canvas(), Ramp("f4f0e4", 0.14), white)
    blob(canvas, Ramp("f4b428", 0.3), (15, 15), 4.8, 4.2)
    return canvas


def skewer() -> Canvas:
    canvas = stick(18)
    for along, colour in ((-6, ROAST), (0, PEPPER), (6, ROAST), (11.5, "62a442")):
        fill(canvas, Ramp(colour, 0.32), diagonal(oval(along, 0, 3.2, 5)))
    return canvas


def stuffed_pepper() -> Canvas:
    canvas = Canvas()
    for x in (10, 21, 15.5):
        fill(canvas, Ramp(PEPPER, 0.32), oval(x, 19, 6, 8.5))
    fill(canvas, Ramp(CHEESE, 0.26), oval(15.5, 11, 9.5, 4.5))
    for centre in ((12, 11), (19, 10)):
        blob(canvas, Ramp(BEAN), centre, 1.6, 1.1)
    canvas.dot(16, 12, STEM(0))
    canvas.dot(15, 8, rgb("fff0cc"))
    return canvas


def paint_all(_: Random) -> dict[str, Canvas]:
    icons = {
        "cooked_meat": steak(),
        "cooked_fowl": drumstick(),
        "cooked_fish": seared(fish("b07c44", "e8c890")),
        "smoked_eel": seared(eel("a86c34")),
        "fried_egg": fried_egg(),
        "roast_carrot": seared(carrot("d0782c", HANDLE)),
        "cheese": cheese(),
        "pepper_skewer": skewer(),
        "bean_stew": bowl("b06a44", "8a4a2c", BEAN, CARROT),
        "chowder": bowl("4f7c9c", "f0e4c4", "e8b49c", CARROT),
        "hotpot": bowl("4a4a54", "c8502c", ROAST, PEPPER, "62a442"),
        "glimmer_broth": bowl("5c4a8c", "7ce0dc", "e8fffc", "8e7ad0"),
        "fruit_salad": bowl("e0d4b8", "f4d8a0", MELON, "b02c54", "a8cc58"),
        "bread": bread(),
        "berry_pie": pie("9c2850", True),
        "fish_pie": pie("f0d49c", False),
        "stuffed_pepper": stuffed_pepper(),
        "apple_cake": cake(),
    }
    return {name: outlined(icon) for name, icon in icons.items()}
