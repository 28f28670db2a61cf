"""Survival, played through the bot library."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import farvox
import pytest

from harness import wait_until


@pytest.fixture
def island(stage):
    return stage.restart(mode="survival")


def refusal(verb, *arguments):
    with pytest.raises(farvox.Refused) as failure:
        verb(*arguments)
    return failure.value


def test_from_bare_hands_to_an_iron_tool_and_a_lit_hut(island, join):
    island.ctl("fill", 2, 2000, -3, 2, 2000, 3, "oak_log")
    island.ctl("fill", -2, 2000, -3, -2, 2001, 2, "stone")
    island.ctl("fill", -1, 2000, 4, 1, 2000, 4, "iron_ore")
    island.ctl("fill", -1, 2000, -4, 0, 2001, -4, "coal_ore")
    bot = join(island)
    assert bot.inventory == {}

    def gather(block, count):
        for cell in [cell for cell in bot.find(block, radius=6, limit=1000) if cell[1] >= 2000][:count]:
            bot.dig(cell)
        bot.collect()
        bot.walk_to((0, 2000, 0))

    gather("*_log", 7)
    bot.craft("oak_planks", 28)
    bot.craft("stick", 7)
    bot.craft("wooden_pickaxe")
    gather("stone", 3)
    bot.craft("stone_pickaxe")
    gather("stone", 8)
    assert bot.held == "stone_pickaxe"
    gather("coal_ore", 4)
    gather("iron_ore", 3)

    bot.craft("furnace")
    assert refusal(bot.craft, "iron_ingot", 3).reason == "needs_station"
    bot.place((3, 2000, 0), "furnace")
    bot.craft("iron_ingot", 3)
    bot.craft("iron_pickaxe")

    bot.craft("torch")
    bot.craft("door")
    walls = [(x, y, z) for x, y, z in itertools.product((-1, 0, 1), (2000, 2001), (-1, 0, 1))
             if (x, z) not in ((0, 0), (0, 1))]
    bot.place_all(dict.fromkeys([*walls, (0, 2002, 0)], "oak_planks"))
    bot.place((0, 2000, 1), "door[facing=south]")
    bot.place((0, 2000, 0), "torch")
    bot.walk_to((0, 2000, 3))
    bot.wait_saved()

    again = join(island.restart())
    assert again.inventory == {"wooden_pickaxe": 1, "stone_pickaxe": 1, "iron_pickaxe": 1, "torch": 3, "stick": 1,
                               "oak_planks": 2}
    assert {again.block(cell) for cell in walls} == {"oak_planks"}
    assert [again.block(cell) for cell in ((0, 2000, 0), (0, 2001, 1))] == ["torch", "door"]
    assert again.surface(0, 0) == (0, 2003, 0)


def test_digging_takes_the_best_tool_and_fetches_the_drop(island, join):
    bot = join(island)
    for tool in ("wooden_pickaxe", "iron_pickaxe", "crystal_axe"):
        island.ctl("give", "mason", tool)
    island.ctl("setblock", 6, 2002, 0, "iron_ore")
    bot.hold(wait_until(lambda: bot.block((6, 2002, 0)) == "iron_ore" and "crystal_axe"))

    bot.dig((6, 2002, 0), collect=True)
    assert (bot.held, bot.inventory["iron_ore"], bot.drops) == ("iron_pickaxe", 1, [])
    assert farvox.Event("item", text="iron_ore", amount=1) in bot.events()


def test_items_go_through_a_chest_and_over_the_ground_to_another_player(island, join):
    anna, boris = join(island, "anna"), join(island, "boris")
    island.ctl("setblock", 2, 2000, 2, "chest")
    island.ctl("give", "anna", "brick", 100)
    chest = wait_until(lambda: anna.inventory and boris.find("chest"))[0]

    assert anna.store(chest, "brick", 70) == 70
    assert boris.chest(chest) == {"brick": 70}
    assert refusal(boris.take, chest, "brick", 71).reason == "missing_items"
    assert boris.take(chest, "brick") == 70
    assert (anna.inventory, boris.inventory, anna.chest(chest)) == ({"brick": 30}, {"brick": 70}, {})
    assert "there is stone" in str(refusal(anna.chest, (0, 1999, 0)))

    anna.look(90)
    anna.drop("brick", 5)
    [dropped] = wait_until(lambda: boris.drops)
    assert (dropped.item, dropped.amount) == ("brick", 5)
    assert boris.collect() == {"brick": 5}

    island.ctl("give", "anna", "stone", 35 * 64)
    wait_until(lambda: anna.inventory.get("stone") == 35 * 64)
    assert refusal(anna.store, chest, "stone", 28 * 64).reason == "no_room"
    assert anna.store(chest, "stone") == 27 * 64


def test_calls_on_two_chests_at_once_each_get_their_own(island, join):
    bot = join(island)
    chests = {"coal": (2, 2000, 2), "brick": (-2, 2000, 2)}
    for item, chest in chests.items():
        island.ctl("setblock", *chest, "chest")
        island.ctl("give", bot.name, item, 10)
    wait_until(lambda: len(bot.inventory) == 2)

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda item: bot.store(chests[item], item, 1), [*chests] * 10))
    assert [bot.chest(chest) for chest in chests.values()] == [{"coal": 10}, {"brick": 10}]


def test_crafting_says_what_is_missing(island, join):
    bot = join(island)
    assert "it takes 6 iron_ingot and 4 stick" in str(refusal(bot.craft, "iron_pickaxe", 2))
    assert "no recipe" in str(refusal(bot.craft, "iron_ore"))
    assert farvox.Recipe("iron_ingot", 1, {"iron_ore": 1, "fuel": 1}, "furnace") in bot.recipes
    with pytest.raises(ValueError, match="torch"):
        bot.craft("torhc")
    with pytest.raises(ValueError, match="count"):
        bot.craft("torch", 0)


def test_a_fall_hurts_food_heals_and_death_leads_to_the_bed(island, join):
    bot = join(island)
    island.ctl("setblock", 4, 2000, 4, "bed")
    island.ctl("give", "mason", "apple", 2)
    wait_until(lambda: bot.inventory)
    assert refusal(bot.eat, "apple").reason == "not_hurt"
    bot.use((4, 2000, 4))

    def fall_from(y):
        island.ctl("tp", "mason", -8, y, -8)
        return wait_until(lambda: [event for event in bot.events(1) if event.kind in ("damage", "death")])[0]

    hurt = fall_from(2010)
    assert (hurt.kind, hurt.text, hurt.amount) == ("damage", "fall", bot.health) and bot.health < 20
    bot.eat("apple")
    assert bot.health > hurt.amount and bot.breath == 15

    assert fall_from(2030) == farvox.Event("death", text="fall")
    wait_until(lambda: bot.block_position[0] > 2 and bot.inventory == {})
    assert wait_until(lambda: bot.graves) == [(-8, 2000, -8)]
    bot.recover_grave()
    assert (bot.inventory, bot.graves, bot.difficulty, bot.food) == ({"apple": 1}, [], "peaceful", 20)
    assert bot.journal()["eat"].reached and not bot.journal()["bed"].reached
