"""What help(), inspect and a mistaken caller learn of the Python verbs."""

import asyncio
import inspect
import re

import pytest

import farvox
from harness import PATIENCE

VERBS = {name: each for name, each in vars(farvox.Bot).items() if not name.startswith("_") and callable(each)}

MISTAKES = [
    (lambda bot: bot.dig((4, 7)), TypeError, "dig(): pos must be three numbers (x, y, z), not (4, 7)"),
    (lambda bot: bot.place((0, 0, 0), 5), TypeError, "place(): block must be a string, not 5"),
    (lambda bot: bot.place((0, 0, 0)), TypeError, "Bot.place() missing 1 required positional argument: 'block'"),
    (lambda bot: bot.look(0, pich=1), TypeError, "Bot.look() got an unexpected keyword argument 'pich'"),
    (lambda bot: bot.control(1), TypeError, "Bot.control() takes 1 positional argument but 2 were given"),
    (lambda bot: bot.control(jump="yes"), TypeError, "control(): jump must be True or False, not 'yes'"),
    (lambda bot: bot.attack("wolf"), TypeError, "entity must be one of bot.entities, or one of bot.players"),
    (lambda bot: bot.drop("dirt", 1.5), TypeError, "drop(): count must be a whole number, or None, not 1.5"),
    (lambda bot: bot.find("dirt", radius=1 << 40), ValueError, "find(): radius must be within ±2147483647"),
    (lambda bot: bot.find("dirt", limit=-1), ValueError, "find(): limit must be 0 or more, not -1"),
    (lambda bot: bot.dress(*[(0, 0, 300)] * 4), ValueError, "dress(): skin must be three whole numbers from 0 to 255"),
    (lambda bot: bot.fill((0, 0, 0), (1, 1, 1), []), ValueError, "fill(): block must name at least one, not []"),
    (lambda bot: bot.say("\ud800"), ValueError, "say(): text must be valid Unicode"),
    (lambda bot: farvox.connect(27450), TypeError, "connect(): address must be a string, not 27450"),
]


def test_every_verb_has_a_typed_signature_which_asyncio_shares():
    assert str(inspect.signature(farvox.Bot.look)) == "(self, yaw: float, pitch: float = 0) -> None"
    for name, verb in VERBS.items():
        signature, twin = inspect.signature(verb), getattr(farvox.aio.AsyncBot, name)
        _, *parameters = signature.parameters.values()
        assert all(each.annotation is not each.empty for each in parameters), name
        assert inspect.signature(twin) == signature
    assert inspect.iscoroutinefunction(farvox.aio.AsyncBot.dig)
    assert not inspect.iscoroutinefunction(farvox.aio.AsyncBot.block)


def test_the_library_takes_as_many_arguments_as_each_verb_declares():
    for name, verb in VERBS.items():
        taken = re.findall(r"\barg\d+:", getattr(farvox._native.Bot, name).__doc__)
        assert len(taken) == len(inspect.signature(verb).parameters) - 1, name


def test_a_mistake_is_named_and_costs_nothing(stage, join, tmp_path):
    bot = join(stage)
    for mistake, kind, words in MISTAKES:
        with pytest.raises(kind, match=re.escape(words)):
            mistake(bot)
    bot.place(block="brick", pos=(2, 2000, 0))

    async def mistaken():
        async with await farvox.aio.connect(stage.address, "other", profile=tmp_path, timeout=PATIENCE) as other:
            await other.dig((4, 7))

    with pytest.raises(TypeError, match="pos must be three numbers"):
        asyncio.run(mistaken())
