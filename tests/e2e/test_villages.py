"""What villages leave in the world's file, also after a crash. The rest is tested in assets/tests."""

import math
import signal

from harness import wait_until
from world_reader import World

FLOOR = 2000
LOT, PRICE, DAILY = 12, 2, 4


def test_a_crash_keeps_a_deal_and_its_stock_together_or_neither(stage, join):
    def sell_page():
        bot = join(stage)
        bot.tend(wait_until(lambda: next((each for each in bot.entities if each.kind == "villager"), None), "a farmer"))
        bot.wait_for_form()
        bot.press("page", {"page": "sell"})
        return bot

    def coins_on_disk():
        with World(stage.folder / "world.db") as world:
            return world.rows("SELECT name FROM players") and world.carried("mason", "coin")

    stage.ctl("mode", "survival")
    stage.ctl("summon", "villager", 2, FLOOR, 0)
    bot = sell_page()
    stage.ctl("give", "mason", "barley", 5 * LOT)
    bot.press("sell barley")
    wait_until(coins_on_disk, "the first deal to be saved")
    bot.press("sell barley")
    stage.stop(signal.SIGKILL)

    stage.start()
    bot = sell_page()
    assert bot.inventory["barley"] * PRICE + bot.inventory["coin"] * LOT == 5 * LOT * PRICE
    while not bot.form["sell barley"].disabled:
        bot.press("sell barley")
    assert (bot.inventory["barley"], bot.inventory["coin"]) == (LOT, DAILY * PRICE)


def test_watching_a_village_stores_no_block_and_no_creature(server, join):
    def villagers():
        return {each.id: each.position for each in bot.entities if each.kind == "villager"}

    x, y, z = map(int, server.ctl("locate", "village").split()[:3])
    server.ctl("time", "midnight")
    bot = join(server, view=64)
    server.ctl("tp", "mason", x + 5, y, z + 3)
    asleep = wait_until(lambda: len(villagers()) >= 8 and villagers(), "the villagers")
    server.ctl("time", "12:40")
    wait_until(lambda: any(math.dist(at, asleep.get(who, at)) > 8 for who, at in villagers().items()), "one to leave")

    assert server.stop() == 0
    with World(server.folder / "world.db") as world:
        for table in "chunks", "block_data", "entities", "wild_losses", "block_calls", "history":
            assert world.rows(f"SELECT * FROM {table}") == [], table
