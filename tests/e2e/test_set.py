"""`set`: a setting changes at once, is kept, and is refused where it could not be either."""

import json
import socket
import tomllib
import urllib.request

import farvox
import pytest

from harness import run, wait_until


def kept(server):
    return tomllib.loads((server.folder / "server.toml").read_text(encoding="utf-8-sig"))


def status(server):
    return json.loads(run("farvox-server", "status", server.address, "--json").stdout)


def test_the_allow_list_goes_on_at_once_and_stays_on(stage, join):
    mod, ada = join(stage, "mod"), join(stage, "ada")
    stage.ctl("role mod moderator")
    assert "now true" in mod.command("set allow_list true")
    ada.say("still here")
    for _ in range(2):
        with pytest.raises(ConnectionError, match="allow list"):
            join(stage, "raider")
        stage.restart()
    stage.ctl("set --allow-list off")
    join(stage, "raider")


def test_who_may_set_what(stage, join, tmp_path):
    mod, owner, ada = (join(stage, name) for name in ("mod", "owner", "ada"))
    stage.ctl("role mod moderator")
    stage.ctl("set admins", farvox.public_key(tmp_path / "owner"))
    for bot, line, words in ((ada, "set allow_list true", "moderators"), (mod, "set pvp true", "admins"),
                             (mod, "set seed", "made"), (owner, f"set admins {ada.public_key}", "console"),
                             (owner, "set backup_folder /tmp", "console"), (owner, "set metrics off", "console"),
                             (owner, "set bind 0.0.0.0", "console"), (owner, "set spawn 0,0,0", "--spawn fixes"),
                             (owner, "set max_players 0", "max_players"), (owner, "set pvpp true", "did you mean pvp")):
        with pytest.raises(farvox.Refused, match=words):
            bot.command(line)
    assert kept(stage).keys() == {"admins"}

    owner.command("set default_role visitor")
    with pytest.raises(farvox.Refused):
        ada.place((2, 2000, 0), "brick")


def test_a_variable_fixes_a_setting_for_every_command(new_server):
    server = new_server().start(env={"FARVOX_MODE": "survival"})
    for line in ("set mode creative", "mode creative"):
        assert "FARVOX_MODE fixes" in server.try_ctl(line).stderr
    assert server.ctl("set mode").startswith("mode is survival")


def test_any_text_is_kept_and_the_rest_of_the_file_stays(new_server, join):
    server = new_server().start()
    (server.folder / "server.toml").write_text('\ufeffmotd = "Grüße 世界" # mine\r\npvp = true\r\n', encoding="utf-8")
    motd = 'Ünï "quoted" \\ # 007'
    for line in (f"set motd {motd}", "set name 007", "set max_players 1", "set password hunter2",
                 "set pasword hunter2"):
        server.try_ctl(line)
    assert kept(server) == {"motd": motd, "pvp": True, "name": "007", "max_players": 1, "password": "hunter2"}
    assert "# mine" in (server.folder / "server.toml").read_text(encoding="utf-8")
    assert {"motd": motd, "name": "007", "max_players": 1}.items() <= status(server).items()
    assert "hunter2" not in server.log + (server.folder / "audit.log").read_text() + server.ctl("set")

    with pytest.raises(ConnectionError, match="password"):
        join(server, "ada")
    join(server, "ada", password="hunter2", land=False)
    with pytest.raises(ConnectionError, match="full"):
        join(server, "bob", password="hunter2")


def test_what_runs_beside_the_game_follows(stage):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert stage.try_ctl(f"set metrics 127.0.0.1:{port}").returncode == 1 and kept(stage) == {}
    stage.ctl(f"set metrics 127.0.0.1:{port}")
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics") as page:
        assert page.status == 200

    stage.ctl("set backup_folder elsewhere")
    stage.ctl("set backup_every 1s")
    wait_until(lambda: list((stage.folder / "elsewhere").glob("*.db")), "a scheduled backup")
    assert "next start" in stage.ctl("set workers 1")
