"""The building tools, as commands and as the verbs of bots, for builders and for staff."""

import asyncio
import collections
import itertools
import re
import subprocess
import sys
import time

import farvox
import pytest

from harness import PATIENCE, ROOT, python_environment, wait_until

Y = 2000


def box(low, high):
    return list(itertools.product(*(range(a, b + 1) for a, b in zip(low, high))))


def census(bot, low, high):
    return collections.Counter(map(bot.block, box(low, high)))


def refusal(verb, *arguments, **options):
    with pytest.raises(farvox.Refused) as refused:
        verb(*arguments, **options)
    return refused.value


@pytest.fixture
def mason(stage, join):
    return join(stage)


def test_a_roof_is_a_command_for_builders(stage, mason):
    walls = "4 2000 4 8 2002 6"
    assert mason.command(f"roof {walls} oak_stairs") == "changed 35 blocks"
    assert stage.ctl("getblock", 3, Y + 2, 3) == "oak_stairs[corner=outer_left,facing=south,half=bottom]"
    assert mason.block((6, Y + 4, 5)) == "oak_slab"
    assert mason.undo().changed == 35
    assert mason.command(f"roof {walls} oak_stairs glass z") == "changed 43 blocks"
    assert [mason.block((6, Y + 4, z)) for z in (4, 5, 6)] == ["glass", "air", "glass"]


def test_each_figure_is_a_command_and_a_verb_and_is_undone_and_redone(mason):
    low, high = (4, Y, 4), (8, Y + 4, 8)
    corners = "4 2000 4 8 2004 8"
    figures = [
        (f"fill {corners} brick", lambda: mason.fill(low, high, "brick"), 125),
        (f"walls {corners} brick", lambda: mason.walls(high, low, "brick"), 80),
        (f"hollow {corners} brick", lambda: mason.hollow(low, high, "brick"), 98),
        (f"line {corners} brick", lambda: mason.line(low, high, "brick"), 5),
        (f"replace {corners} air brick", lambda: mason.replace(low, high, "air", "brick"), 125),
        ("sphere 6 2002 6 2 brick", lambda: mason.sphere((6, Y + 2, 6), 2, "brick"), 81),
        (f"sphere {corners} brick hollow", lambda: mason.sphere((6, Y + 2, 6), 2, "brick", hollow=True), 54),
        ("cylinder 6 2000 6 2 5 brick hollow", lambda: mason.cylinder((6, Y, 6), 2, 5, "brick", hollow=True), 60),
    ]
    for command, verb, count in figures:
        assert mason.command(command) == f"changed {count} blocks"
        typed = list(map(mason.block, box(low, high)))
        assert mason.command("undo") == f'undid "{command}": changed {count} blocks back'
        assert census(mason, low, high) == {"air": 125}
        assert mason.redo().text == f'redid "{command}": changed {count} blocks'
        assert list(map(mason.block, box(low, high))) == typed
        mason.undo()
        assert verb().changed == count
        assert list(map(mason.block, box(low, high))) == typed
        mason.undo()

    mason.fill(low, high, "brick")
    assert mason.hollow((3, Y - 1, 3), (9, Y + 5, 9)).changed == 3 * 3 * 4  # The floor hides its lowest layer.
    assert "nothing of yours to redo" in str(refusal(mason.redo))


@pytest.mark.parametrize("mix", ["75%brick,25%glass", "75% Brick, glass", "3*brick,glass", '"3%brick, 1%glass"'])
def test_a_mix_follows_its_weights_however_it_is_typed(stage, mason, mix):
    stage.ctl(f"fill -15 2003 -15 14 2003 14 {mix}")
    wait_until(lambda: "air" not in census(mason, (-15, Y + 3, -15), (14, Y + 3, 14)))
    assert 620 < census(mason, (-15, Y + 3, -15), (14, Y + 3, 14))["brick"] < 730


def furnish(stage, bot):
    """Three blocks along X and two along Z, from (2, Y, 2)."""
    bot.place((2, Y, 2), "oak_stairs[facing=north]")
    bot.place((3, Y, 2), "door[facing=north]")
    bot.place((4, Y, 2), "chest[facing=east]")
    bot.place((2, Y, 3), "sign[facing=south]")
    bot.write_sign((2, Y, 3), "keep\nout")
    for item in ("brick", "iron_pickaxe"):
        stage.ctl("give", bot.name, item)
        wait_until(lambda: item in bot.inventory)
        bot.store((4, Y, 2), item)


