"""A spectator as mods and players' commands meet them, and what of staff's settings outlasts a restart."""

from harness import wait_until
from test_moderation import refusal

CENSUS = """
farvox.command("census", { help = "counts players", role = "visitor" }, function()
    local near = farvox.players_near({ x = 0, y = 2000, z = 0 }, 20)
    return ("%d %d %s"):format(#farvox.players(), #near, farvox.player("mia") ~= nil)
end)
"""


def test_a_spectator_is_away_for_mods_and_messages_also_after_a_restart(stage, join):
    (stage.folder / "mods/census").mkdir(parents=True)
    (stage.folder / "mods/census/mod.toml").write_text('name = "census"\nversion = "1.0.0"\napi = 1\n')
    (stage.folder / "mods/census/main.lua").write_text(CENSUS)
    stage.ctl("reload", "census")
    mia, bob = join(stage, "mia"), join(stage, "bob")
    stage.ctl("role", "mia", "moderator")
    mia.command("gamemode survival bob")
    mia.command("msg bob hello")
    assert bob.command("census") == "2 2 true"

    mia.command("spectate")
    assert bob.command("census") == "1 1 false"
    assert "the server: air -> stone" in str(refusal(mia.dig, (1, 1999, 0)))
    probes = ("msg mia hello", "reply hello", "tpa mia")
    answers = [str(refusal(bob.command, line)) for line in probes]
    mia.close()
    wait_until(lambda: "mia" not in stage.ctl("players"))
    assert [str(refusal(bob.command, line)) for line in probes] == answers

    mia = join(stage.restart(), "mia", land=False)
    bob = join(stage, "bob")
    assert (bob.mode, bob.players, bob.command("census")) == ("survival", [], "1 1 false")
    mia.command("spectate off")
    wait_until(lambda: [other.name for other in bob.players] == ["mia"])
