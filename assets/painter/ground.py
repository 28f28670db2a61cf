"""Rock, soil, ores and liquids."""

from random import Random

from canvas import SIZE, TINTED, Canvas, Colour, Ramp, rgb
from patterns import cells, grain, noise, scatter


def rock(random: Random, colour: str, across: int = 3, down: int = 6, contrast: float = 0.2) -> Canvas:
    """Flat plates, parted by cracks that come and go."""
    ramp, plates = Ramp(colour, contrast), cells(random, across, down)
    mottle, open_cracks = grain(random), noise(random, 6)

    def paint(x: int, y: int) -> Colour:
        plate = plates(x, y)
        if plate.edge < 0.4 and open_cracks(x, y) > -0.1:
            return ramp(-0.65 + 0.3 * mottle(x, y))
        return ramp(0.08 + 0.2 * plate.tone + 0.22 * plate.light + 0.4 * mottle(x, y))

    return Canvas(paint)


def pebbles(random: Random, colours: list[str], across: int, gap: float) -> Canvas:
    ramps, stones, mottle = [Ramp(colour, 0.3) for colour in colours], cells(random, across), grain(random)

    def paint(x: int, y: int) -> Colour:
        stone = stones(x, y)
        if stone.edge < gap:
            return ramps[0](-0.9 + 0.3 * mottle(x, y))
        ramp = ramps[int(abs(stone.tone) * 97) % len(ramps)]
        return ramp(0.15 + 0.25 * stone.tone + 0.5 * stone.light + 0.25 * mottle(x, y))

    return Canvas(paint)