def facing(bot, cell):
    return bot.block(cell), bot.state(cell).split("facing=")[1].split(",")[0].rstrip("]")


def test_a_paste_turns_and_mirrors_stairs_doors_signs_and_chests(stage, mason):
    furnish(stage, mason)
    copied = mason.copy((2, Y, 2), (4, Y + 1, 3))
    mason.paste(copied, (-4, Y, -4), turn=90)
    assert [facing(mason, cell) for cell in [(-3, Y, -4), (-3, Y, -3), (-3, Y + 1, -3), (-3, Y, -2), (-4, Y, -4)]] == [
        ("oak_stairs", "east"), ("door", "east"), ("door", "east"), ("chest", "south"), ("sign", "west")]
    assert mason.sign((-4, Y, -4)) == "keep\nout"
    assert mason.chest((-3, Y, -2)) == {"brick": 1, "iron_pickaxe": 1}

    mason.command("paste -4 2000 2 mirror noair")
    assert [facing(mason, cell) for cell in [(-2, Y, 2), (-4, Y, 2)]] == [("oak_stairs", "north"), ("chest", "west")]


def test_a_move_carries_everything_also_onto_itself(stage, mason):
    furnish(stage, mason)
    before = [mason.state(cell) for cell in box((2, Y, 2), (4, Y + 1, 3))]
    assert "removed" not in mason.command("move 2 2000 2 4 2001 3 east 1")
    assert [mason.state(cell) for cell in box((3, Y, 2), (5, Y + 1, 3))] == before
    assert census(mason, (2, Y, 2), (2, Y + 1, 3)) == {"air": 4}
    for _ in range(2):
        mason.move((3, Y, 2), (5, Y + 1, 3), (3, Y, 2), turn=180)
    assert [mason.state(cell) for cell in box((3, Y, 2), (5, Y + 1, 3))] == before
    assert (mason.sign((3, Y, 3)), mason.chest((5, Y, 2))) == ("keep\nout", {"brick": 1, "iron_pickaxe": 1})
    for _ in range(3):
        mason.undo()
    assert (mason.sign((2, Y, 3)), mason.chest((4, Y, 2))) == ("keep\nout", {"brick": 1, "iron_pickaxe": 1})


def test_a_stack_repeats_a_box_and_fences_join(mason):
    mason.place((3, Y, 0), "oak_fence")
    assert mason.stack((3, Y, 0), (3, Y, 0), "north", 3).changed == 3
    assert [("north=true" in mason.state((3, Y, z)), "south=true" in mason.state((3, Y, z))) for z in (0, -1, -3)] == [
        (True, False), (True, True), (False, True)]
    mason.undo()
    assert mason.state((3, Y, 0)) == "oak_fence"


def test_a_blueprint_goes_to_another_world_which_names_what_it_lacks(new_server, join, tmp_path):
    first, second = new_server(), new_server()
    mod = first.folder / "mods/ruby"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text('name = "ruby"\nversion = "1.0.0"\napi = 1\n')
    (mod / "blocks.toml").write_text('[[block]]\nname = "ore"\ntexture = "stone"\n')
    for server in (first, second):
        server.start(spawn="0,2000,0").ctl("fill -16 1999 -16 16 1999 16 stone")
    mason = join(first)
    furnish(first, mason)
    mason.place((3, Y, 3), "ruby:ore")
    mason.fill((-64, Y + 10, -64), (63, Y + 15, 63), ["brick", "glass", "stone", "cobblestone"])
    small, large = mason.copy((2, Y, 2), (4, Y + 1, 3)), mason.copy((-64, Y + 10, -64), (63, Y + 15, 63))
    assert len(large) > 24 * 1024, "it should take several parts"

    visitor = join(second)
    pasted = visitor.paste(small, (2, Y, 2))
    assert (pasted.unknown, pasted.unknown_names) == (1, ["ruby:ore"]) and "(ruby:ore)" in pasted.text
    assert (visitor.sign((2, Y, 3)), visitor.chest((4, Y, 2))) == ("keep\nout", {"brick": 1})
    visitor.paste(large, (-64, Y + 10, -64))
    assert visitor.copy((-64, Y + 10, -64), (63, Y + 15, 63)) == large
    assert "damaged" in str(refusal(visitor.paste, small[:-3], (2, Y, 2)))


