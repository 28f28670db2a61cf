"""In survival a block must be seen to be dug or used, and a bot goes to where it shows."""

import farvox
import pytest

from harness import wait_until

HOME, HIDDEN = (0, 2000, 0), (3, 2000, 0)


@pytest.fixture
def bot(stage, join):
    """It stands before a wall, behind which lies HIDDEN."""
    stage.ctl("fill", 1, 2000, -1, 1, 2002, 1, "brick")
    return join(stage.restart(mode="survival"))


def set_block(stage, bot, cell, block):
    stage.ctl("setblock", *cell, block)
    wait_until(lambda: bot.block(cell) == block)


def give(stage, bot, item):
    stage.ctl("give", bot.name, item)
    wait_until(lambda: item in bot.inventory)


def test_it_goes_round_the_wall_to_dig_and_comes_back(stage, bot):
    set_block(stage, bot, HIDDEN, "dirt")
    bot.dig(HIDDEN)
    assert (bot.block(HIDDEN), bot.block_position) == ("air", HOME)

    set_block(stage, bot, HIDDEN, "dirt")
    set_block(stage, bot, (-5, 2000, 0), "dirt")
    bot.place_all({HIDDEN: "air", (-5, 2000, 0): "air"})
    assert (bot.find("dirt"), bot.block_position) == ([], HOME)


def test_it_goes_round_the_wall_to_a_chest_a_sign_a_bed_and_a_furnace(stage, bot):
    for item in ("brick", "iron_ore", "coal"):
        give(stage, bot, item)
    set_block(stage, bot, HIDDEN, "chest")
    assert bot.store(HIDDEN, "brick") == 1
    set_block(stage, bot, HIDDEN, "sign")
    bot.write_sign(HIDDEN, "Seen")
    set_block(stage, bot, HIDDEN, "bed")
    bot.use(HIDDEN)
    set_block(stage, bot, HIDDEN, "furnace")
    bot.craft("iron_ingot")
    assert bot.inventory["iron_ingot"] == 1 and bot.block_position == HOME


def test_a_buried_block_is_refused_with_what_hides_it(stage, bot):
    stage.ctl("fill", -4, 2000, -1, -2, 2001, 1, "glass")
    set_block(stage, bot, (-3, 2000, 0), "chest")
    for verb in (bot.dig, bot.chest, lambda cell: bot.place_all({cell: "air"})):
        with pytest.raises(farvox.Refused, match=r"glass at \(-2, 200[01], 0\) hides it") as refused:
            verb((-3, 2000, 0))
        assert refused.value.reason == "out_of_sight" and bot.block_position == HOME
