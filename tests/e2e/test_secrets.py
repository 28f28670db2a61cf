"""A server's data is for its own user, and a local world's folder can be given away."""

import json
import os
import re
import shutil
import subprocess

import farvox
import pytest

from harness import BIN, PATIENCE, environment, run
from test_backups import tool
from test_server_program import failed_start

PASSWORD = "open sesame"


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def holders(folder, secret):
    return [path for path in folder.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]


def secret_of(key_file):
    return re.search(r"[0-9a-f]{64}", key_file.read_text())[0]


def public_key(server):
    return re.search(r"the server's key is (\w+)", server.log)[1]


@pytest.fixture(autouse=True)
def usual_mask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_a_servers_data_is_for_its_own_user_also_where_it_was_not(server, tmp_path):
    server.ctl("backup", tmp_path / "backup.db")
    server.ctl("backup")
    assert open_to_others(server.folder) == []
    assert server.stop() == 0
    assert tool(server, "restore", tmp_path / "backup.db").returncode == 0
    assert open_to_others(server.folder) == []

    for path in (server.folder, *server.folder.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert open_to_others(server.start().folder) == []


def test_a_tool_makes_a_private_world_and_an_ordinary_picture(new_server, tmp_path):
    server = new_server()
    assert tool(server, "map", "--out", tmp_path / "map.png", "--size", "8x8", "--seed", 1).returncode == 0
    assert open_to_others(server.folder) == []
    assert (tmp_path / "map.png").stat().st_mode & 0o044 == 0o044


@pytest.fixture
def used_world(new_server, tmp_path):
    """Stopped, with its key and password in the folder, in backups and in what a restore replaced."""
    server = new_server()
    server.folder.mkdir()
    settings = f'mode = "survival"\n#password = "{PASSWORD}!"\npassword = "{PASSWORD}"\n'
    (server.folder / "server.toml").write_text(settings)
    server.start().ctl("backup", server.folder / "backups/no extension")
    assert server.stop() == 0
    backup = server.folder / "backups/no extension"
    assert tool(server, "restore", backup).returncode == 0
    shutil.copy(backup, server.folder / "backups/crashed.db.partial")
    sound = backup.read_bytes()
    (server.folder / "backups/damaged.db").write_bytes(sound[:100] + bytes(999) + sound[1099:])
    (tmp_path / "profile").mkdir()
    return server


@pytest.mark.parametrize("cleaner", ["remove-secrets", "the server"])
def test_with_a_key_file_the_folder_holds_no_secret_and_none_is_lost(used_world, join, tmp_path, cleaner):
    folder, key_file = used_world.folder, tmp_path / "profile/host.key"
    shutil.copy(folder / "server.key", key_file)
    key = public_key(used_world)
    assert len(holders(folder, secret_of(key_file))) == 5
    if cleaner == "remove-secrets":
        assert tool(used_world, cleaner, "--key-file", key_file).returncode == 0
    else:
        used_world.start(key_file=key_file).ctl("backup")
        assert used_world.stop() == 0
    assert holders(folder, secret_of(key_file)) == holders(folder, PASSWORD) == holders(folder, str(tmp_path)) == []
    assert run("farvox-server", "check", folder / "backups/no extension").returncode == 0
    assert "survival" in (folder / "server.toml").read_text()
    assert open_to_others(tmp_path / "profile/world-secrets") == []

    assert public_key(used_world.start(key_file=key_file)) == key
    with pytest.raises(farvox.Error, match="password"):
        join(used_world)
    join(used_world, password=PASSWORD)

    (folder / "server.toml").write_text('password = ""\n')
    join(used_world.restart())


def test_a_world_keeps_a_key_of_its_own_but_not_one_that_it_got_later(used_world, new_server, tmp_path):
    key, secret = public_key(used_world), secret_of(used_world.folder / "server.key")
    assert public_key(used_world.start(key_file=tmp_path / "profile/host.key")) == key
    assert holders(used_world.folder, secret) == []

    local = new_server().start(key_file=tmp_path / "profile/host.key")
    host_key = public_key(local)
    assert key != host_key != public_key(local.restart(key_file=None))
    assert public_key(local.restart(key_file=tmp_path / "profile/host.key")) == host_key


def test_a_world_in_a_profile_has_its_key_and_password_without_the_flag(used_world, new_server, join, tmp_path):
    local = new_server("profile/worlds/home")
    shutil.copy(used_world.folder / "server.key", tmp_path / "profile/host.key")
    shutil.copytree(used_world.folder, local.folder)
    assert local.start(key_file=tmp_path / "profile/host.key").stop() == 0

    assert public_key(local.start(key_file=None)) == public_key(used_world)
    assert not (local.folder / "server.key").exists()
    with pytest.raises(farvox.Error, match="password"):
        join(local)


def test_a_key_file_in_the_folder_is_refused_and_stays(used_world):
    key_file = used_world.folder / "server.key"
    assert "lies in the world's folder" in failed_start(used_world.folder, "--key-file", key_file).stderr
    assert key_file.exists()


def test_the_new_owner_gets_in_whatever_the_world_holds_against_them(stage, join):
    join(stage, "guest").close()
    key = re.search(r"guest joined from \S+ with key (\w+)", stage.log)[1]
    for command in ("ban guest forever", "mute guest forever", "role guest visitor"):
        stage.ctl(command)

    heir = join(stage.restart(owner=key, allow_list="true", password="secret"), "guest")
    heir.say("mine now")
    assert "players" in heir.command("stats")


def test_the_start_is_reported_as_json(tmp_path):
    command = [BIN / "farvox-server", "--data", tmp_path / "world", "--bind=127.0.0.1", "--port=0", "--json"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env=environment()) as server:
        try:
            report = json.loads(server.stdout.readline())
            assert run("farvox-server", "status", report["address"]).returncode == 0
        finally:
            server.terminate()
        rest, log = server.communicate(timeout=PATIENCE)
    assert report["event"] == "listening" and f"key is {report['key']}" in log and rest == ""

    (tmp_path / "world/world.db").write_text("a shopping list, and a long one " * 9)
    for flags, code in (([], "damaged"), (["--mode=hard"], "bad_input"), (["--owner=me"], "bad_input")):
        failed = failed_start(tmp_path / "world", "--json", *flags)
        report = json.loads(failed.stdout)
        assert (report["event"], report["code"]) == ("failed", code) and report["error"] in failed.stderr


def test_a_deleted_worlds_secrets_go_with_its_last_copy(used_world, tmp_path):
    key_file, secrets = tmp_path / "profile/host.key", tmp_path / "profile/world-secrets"
    assert tool(used_world, "remove-secrets", "--key-file", key_file).returncode == 0
    copy = shutil.copytree(used_world.folder, tmp_path / "copy")
    assert tool(used_world, "remove-secrets", "--erase", "--key-file", key_file).returncode == 0
    assert holders(secrets, PASSWORD)

    shutil.rmtree(copy)
    assert tool(used_world, "remove-secrets", "--erase", "--key-file", key_file).returncode == 0
    assert holders(secrets, PASSWORD) == list(secrets.rglob("audit.log")) == []