def test_regions_hold_and_their_chests_are_not_copied(stage, mason, join):
    furnish(stage, mason)
    stage.ctl("protect home 2 1990 2 8 2010 8")
    stage.ctl("trust home mason")
    other = join(stage, "other")
    changes = other.fill((0, Y + 5, 1), (3, Y + 5, 3), "glass")
    assert (changes.changed, changes.protected) == (8, 4)
    assert refusal(other.fill, (2, Y, 2), (4, Y, 4), "air").reason == "protected_area"
    assert refusal(other.move, (1, Y, 1), (4, Y, 4), (-9, Y, -9)).reason == "protected_area"

    other.paste(other.copy((4, Y, 2), (4, Y, 2)), (-2, Y, 0))
    other.stack((4, Y, 2), (4, Y, 2), "north", 1)
    assert other.chest((-2, Y, 0)) == other.chest((4, Y, 1)) == {}
    assert "copied empty" in other.command("copy 4 2000 2 4 2000 2")
    assert mason.fill((2, Y + 6, 2), (3, Y + 6, 3), "glass").changed == 4

    stage.ctl("protect later -9 1990 -9 1 2010 9")
    assert [other.undo().protected for _ in range(3)] == [0, 1, 6]


def test_a_brush_keeps_out_of_a_region_when_its_builder_leaves_meanwhile(new_server, join, tmp_path):
    server = new_server().start(terrain="flat", spawn="0,0,0")
    server.ctl("protect home 100 -50 100 250 50 250")

    async def brush_and_leave():
        async with await farvox.aio.connect(server.address, "mason", profile=tmp_path / "mason", view=32) as bot:
            await bot.line((2, 5, 2), (3, 5, 2), "brick")
            dab = asyncio.ensure_future(bot.raise_ground((175, -1, 175), 32, 8))
            await asyncio.sleep(0.02)  # It is sent, and the ground there is still being loaded.
        await asyncio.gather(dab, return_exceptions=True)

    asyncio.run(brush_and_leave())
    join(server).line((2, 6, 2), (3, 6, 2), "brick")  # A player's tools run in order.
    assert server.ctl("fill 140 0 140 210 10 210 air").strip() == "changed 0 blocks"


def test_a_snow_layer_that_a_deeper_pile_replaces_is_given_back(stage, join):
    mason = join(stage.restart(mode="survival"))
    stage.ctl("give mason snow_layer 8")
    wait_until(lambda: "snow_layer" in mason.inventory)
    for layers in (1, 3, 4):
        mason.place((1, Y, 0), f"snow_layer[layers={layers}]")
    mason.dig((1, Y, 0))
    wait_until(lambda: mason.inventory.get("snow_layer") == 8, "all the snow to come back")


def test_tools_keep_to_their_reach_size_role_and_mode(stage, mason, join):
    assert refusal(mason.copy, (0, Y - 300, 0), (1, Y - 299, 1)).reason == "out_of_reach"
    assert "the limit is 4000000" in str(refusal(mason.fill, (0, Y, 0), (200, Y + 200, 200), "stone"))
    assert refusal(mason.fill, (3, Y, 3), (3, Y, 3), "water[level=3]").reason == "bad_block"
    stage.ctl("mute mason")
    stage.ctl("setblock 3 2000 3 sign")
    stage.ctl("sign 3 2000 3 hello")
    assert "left blank" in mason.stack((3, Y, 3), (3, Y, 3), "east", 1).text
    stage.ctl("role mason visitor")
    assert refusal(mason.undo).reason == "not_allowed"
    survivor = join(stage.restart(mode="survival"), "survivor")
    assert refusal(survivor.fill, (3, Y, 3), (3, Y, 3), "stone").reason == "not_allowed"
    assert "outside creative" in str(refusal(survivor.command, "undo"))


def test_tools_neither_bury_nor_shut_in_another_player(stage, mason, join):
    join(stage, "ada")
    stage.ctl("tp ada 8 2000 8")
    assert "bury ada" in str(refusal(mason.fill, (7, Y, 7), (9, Y + 1, 9), "stone"))
    assert "bury ada" in str(refusal(mason.fill, (7, Y, 7), (9, Y + 1, 9), "lava"))
    assert "shut in ada" in str(refusal(mason.hollow, (6, Y - 1, 6), (10, Y + 3, 10), "stone"))
    mason.walls((6, Y, 6), (10, Y + 3, 10), "stone")
    assert refusal(mason.fill, (6, Y + 3, 6), (10, Y + 3, 10), "stone").reason == "body_in_the_way"

    mason.hollow((-10, Y - 1, -10), (-6, Y + 3, -6), "brick")
    mason.undo()
    stage.ctl("tp ada -8 2000 -8")
    assert "shut in ada" in str(refusal(mason.redo))


