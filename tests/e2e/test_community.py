"""Homes, messages, `whois` and names in other scripts, as bots meet them on a real server."""

import re
import shutil
import unicodedata

import farvox
import pytest

from harness import wait_until


def test_a_bot_goes_home_until_teleports_are_turned_off(stage, join):
    ada = join(stage.restart(mode="survival"), "ada")
    stage.ctl("tp ada 9 2000 9")
    assert "home" in ada.command("sethome")
    stage.ctl("set teleport_wait 1")
    assert "Stand still for 1 s" in ada.command("spawn")
    wait_until(lambda: ada.position[0] < 1, "the spawn")

    stage.ctl("set teleport_wait 0")
    ada.command("home")
    wait_until(lambda: ada.position[0] > 9, "the home")
    stage.ctl("set teleports false")
    with pytest.raises(farvox.Refused, match="Teleports are off"):
        ada.command("spawn")


def test_a_mods_own_home_takes_the_place_of_the_base_games_while_it_is_there(stage, join):
    mod = stage.folder / "mods/inn"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text('name = "inn"\nversion = "1"\napi = 1\n')
    (mod / "main.lua").write_text('farvox.command("home", { role = "builder" }, function() return "the inn" end)')
    ada = join(stage, "ada")
    ada.command("sethome")
    stage.ctl("reload inn")
    assert ada.command("home") == "the inn"
    shutil.rmtree(mod)
    stage.ctl("reload inn")
    assert ada.command("home") == "You are at your home."


def test_a_message_is_its_senders_and_in_no_log_and_whois_knows_who_has_left(stage, join, tmp_path):
    nguyen = join(stage, unicodedata.normalize("NFD", "Nguyễn"), profile=tmp_path / "nguyen")
    wang = join(stage, "王小明", profile=tmp_path / "wang")
    wang.command("msg NGUYỄN 秘密です")
    heard = wait_until(lambda: [event for event in nguyen.events(1) if event.kind == "chat"])
    assert heard == [farvox.Event("chat", "王小明", "秘密です", private=True)]
    assert "online as Nguyễn (bot)" in stage.ctl("whois", "nguyễn")
    with pytest.raises(farvox.Refused, match="moderators"):
        wang.command("whois Nguyễn")

    key = nguyen.public_key
    stage.ctl("ban", "Nguyễn", "2h", "spam")
    assert "秘密" not in stage.log + (stage.folder / "audit.log").read_text()
    visit = r"\d{4}-\d\d-\d\d [\d:]+ UTC \(\d+[sm] ago\)"
    assert re.fullmatch(f"key: {key}\nnames: Nguyễn\nfirst visit: {visit}\nlast visit: {visit}\nrole: builder\n"
                        "sanctions: banned for .*: spam", stage.restart().ctl("whois", key))
