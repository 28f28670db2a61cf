"""The examples of docs/modding/forms.md as one mod on a real server, met by bots and by the game."""

import asyncio
import re
import subprocess
import sys

import farvox
import pytest

from harness import PATIENCE, ROOT, python_environment, wait_until

PAGE = (ROOT / "docs/modding/forms.md").read_text()


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def village(new_server):
    server = new_server()
    folder = server.folder / "mods/village"
    folder.mkdir(parents=True)
    (folder / "mod.toml").write_text("name = 'village'\nversion = '1.0'\napi = 1\n")
    (folder / "main.lua").write_text("\n".join(examples("lua")))
    yield server.start(terrain="flat", mode="survival", spawn="0,0,0")
    assert "mod village:" not in server.log


def test_the_pages_bot_buys_glass(village, join, tmp_path):
    buyer = join(village, "buyer", profile=tmp_path / "farvox")
    village.ctl("give", "buyer", "coal", 4)
    buyer.close()
    script = examples("python")[0].replace("localhost:27450", village.address)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE,
                          env=python_environment(tmp_path), check=False)
    assert done.stdout == "You have 4 coal.\nThank you. 16\n", done.stderr


def test_a_bot_reads_and_answers_a_form(village, join):
    ada, bob = join(village, "ada"), join(village, "bob")
    village.ctl("give", "ada", "coal", 5)
    ada.command("pay")
    form = ada.form
    assert farvox.Event("form", text="village:Pay") in ada.events()
    assert [option.id for option in form["to"].children] == ["ada", "bob"]
    assert (form["amount"].value, form["amount"].max, "Send" in form) == (1, 64, True)

    for values, reason, words in [({"amount": 65}, "bad_answer", "from 1 to 64"),
                                  ({"amount": True}, "bad_answer", "a number"),
                                  ({"to": "bob", "amount": 6}, "not_allowed", "1 more coal")]:
        with pytest.raises(farvox.Refused, match=words) as refused:
            ada.press("Send", values)
        assert refused.value.reason == reason
    with pytest.raises(ValueError, match="bytes"):
        ada.press("Send", {"note": "x" * 40_000})

    ada.press("Send", {"to": "bob", "amount": 2, "note": "100%s"}, seen=form)
    assert (ada.form, ada.inventory) == (None, {"coal": 3})
    wait_until(lambda: farvox.Event("chat", "", "ada sends you coal: 100%s") in bob.events(1))
    wait_until(lambda: bob.inventory == {"coal": 2})


def test_an_async_bot_fills_slots_and_reads_the_hud(village, tmp_path):
    async def play():
        async with await farvox.aio.connect(village.address, "ada", profile=tmp_path / "ada", view=32) as ada:
            village.ctl("setblock", 2, 0, 0, "chest")
            village.ctl("give", "ada", "coal", 5)
            ada.control(sneak=True)
            while ada.form is None:
                await ada.use((2, 0, 0))
            form = await ada.wait_for_form("village:Coal bin")
            assert await ada.move_items(form.inventory[0].number, form.slots[1].number, 3) == 3
            assert [slot.amount for slot in ada.form.slots] == [0, 3, 0, 0]
            ada.close_form()
            return ada.hud, ada.markers

    hud, markers = asyncio.run(asyncio.wait_for(play(), PATIENCE))
    assert hud["village:score"].rows == (("Red", "3"), ("Blue", "1"))
    assert hud["village:time"] == farvox.HudElement("top", "Time", "2:30", 0.5, ())
    assert markers.keys() == {"base:spawn", "village:flag"}
    assert markers["village:flag"] == farvox.Marker("Flag", (40.5, 0.5, -79.5))


def test_the_race_and_the_wand(village, join):
    ada = join(village, "ada")
    ada.command("wand")
    assert ada.command("wand") == "Wand has 2 charges."
    ada.command("race")
    wait_until(lambda: farvox.Event("chat", "", "Go!") in ada.events(1))
    assert ada.position == (1.5, 0, 0.5)


def has_main_button(game):
    """A broad stretch of the accent colour, in the lower half of the picture."""
    picture = game.screenshot()
    return list(picture.crop((0, picture.height // 2, *picture.size)).getdata()).count((255, 190, 72)) > 1500


def test_a_player_pays_with_the_keyboard(village, join, desktop):
    bob = join(village, "bob")
    game = desktop.start_game("--connect", village.address, "--name", "ada").wait_until_playing()
    village.ctl("give", "ada", "coal", 9)
    game.press("slash")
    game.type_line("pay")
    wait_until(lambda: has_main_button(game), "the form")
    game.press("Tab", "Return", "Tab")
    game.xdotool("type", "4")
    game.press("Tab")
    game.type_line("## 5%")
    wait_until(lambda: farvox.Event("chat", "", "ada sends you coal: ## 5%") in bob.events(1))
    wait_until(lambda: bob.inventory == {"coal": 4})