def test_the_quota_outlasts_a_new_key_and_spares_staff(stage, join):
    stage.restart(tool_quota=1000)
    mason = join(stage)
    assert "do it in parts" in str(refusal(mason.fill, (0, Y + 5, 0), (10, Y + 14, 9), "stone"))
    assert 100 <= mason.fill((0, Y + 5, 0), (9, Y + 13, 9), "stone").quota_left < 120
    mason.undo()
    mason.close()
    for bot in (join(stage), join(stage, "newcomer")):
        refused = refusal(bot.fill, (0, Y + 5, 0), (9, Y + 9, 9), "stone")
        assert refused.reason == "over_quota" and "there will be enough in 2" in str(refused)  # some 24 minutes
        assert bot.block((0, Y + 5, 0)) == "air"
    stage.ctl("role newcomer moderator")
    assert bot.fill((0, Y + 5, 0), (15, Y + 14, 15), "stone").quota_left is None


def test_a_tool_pays_for_what_another_player_changes_under_it(stage, tmp_path):
    low, high = (40, Y, 40), (79, Y + 9, 59)

    async def replace_during_an_undo():
        async with await farvox.aio.connect(stage.address, "ada", profile=tmp_path / "ada", view=32) as ada, \
                await farvox.aio.connect(stage.address, "bob", profile=tmp_path / "bob", view=32) as bob:
            paid = [await ada.fill(low, high, block) for block in ("stone", "air")]
            replacing = asyncio.ensure_future(bob.replace(low, (239, Y + 49, 239), "stone", "brick"))
            await asyncio.sleep(0.05)  # Its survey has passed the near corner, where the undo brings the stone back.
            await ada.undo()
            paid.append(await replacing)
            return sum(each.changed for each in paid), paid[-1].quota_left

    started = time.monotonic()
    changed, left = asyncio.run(replace_during_an_undo())
    refilled = (time.monotonic() - started) * 2_000_000 / 3600
    assert left <= 2_000_000 - changed + refilled


def test_undo_covers_edits_by_hand_and_spares_what_others_did_later(stage, mason, join):
    other = join(stage, "other")
    mason.fill((2, Y, 2), (4, Y, 2), "brick")
    mason.place((2, Y, 0), "door")
    mason.place((3, Y + 3, 0), "sand")
    mason.place((-2, Y, 0), "sign")
    mason.write_sign((-2, Y, 0), "hello")
    mason.dig((2, Y, 2))
    other.use((2, Y, 0))
    other.dig((3, Y, 2))
    other.place((3, Y, 2), "glass")
    wait_until(lambda: mason.block((3, Y, 0)) == "sand")
    assert stage.ctl("history 2 2000 2 1").endswith("mason: brick -> air")

    assert [mason.undo().spared for _ in range(6)] == [0, 0, 0, 0, 0, 1]
    assert +(census(mason, (-2, Y, 0), (4, Y + 3, 2)) - collections.Counter(air=999)) == {"glass": 1}
    other.place((4, Y, 2), "glass")
    mason = join(stage.restart())
    assert [mason.redo().spared for _ in range(6)] == [1, 0, 0, 0, 0, 0]
    assert [mason.block((x, Y, 2)) for x in (2, 3, 4)] == ["air", "glass", "glass"]
    assert (mason.block((3, Y, 0)), mason.sign((-2, Y, 0))) == ("sand", "hello")


def test_undoing_the_dig_of_a_chest_puts_its_items_back_once(stage, mason):
    furnish(stage, mason)
    for _ in range(2):
        mason.dig((4, Y, 2))
        wait_until(lambda: len(mason.drops) == 2)
        mason.undo()
        assert mason.chest((4, Y, 2)) == {"brick": 1, "iron_pickaxe": 1}
        wait_until(lambda: not mason.drops)
    mason.redo()
    mason.undo()
    assert (mason.chest((4, Y, 2)), mason.drops, mason.inventory) == ({"brick": 1, "iron_pickaxe": 1}, [], {})