def powder(random: Random, colour: str, contrast: float) -> Canvas:
    """Sand or snow, in faint drifts."""
    ramp, drifts, mottle = Ramp(colour, contrast), noise(random, 4, 16), grain(random)
    return Canvas(lambda x, y: ramp(0.4 * drifts(x, y + x // 8 % 2) + 0.5 * mottle(x, y) + random.uniform(-0.2, 0.2)))


def layered(random: Random, colour: str, contrast: float) -> Canvas:
    ramp, beds, waves, mottle = Ramp(colour, contrast), noise(random, 2, 16), noise(random, 4, 2), grain(random)
    return Canvas(lambda x, y: ramp(0.75 * beds(x, y + round(1.5 * waves(x, y))) + 0.35 * mottle(x, y)))


def speckled(random: Random, canvas: Canvas, colour: str, count: int) -> Canvas:
    """Small lumps that cast a shadow."""
    ramp = Ramp(colour)
    for _ in range(count):
        x, y = random.randrange(SIZE), random.randrange(SIZE)
        for dx in range(random.choice((1, 2, 2, 3))):
            canvas[x + dx, y] = ramp(0.5 - 0.5 * dx)
            canvas[x + dx, y + 1] = canvas[x + dx, y + 1].times(0.84)
    return canvas


def soil(random: Random, colour: str, stones: str) -> Canvas:
    ramp, clods, mottle = Ramp(colour, 0.22), cells(random, 7), grain(random)
    canvas = Canvas(lambda x, y: ramp(0.35 * clods(x, y).light + 0.65 * mottle(x, y)))
    return speckled(random, canvas, stones, 9)


def turf(random: Random, colour: str = TINTED) -> Canvas:
    """Short blades, lit at their tips."""
    ramp, mottle = Ramp(colour, 0.17), grain(random)
    canvas = Canvas(lambda x, y: ramp(-0.15 + 0.6 * mottle(x, y)))
    for _ in range(120):
        x, y, lean, tone = random.randrange(SIZE), random.randrange(SIZE), random.choice((-1, 0, 1)), random.random()
        canvas[x, y + 1] = ramp(-0.65)
        canvas[x, y] = ramp(0.3 * tone)
        canvas[x + lean, y - 1] = ramp(0.3 + 0.6 * tone)
    return canvas


def capped(random: Random, side: Canvas, top: Canvas, depth: int) -> Canvas:
    """The side of a block whose top hangs over its edge."""
    fringe, tufts = noise(random, 16, 1), noise(random, 4, 1)
    canvas = Canvas(lambda x, y: side[x, y])
    for x in range(SIZE):
        end = depth + round(2.6 * fringe(x, 0) + 1.5 * tufts(x, 0))
        for y in range(end):
            canvas[x, y] = top[x, y].times(0.88 if y == end - 1 else 1)
        canvas[x, end] = side[x, end].times(0.7)
        canvas[x, end + 1] = side[x, end + 1].times(0.86)
    return canvas


def mossy(random: Random, base: Canvas) -> Canvas:
    """Moss, which takes the dark joints first."""
    ramp, patches, mottle = Ramp("5f7d3a", 0.25), noise(random, 4), grain(random)
    mean = base.average().green

    def paint(x: int, y: int) -> Colour:
        damp = patches(x, y) + 0.5 * mottle(x, y) + (mean - base[x, y].green) / 110
        return ramp(mottle(y, x)) if damp > 0.25 else base[x, y]

    return Canvas(paint)


def rooted(random: Random, canvas: Canvas) -> Canvas:
    root = Ramp("bc9c70")
    for x, y in scatter(random, 6):
        lean = random.choice((-1, 1))
        for step in range(random.randint(7, 12)):
            x += lean * (random.random() < 0.45)
            canvas[x, y + step], canvas[x + 1, y + step] = root(0.4 - step / 8), canvas[x + 1, y + step].lit(-2)
    return canvas


def furrowed(earth: Canvas) -> Canvas:
    return Canvas(lambda x, y: earth[x, y].lit((-3, -1, 1, 2, 1, 0, -1, -3)[y % 8]))


def ore(random: Random, base: Canvas, colour: str) -> Canvas:
    ramp, canvas = Ramp(colour, 0.4), Canvas(lambda x, y: base[x, y])
    for home_x, home_y in ((7, 6), (21, 5), (14, 15), (26, 16), (6, 23), (20, 26)):
        x, y, radius = home_x + random.randint(-2, 2), home_y + random.randint(-1, 1), random.uniform(2.2, 3.8)
        lump = [(dx, dy) for dx in range(-4, 5) for dy in range(-4, 5) if abs(dx + dy / 3) + 1.3 * abs(dy) <= radius]
        for dx, dy in lump:
            canvas[x + dx + 1, y + dy + 1] = base[x + dx + 1, y + dy + 1].times(0.66)
        for dx, dy in lump:
            canvas[x + dx, y + dy] = ramp(-(dx + 1.5 * dy) / 4 + random.uniform(-0.2, 0.2))
    return canvas


def veined(random: Random, colour: str, vein: str, contrast: float) -> Canvas:
    """Marble, ice or obsidian: a smooth body with thin seams."""
    body, seam = Ramp(colour, contrast), Ramp(vein, contrast)
    shards, fade, mottle = cells(random, 2, 3), noise(random, 4), grain(random)

    def paint(x: int, y: int) -> Colour:
        shard = shards(x + round(1.5 * fade(y, x)), y + x)
        shade = body(0.3 * shard.tone + 0.4 * shard.light + 0.3 * mottle(x, y))
        return shade.mix(seam(0), 0.6 + 0.4 * fade(x, y)) if shard.edge < 0.5 else shade

    return Canvas(paint)


def water(random: Random) -> Canvas:
    ramp, ripples, swell = Ramp(TINTED, 0.07), noise(random, 4, 16), noise(random, 8)
    return Canvas(lambda x, y: ramp(0.8 * ripples(x, y) + 0.3 * swell(x, y)).with_alpha(180))


def lava(random: Random) -> Canvas:
    """A slow melt, folded into bright seams."""
    heat = [rgb(colour) for colour in ("b83414", "cf4414", "e05616", "ec6c1a", "f68824", "fdac3c", "ffd060")]
    folds, swirl, mottle = noise(random, 4, 5), noise(random, 4), grain(random)

    def paint(x: int, y: int) -> Colour:
        seam = 1 - abs(folds(x + round(3 * swirl(x, y)), y + round(3 * swirl(y, x))))
        return heat[max(0, min(len(heat) - 1, round(0.8 + 4 * seam**4 + 1.1 * mottle(x, y))))]

    return Canvas(paint)


def paint_all(random: Random) -> dict[str, Canvas]:
    stone = rock(random, "85868b")
    slate = rock(random, "50535e", 2, 8, 0.26)
    dirt = soil(random, "83603f", "9c8a74")
    grass = turf(random)
    snow = powder(random, "edf2f8", 0.045)
    litter = speckled(random, speckled(random, turf(random, "66602f"), "8a6234", 34), "55702f", 30)
    cobblestone = pebbles(random, ["84858a", "8c8a88", "7b7e86"], 4, 0.55)
    return {
        "stone": stone,
        "slate": slate,
        "granite": speckled(random, speckled(random, rock(random, "a17e70", 3, 3), "c9aea0", 22), "6f5650", 16),
        "limestone": rock(random, "bdb7a6", 2, 6, 0.13),
        "basalt": rock(random, "3e3d45", 6, 2, 0.3),
        "marble": veined(random, "e6e3dd", "b0b0b8", 0.05),
        "obsidian": veined(random, "251d36", "57427e", 0.4),
        "ice": veined(random, "a5cbee", "e4f3fd", 0.08),
        "cobblestone": cobblestone,
        "mossy_cobblestone": mossy(random, cobblestone),
        "gravel": pebbles(random, ["8b8783", "9a9186", "7c7d83"], 8, 0.22),
        "dirt": dirt,
        "grass_top": grass,
        "grass_side": capped(random, dirt, grass, 11),
        "forest_floor_top": litter,
        "forest_floor_side": capped(random, dirt, litter, 9),
        "mud": soil(random, "54463a", "665847"),
        "clay": powder(random, "9ba1ad", 0.09),
        "sand": powder(random, "dfcd9a", 0.085),
        "red_sand": powder(random, "c4773f", 0.1),
        "snow": snow,
        "sandstone": layered(random, "d3bb85", 0.12),
        "red_sandstone": layered(random, "ad5c38", 0.13),
        "ochre_sandstone": layered(random, "cf9250", 0.12),
        "brown_sandstone": layered(random, "80503a", 0.14),
        "coal_ore": ore(random, stone, "2c2c33"),
        "copper_ore": ore(random, stone, "4fa58b"),
        "iron_ore": ore(random, stone, "c8946f"),
        "gold_ore": ore(random, slate, "e6b93c"),
        "crystal_ore": ore(random, slate, "62cfe6"),
        "water": water(random),
        "lava": lava(random),
        "coarse_dirt": speckled(random, speckled(random, soil(random, "7a5a3c", "9c8a74"), "8b8783", 20), "5c4630", 20),
        "rooted_dirt": rooted(random, soil(random, "83603f", "9c8a74")),
        "moss": turf(random, "5f8236"),
        "path_top": (path := speckled(random, powder(random, "c4a978", 0.12), "d4c6a4", 12)),
        "path_side": capped(random, dirt, path, 7),
        "farmland": furrowed(soil(random, "63462e", "75583c")),
    }
