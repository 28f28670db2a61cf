"""Commands as people type them, in chat and through ctl's arguments."""

import os
import shlex
import subprocess

import farvox
import pytest

from harness import BIN, PATIENCE, environment, wait_until

STAIRS = "oak_stairs[facing=north,half=top]"


@pytest.fixture
def ada(stage, join, tmp_path):
    """An admin at 0 2000 0, with bob at 5 2000 5."""
    stage.restart(admins=farvox.public_key(tmp_path / "ada"), day_length=0)
    join(stage, "bob")
    stage.ctl("tp bob 5 2000 5")
    return join(stage, "ada")


def in_chat(bot, line):
    """Waits its turn where the lines come faster than chat allows."""
    def attempt():
        try:
            return [bot.command(line)]
        except farvox.Refused as refusal:
            return refusal.reason != "too_fast" and [f"error: {refusal}"]
    return wait_until(attempt)[0]


def test_chat_and_ctl_take_the_same_forms(stage, ada):
    stage.ctl("setblock 3 2000 3 sign")
    for line, answer in [
        ("SetBlock 1,2001,1 Minecraft:STONE", "1 2001 1 is now stone"),
        ("setblock 1.9, 2001.5, -0.5 oak_stairs[ facing = North, half=top ]", f"1 2001 -1 is now {STAIRS}"),
        ("//fill (1, 2001, 1) to (1, 2001, 1) with 'stone'", "changed 0 blocks"),
        ("replace 1 2002 1 2 2002 2 Oak Log with air", "changed 0 blocks"),
        ('sign 3 2000 3 "two words"', "two words"),
        ("time night", "22:00"),
        ("time set 6:30 pm", "18:30"),
        ("give @bob minecraft:Iron_Ingot x3", "gave 3 iron_ingot to bob"),
        ("give bob iron pickaxe[name=Old Faithful]", "gave 1 iron_pickaxe[name=Old Faithful] to bob"),
        ("teleport @Bob to ada", "moved Bob to 0 2000 0"),
        ("tp bob x=5 y=2000 z=5", "moved bob to 5 2000 5"),
        ("role bob Visitor", "bob now has the role visitor"),
        ("mute @bob 1h30m \"too loud\"", "bob is muted for 90 more minutes: too loud"),
        ("mute bob 10min", "bob is muted for 10 more minutes"),
        ("mute bob for 2 days spam", "bob is muted for 2 more days: spam"),
        ("ban 192.0.2.7:5000 1w", "the address 192.0.2.7 is banned for 7 more days"),
    ]:
        for got in (in_chat(ada, line), stage.ctl(*shlex.split(line)), stage.ctl(*line.split())):
            assert got == answer, line
    assert ada.command("ban bob griefing") == "bob is banned for good: griefing"


def test_places_count_from_the_caller(stage, ada):
    assert ada.command("setblock ~ ~5 ~-2 brick") == "0 2005 -2 is now brick"
    assert ada.command("tp bob") == "moved ada to 5 2000 5"
    assert ada.command("tp ~1 ~ ~") == "moved ada to 6 2000 5"
    assert ada.command("tp bob ~ ~ ~1") == "moved bob to 6 2000 6"
    assert ada.command("tp @s 1 2000 1") == ada.command("tp me 1,2000,1") == "moved ada to 1 2000 1"
    assert ada.command("give torch 2") == "gave 2 torch to ada"

    # The console stands nowhere, so there it is the player who is moved. A shell expands a bare ~.
    assert stage.ctl("tp", "bob", "~2", os.environ["HOME"], "~") == "moved bob to 8 2000 6"
    assert "where a player stands" in stage.try_ctl("setblock ~ ~ ~ stone").stderr
    assert "console is no player" in stage.try_ctl("tp bob").stderr


def test_what_is_still_wrong_gets_its_real_cause(stage, ada):
    for line, cause in [
        ("tp bbo 0 0 0", "did you mean bob"),
        ("tp bob 1 2", "Z is missing"),
        ("tp bob carl", "nobody named 'carl'"),
        ("tp 0 9999 0", "Y must be inside the world"),
        ("tp @a 0 0 0", "no selectors"),
        ("give bob", "ITEM is missing"),
        ("give bob 5 stone", "and then the count"),
        ("give bob stoen", "did you mean 'stone'"),
        ("setblock 0 0 0 oak_stairs[facing=north", "closing bracket"),
        ("setblock 0 0 0 stone keep", '"keep" is more than setblock takes'),
        ("fill 0 0 0 1 1 stone", "usage: fill X Y Z X Y Z BLOCK"),
        ("ban bob 10", "no unit"),
        ("ban bob 1h30 spam", "not a duration"),
        ("ban bob griefing 2h", "write that first"),
        ("ban bob two days", "write that first"),
        ("ban 192.0.2.0/4", "too much of the internet"),
        ("ban " + "a" * 63, "64 hexadecimal digits"),
        ("rollback bbo 1h", "has ever joined this server; did you mean 'bob'"),
        ("rollback bob 10m yes", "can only be confirm"),
        ("role bob admn", "did you mean admin"),
    ]:
        assert cause in in_chat(ada, line) and cause in stage.try_ctl(*line.split()).stderr, line
    assert stage.ctl("bans") == "nobody is banned or muted"


def test_ctl_names_a_file_from_its_own_folder_in_every_form(server, tmp_path):
    for words, file in [(["BACKUP", "one.db"], "one.db"), (["backup 'number two.db'"], "number two.db")]:
        subprocess.run([BIN / "farvox-server", "ctl", "--data", server.folder, *words], cwd=tmp_path,
                       env=environment(), timeout=PATIENCE, check=True)
        assert (tmp_path / file).exists()


def test_a_player_called_me_catches_nothing_that_staff_mean_for_themselves(stage, join):
    root, stranger = join(stage, "root"), join(stage, "me")
    stage.ctl("role root admin")
    root.command("give me stone")
    root.command("give @me brick")
    wait_until(lambda: (root.inventory, stranger.inventory) == ({"stone": 1}, {"brick": 1}))