def test_the_brushes_shape_paint_and_plant_the_ground(new_server, join):
    mason = join(new_server().start(terrain="flat", spawn="0,0,0"), view=48)
    mason.wait_for_view()

    def heights():
        return [mason.surface(x, 20)[1] for x in range(-9, 10)]

    mason.raise_ground((0, -1, 20), 7, 6)
    hill = heights()
    assert hill[9] == 6 and hill[:2] == hill[-2:] == [0, 0] and hill[:10] == sorted(hill[:10])
    assert [mason.block((0, y, 20)) for y in (5, 4)] == ["grass", "dirt"]
    mason.smooth_ground((0, 5, 20), 7, 4)
    assert 0 < heights()[9] < 6
    mason.undo()
    mason.undo()
    mason.command("brush lower 0 -1 20 7 3")
    assert heights()[9] == -3 and mason.block((0, -4, 20)) == "grass"
    mason.undo()

    assert mason.paint_ground((0, -1, 20), 2, {"gravel": 1, "sand": 1}).changed == 21
    assert set(census(mason, (-1, -1, 19), (1, -1, 21))) == {"gravel", "sand"}
    mason.undo()
    mason.plant_trees((0, -1, 20), 10, "birch", 4)
    wait_until(lambda: 5 <= census(mason, (-10, 0, 10), (10, 0, 30))["birch_log"] <= 20)
    assert "it has acacia" in str(refusal(mason.command, "brush trees 0 -1 20 3 brich"))


def test_mods_guard_boxes_and_one_that_guards_only_cells_is_not_passed(new_server, join):
    def start(code):
        server = new_server()
        mod = server.folder / "mods/guard"
        mod.mkdir(parents=True)
        (mod / "mod.toml").write_text('name = "guard"\nversion = "1.0.0"\napi = 1\n')
        (mod / "main.lua").write_text(code)
        return join(server.start(terrain="flat", spawn="0,0,0"))

    bot = start('farvox.on("tool", function(e) if e.places[1] == "glass" then return false, e.tool .. e.to.x end end)')
    assert str(refusal(bot.walls, (9, 0, 2), (2, 0, 9), "glass")).endswith("walls9")
    assert bot.fill((2, 0, 2), (29, 9, 29), "brick").changed > 4096
    bot = start('farvox.on("access", function(e) if e.pos.x == 5 then return false, "Mine." end end)')
    assert "Mine." in str(refusal(bot.fill, (2, 0, 2), (9, 0, 9), "brick"))
    assert "one by one" in str(refusal(bot.fill, (6, 0, 6), (29, 9, 29), "brick"))
    assert bot.fill((6, 0, 6), (9, 0, 9), "brick").changed == 16


def test_the_manuals_bot_builds_two_towers(stage, tmp_path):
    script = re.search("```python\n(.*?)```", (ROOT / "docs/players/building-tools.md").read_text(), re.DOTALL)[1]
    done = subprocess.run([sys.executable, "-c", script.replace("localhost:27450", stage.address)], check=True,
                          timeout=PATIENCE, capture_output=True, text=True, env=python_environment(tmp_path))
    assert done.stdout == "160\n"


def test_a_bot_sits_down_and_gets_up_to_walk(mason):
    mason.place((2, Y, 0), "oak_chair")
    mason.use((2, Y, 0))
    wait_until(lambda: mason.block_position == (2, Y, 0))
    mason.walk_to((8, Y, 8))


def test_the_verbs_are_coroutines_too(stage, tmp_path):
    async def build():
        async with await farvox.aio.connect(stage.address, "mason", profile=tmp_path / "mason", view=32) as bot:
            lines = await asyncio.gather(*(bot.line((2, Y + up, 2), (6, Y + up, 2), "brick") for up in range(4)))
            return [line.changed for line in lines], (await bot.undo()).changed

    assert asyncio.run(build()) == ([5] * 4, 5)


@pytest.mark.parametrize("command, cause", [
    ("fill 0 0 0 1 1 1 0%stone,dirt", "above 0"),
    ("fill 0 0 0 1 1 1 50%stone,50%drit", "did you mean 'dirt'"),
    ("sphere 0 0 0 100 stone", "the limit is 4000000"),
    ("stack 0 0 0 1 1 1 sideways 2", "north"),
    ("paste 0 0 0 45", "90"),
    ("brush rase 0 0 0 3", "raise"),
    ("brush paint 0 0 0 99 sand", "32"),
])
def test_a_bad_command_names_its_cause(server, command, cause):
    done = server.try_ctl(*command.split())
    assert done.returncode == 1 and cause in done.stderr
