"""farvox-server as an admin meets it: settings, status, and starts that must fail."""

import json
import re
import socket
import sqlite3
from contextlib import closing

import pytest

from harness import run


def status(server):
    return json.loads(run("farvox-server", "status", server.address, "--json").stdout)


def failed_start(folder, *flags, env=None):
    return run("farvox-server", "--data", folder, "--bind=127.0.0.1", *flags, env={"FARVOX_PORT": "0"} | (env or {}))


def write_settings(server, text):
    server.folder.mkdir(exist_ok=True)
    (server.folder / "server.toml").write_bytes(text.encode())


@pytest.mark.parametrize("program", ["farvox-server", "farvox-bot"])
def test_help_version_and_wrong_usage(program):
    assert "Example" in run(program, "--help").stdout
    assert re.fullmatch(rf"{program} \d+\.\d+\.\d+.*\n", run(program, "--version").stdout)
    wrong = run(program, "--no-such-flag")
    assert (wrong.returncode, wrong.stdout) == (2, "")


def test_a_flag_beats_the_environment_which_beats_the_file(new_server):
    server = new_server()
    write_settings(server, '\ufeffmax_players = 3\r\nname = \'Café "Zürich"\'\r\n')
    assert status(server.start())["max_players"] == 3
    assert status(server)["name"] == 'Café "Zürich"'
    assert status(server.restart(env={"FARVOX_MAX_PLAYERS": "4"}))["max_players"] == 4
    assert status(server.restart(env={"FARVOX_MAX_PLAYERS": "4"}, max_players=5))["max_players"] == 5


def test_every_line_of_the_first_settings_file_can_be_switched_on(server, join):
    assert (server.folder / "server.toml").stat().st_mode & 0o077 == 0  # It is where the password goes.
    write_settings(server, re.sub(r"(?m)^#(?=\w)", "", (server.folder / "server.toml").read_text()))
    server.restart(day_length=0)
    assert server.ctl("time") == "12:00"
    assert join(server, land=False).block_position[::2] == (0, 0)


@pytest.mark.parametrize("text, message", [
    ("\nmax_playres = 3", 'server.toml:2: there is no setting "max_playres"; did you mean max_players?'),
    ("\n\nport = 70000", 'server.toml:3: port: "70000" is not a whole number from 0 to 65535'),
    ("max_view = 1.5", "server.toml:1: max_view: write a whole number"),
    ("spawn = [1, 2]", 'server.toml:1: spawn: "1,2" is not a position'),
    ('admins = ["me"]', '"me" is not a public key'),
    ('mode = "Survivl"', 'server.toml:1: mode: "Survivl" is not one of creative, survival; did you mean survival?'),
    ("mode = creative", "server.toml:1: "),
])
def test_a_mistake_in_the_file_is_named_and_no_world_is_made(new_server, text, message):
    server = new_server()
    write_settings(server, text)
    done = failed_start(server.folder)
    assert done.returncode == 1
    assert message in done.stderr
    assert [file.name for file in server.folder.iterdir()] == ["server.toml"]


def test_settings_are_taken_as_people_type_them(new_server, tmp_path):
    server = new_server()
    write_settings(server, 'metrics = "OFF"\nbackup_every = false\nbackup_folder = "~/my backups"\n')
    server.start(env={"HOME": str(tmp_path)}).ctl("backup")
    assert len(list((tmp_path / "my backups").iterdir())) == 1


def test_a_bad_flag_or_variable_is_wrong_usage(tmp_path):
    flag = failed_start(tmp_path / "world", "--time=25:00")
    assert flag.returncode == 2 and '--time: "25:00"' in flag.stderr
    variable = failed_start(tmp_path / "world", env={"FARVOX_MODE": "hard"})
    assert variable.returncode == 2 and 'FARVOX_MODE: "hard" is not one of creative, survival' in variable.stderr
    assert not (tmp_path / "world").exists()


def test_ctl_does_not_take_a_late_folder_for_an_argument(server):
    done = server.try_ctl("backup", "--data", server.folder)
    assert done.returncode == 2 and "--data goes before the command" in done.stderr


def test_a_port_in_use_and_a_second_server_are_refused(server, tmp_path):
    same_port = failed_start(tmp_path / "other", "--port", server.address.split(":")[1])
    assert same_port.returncode == 1 and "already in use" in same_port.stderr
    assert not (tmp_path / "other").exists()

    same_folder = failed_start(server.folder)
    assert same_folder.returncode == 1 and "in use by another farvox-server" in same_folder.stderr
    assert json.loads(server.ctl("stats"))["players"] == 0


def test_a_world_from_a_newer_version_is_refused_untouched(server):
    assert server.stop() == 0
    with closing(sqlite3.connect(server.folder / "world.db")) as database:
        database.execute("PRAGMA user_version = 1000")
    before = {file: file.read_bytes() for file in server.folder.iterdir()}

    done = failed_start(server.folder)
    assert done.returncode == 1 and "Use a newer Farvox" in done.stderr
    assert {file: file.read_bytes() for file in server.folder.iterdir()} == before


def test_the_seed_may_be_text_and_is_fixed_at_creation(new_server, join):
    first, same, other = (new_server().start(seed=seed) for seed in ("far away", "far away", "near"))
    spawn = join(first).block_position
    assert join(same).block_position == spawn
    assert join(other).block_position != spawn

    first.restart(seed="near")
    assert "seed setting is ignored" in first.log
    assert join(first, "newcomer").block_position == spawn


def test_status_is_answered_by_a_full_server(new_server, join):
    server = new_server().start(max_players=1)
    join(server)
    answer = status(server)
    assert (answer["players"], answer["max_players"]) == (1, 1)
    assert f"{answer['version']} (protocol {answer['protocol']})" in run("farvox-server", "--version").stdout


def test_status_fails_where_nothing_answers():
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        done = run("farvox-server", "status", address, "--timeout", 0.1)
    assert done.returncode == 1 and f"no answer from {address}" in done.stderr
    assert run("farvox-server", "status", "127.0.0.1:port").returncode == 2
