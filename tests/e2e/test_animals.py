"""A bot keeps animals. What the animals themselves do is tested in assets/tests."""

import pytest
from harness import wait_until

FLOOR = 2000


def test_a_bot_shears_milks_breeds_tames_names_and_rides(stage, join):
    import farvox

    def animal(kind):
        return next((each for each in bot.entities if each.kind == kind), None)

    stage.ctl("mode", "survival")
    bot = join(stage)
    for item, count in ("shears", 1), ("bucket", 1), ("barley", 2), ("berries", 4), ("name_tag", 1):
        stage.ctl("give", "mason", item, count)
    for kind, x in ("sheep", 8), ("sheep", 8), ("mossox", 6), ("lampfox", 5):
        stage.ctl("summon", kind, x, FLOOR, 0)
    wait_until(lambda: len(bot.entities) == 4, "the animals")
    ewe, ram = (each for each in bot.entities if each.kind == "sheep")
    assert (ewe.owner, ewe.young, ewe.coat, ewe.shows) == ("", False, "white", ("fleece",))

    bot.feed(ewe, "barley")
    bot.feed(ram, "barley")
    bot.shear(ewe)
    with pytest.raises(farvox.Refused, match="grown back in 5 minutes"):
        bot.shear(ewe)
    bot.milk(animal("mossox"))
    bot.tame(animal("lampfox"), "berries")
    bot.name_animal(animal("lampfox"), "Wick")
    assert bot.tend(animal("lampfox")) == "It stays here."

    wait_until(lambda: any(each.young and each.owner == "mason" for each in bot.entities), "a lamb")
    assert (animal("lampfox").name_tag, animal("lampfox").owner) == ("Wick", "mason")
    assert bot.inventory["white_wool"] >= 2 and bot.inventory["milk_bucket"] == bot.inventory["berries"] == 1

    for item, count in ("carrot", 3), ("saddle", 1):
        stage.ctl("give", "mason", item, count)
    stage.ctl("summon", "loper", 3, FLOOR, 0)
    wait_until(lambda: animal("loper"), "the loper")
    bot.tame(animal("loper"), "carrot")
    bot.ride(animal("loper"))
    wait_until(lambda: bot.riding, "the bot to be in the saddle")
    assert "error" not in stage.log
