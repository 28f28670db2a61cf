"""Journeys between real servers, and the lobby and worlds of docker/network."""

import os
import re
import shutil
import subprocess
import time

import pytest
import yaml

from harness import BIN, PATIENCE, ROOT, environment, wait_until

NETWORK = ROOT / "docker/network"
VARIABLES = {"PUBLIC_HOST": "127.0.0.1", "WORLD_PASSWORD": "known to no player"}
FLAT = {"terrain": "flat", "spawn": "0,0,0"}


def invitation(server):
    return f"farvox://{server.address}/{server.ctl('gates key')}"


def is_on(server, name):
    return re.search(rf"\b{name}\b", server.ctl("players")) is not None


def wait_for_move(name, origin, destination):
    wait_until(lambda: is_on(destination, name) and not is_on(origin, name), f"{name} to arrive")


def hear(bot, words):
    return wait_until(lambda: [event.text for event in bot.events(0.1) if words in event.text], words)[0]


@pytest.fixture
def pair(new_server):
    """A lobby with the gate `far`, and the server behind it, which has a password and trusts the lobby."""
    lobby = new_server().start(**FLAT)
    far = new_server().start(**FLAT, password="sesame")
    far.ctl("set trusted_servers", lobby.ctl("gates key"))
    lobby.ctl("gates add far", invitation(far))
    return lobby, far


def test_a_doorway_takes_a_bot_past_the_password_and_it_plays_on_there(pair, join):
    import farvox

    lobby, far = pair
    far.restart(port=far.address.split(":")[1])
    with pytest.raises(farvox.Error, match="password"):
        join(far, "ada")
    lobby.ctl("gates place far -2 0 -4 2 2 -3")
    ada = join(lobby.restart(), "ada")
    ada.control(forward=1)
    wait_for_move("ada", lobby, far)

    ada.control()
    wait_until(lambda: ada.on_ground)
    x, _, z = ada.block_position
    ada.place((x, 3, z), "brick")
    assert (far.ctl("getblock", x, 3, z), lobby.ctl("getblock", x, 3, z)) == ("brick", "air")
    assert join(lobby, "ada").block_position[2] > -3

    far.ctl("restart now")
    wait_until(lambda: far.log.count("ada joined") == 2 and ada.on_ground, "ada to come back with her voucher")


def test_a_player_whom_the_far_server_does_not_take_stays_and_is_told(pair, new_server, join):
    lobby, far = pair
    banned, unlisted, untrusted, misled, stranded = (join(lobby, name) for name in ("bo", "cy", "di", "ed", "flo"))
    gone = new_server().start(**FLAT)
    lobby.ctl("gates add gone", invitation(gone))
    lobby.ctl("gates add false", f"farvox://{far.address}/{gone.ctl('gates key')}")
    gone.stop()
    stranded.command("gate gone")

    join(far, "bo", password="sesame")
    far.ctl("ban bo forever spam")
    banned.command("gate far")
    hear(banned, "banned")

    far.ctl("set allow_list true")
    lobby.ctl("gates send cy far")
    hear(unlisted, "allow list")
    far.ctl("set allow_list false")

    far.ctl("set trusted_servers", "ab" * 32)
    untrusted.command("gate far")
    hear(untrusted, "password")
    assert "not among this one's trusted_servers" in far.log

    misled.command("gate false")
    hear(misled, "key")
    hear(stranded, "answer")
    for bot in banned, unlisted, untrusted, misled, stranded:
        assert "far" in bot.command("gate")


def test_a_gate_needs_another_servers_key_and_holds_no_secret(pair):
    lobby, far = pair
    for name, link, cause in [("x", far.address, "needs the other server's key"), ("x", invitation(lobby), "own key"),
                              ("x", invitation(far) + "/" + "a" * 32, "secret"),
                              ("a:b", invitation(far), "name")]:
        assert cause in lobby.try_ctl("gates add", name, link).stderr
    assert "no gate of that name" in lobby.try_ctl("gates remove x").stderr
    lobby.ctl("gates remove far")
    assert "no gates" in lobby.ctl("gate")


def test_the_real_game_takes_a_gate(pair, desktop):
    lobby, far = pair
    desktop.start_game("--connect", lobby.address, "--name", "ada")
    wait_until(lambda: is_on(lobby, "ada"))
    lobby.ctl("gates send ada far")
    wait_for_move("ada", lobby, far)


def test_the_compose_files_servers_and_script_make_a_lobby_with_worlds(new_server, join, tmp_path):
    text = re.sub(r"\$\{(\w+)[^}]*}", lambda found: VARIABLES[found[1]], (NETWORK / "compose.yaml").read_text())
    services = yaml.safe_load(text)["services"]
    script = services.pop("gates")
    servers, places = {}, " ".join(script["command"])
    for name, service in services.items():
        web = {"web": "127.0.0.1:0"} if "FARVOX_WEB" in service["environment"] else {}
        servers[name] = new_server(name).start(env=service["environment"], **web)
        places = places.replace(f"{name}=127.0.0.1:{service['ports'][0].split(':')[0]}",
                                f"{name}={servers[name].address}")
        assert f"{name}:/worlds/{name}:ro" in script["volumes"]
    for _ in range(2):
        done = subprocess.run([NETWORK / "open-gates", "--folders", tmp_path, *places.split()], check=True, text=True,
                              env=environment({"PATH": f"{BIN}:{os.defpath}"}), capture_output=True, timeout=PATIENCE)
    assert done.stdout.endswith(invitation(servers["lobby"]) + "\n")

    ada = join(servers["lobby"], "ada")
    assert "creative, survival" in ada.command("gate")
    ada.command("gate survival")
    wait_for_move("ada", servers["lobby"], servers["survival"])
    assert ada.mode == "survival"
    time.sleep(2)  # a client takes one gate in that time
    ada.command("gate lobby")
    wait_for_move("ada", servers["survival"], servers["lobby"])


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="Compose is not installed")
def test_compose_accepts_the_file_and_asks_for_what_it_lacks():
    command = ["docker-compose", "--file", NETWORK / "compose.yaml", "config", "--quiet"]
    subprocess.run(command, env=environment(VARIABLES), check=True)
    lacking = subprocess.run(command, env=environment(VARIABLES | {"WORLD_PASSWORD": ""}), capture_output=True,
                             text=True, check=False)
    assert lacking.returncode != 0 and "set WORLD_PASSWORD" in lacking.stderr
