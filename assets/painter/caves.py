"""What grows in caves: glowing plants, dripstone and ice."""

from random import Random

from canvas import SIZE, WHITE, Canvas, Ramp, rgb
from plants import GROUND, blob, stalk


def spikes(random: Random, colour: str, contrast: float, hanging: bool) -> Canvas:
    """A long cone between two short ones, lit from the left and ringed as it grew."""
    canvas, ramp = Canvas(), Ramp(colour, contrast)
    for middle, length, width in ((7, random.randint(12, 16), 3.5), (25, random.randint(16, 21), 4), (15.5, 31, 6)):
        for step in range(length):
            half = 0.5 + width * (1 - step / length) ** 1.4
            ring = 0.3 if step % 5 == 2 else 0
            for x in range(SIZE):
                if abs(x - middle) <= half:
                    canvas[x, step if hanging else GROUND - step] = ramp(0.1 - 0.7 * (x - middle) / half - ring)
    return canvas


def glowcap() -> Canvas:
    """Three bells on pale stems, brightest under their rims."""
    canvas, stem, cap = Canvas(), Ramp("b8b0c8", 0.15), Ramp("a868e8", 0.25)
    for root, height, lean, width in ((9, 9, -3, 4), (22, 13, 3, 5), (15, 21, -1, 7)):
        x, y = stalk(canvas, stem, root, height, lean, 1)[-1]
        for rise in range(width):
            half = round(width * (1 - (rise / width) ** 2) ** 0.5)
            for dx in range(-half, half + 1):
                is_bright = rise == 0 or (dx + 2 * rise) % 5 == 0 and rise % 2 == 0
                canvas.dot(round(x) + dx, y - rise, rgb("f0d4ff") if is_bright else cap(0.3 - 0.6 * dx / width))
    return canvas


def frost_fern() -> Canvas:
    """Straight fronds, barbed as hoar frost is."""
    canvas, ramp = Canvas(), Ramp("8cc8f0", 0.22)
    for height, lean in ((15, -11), (17, 11), (26, -3), (22, 5)):
        path = stalk(canvas, ramp, 15.5 + lean / 5, height, lean)
        for step, (x, y) in list(enumerate(path))[6::4]:
            for reach in range(1, 3 + round(2 * (1 - step / height))):
                canvas.dot(x - reach, y - reach, ramp(0.2 * reach))
                canvas.dot(x + reach, y - reach, ramp(0.2 * reach))
        canvas.dot(*path[-1], WHITE)
    return canvas


def ember_bloom() -> Canvas:
    """Buds like live coals, on charred stalks."""
    canvas, char, fire = Canvas(), Ramp("4a3430", 0.3), Ramp("f07824", 0.25)
    for root, height, lean, size in ((12, 10, -6, 2.2), (19, 14, 6, 2.6), (15, 21, -1, 3.2)):
        x, y = stalk(canvas, char, root, height, lean, 0.6)[-1]
        blob(canvas, fire, (x, y), size, 1.4 * size)
        blob(canvas, Ramp("ffe080", 0.08), (x, y + 1), size / 2.4, size / 1.6)
    return canvas


def glow_thread(random: Random) -> Canvas:
    """Beaded strands, which run on into those of the block below."""
    canvas = Canvas()
    for x in (6, 13, 19, 26):
        gap, first = random.choice((8, 16)), random.randrange(SIZE)
        for y in range(SIZE):
            canvas[x, y] = rgb("38788c")
        for y in range(first, first + SIZE, gap):
            canvas[x, y], canvas[x + 1, y] = rgb("d8fcff"), rgb("78e4f4")
            canvas[x, y + 1], canvas[x + 1, y + 1] = rgb("78e4f4"), rgb("50c0dc")
    return canvas


def paint_all(random: Random) -> dict[str, Canvas]:
    return {
        "stalagmite": spikes(random, "c4bca8", 0.24, hanging=False),
        "stalactite": spikes(random, "c4bca8", 0.24, hanging=True),
        "icicle": spikes(random, "b4d6f2", 0.14, hanging=True),
        "glowcap": glowcap(),
        "frost_fern": frost_fern(),
        "ember_bloom": ember_bloom(),
        "glow_thread": glow_thread(random),
    }
