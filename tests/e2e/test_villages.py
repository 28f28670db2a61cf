"""What needs a real server: a crash in the middle of trading. The rest of the villages is tested in assets/tests."""

import signal

from harness import wait_until

FLOOR = 2000
LOT, PRICE, DAILY = 12, 2, 4


def test_a_crash_keeps_a_deal_and_its_stock_together_or_neither(stage, join):
    def sell_page():
        bot = join(stage)
        bot.tend(wait_until(lambda: next((each for each in bot.entities if each.kind == "villager"), None), "a farmer"))
        bot.wait_for_form()
        bot.press("page", {"page": "sell"})
        return bot

    stage.ctl("mode", "survival")
    stage.ctl("summon", "villager", 2, FLOOR, 0)
    bot = sell_page()
    stage.ctl("give", "mason", "barley", 5 * LOT)
    bot.press("sell barley")
    bot.press("sell barley")
    stage.stop(signal.SIGKILL)

    stage.start()
    bot = sell_page()
    assert bot.inventory["barley"] * PRICE + bot.inventory["coin"] * LOT == 5 * LOT * PRICE
    while not bot.form["sell barley"].disabled:
        bot.press("sell barley")
    assert (bot.inventory["barley"], bot.inventory["coin"]) == (LOT, DAILY * PRICE)
