"""The server as hosts run it: confined as in a container, found on a network, and the files in docker/."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from harness import BIN, BUILD, PATIENCE, ROOT, environment, run, wait_until
from web_client import fetch
from networks import needs_namespaces

OTHER_USER = ["setpriv", "--reuid=4242", "--regid=4242", "--clear-groups"]


@pytest.fixture
def installed():
    """A folder that any user can read, with the server installed and an empty `data`."""
    with tempfile.TemporaryDirectory() as temporary:
        prefix = Path(temporary)
        prefix.chmod(0o755)
        (prefix / "data").mkdir()
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix, "--component", "server"], check=True,
                       stdout=subprocess.DEVNULL)
        yield prefix


@needs_namespaces
def test_as_pid_1_of_any_user_on_a_read_only_root_it_saves_and_exits_0(installed, join, tmp_path):
    data, log = installed / "data", tmp_path / "server.log"
    data.chmod(0o777)
    confine = 'mount --bind "$FARVOX_DATA" "$FARVOX_DATA" && mount -o remount,bind,ro / && exec "$@"'
    env = environment({"FARVOX_DATA": str(data), "FARVOX_BIND": "127.0.0.1", "FARVOX_PORT": "0", "FARVOX_SEED": "1"})
    with open(log, "wb") as file, subprocess.Popen(
            ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", confine, "sh",
             *OTHER_USER, installed / "bin/farvox-server"], stdin=subprocess.DEVNULL, stderr=file, env=env) as outer:
        pid = int(wait_until(Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text))
        try:
            address = wait_until(lambda: re.search(r"listening on (\S+)\s", log.read_text()), "the server")[1]
            assert re.search(r"NSpid:.*\s1\n", Path(f"/proc/{pid}/status").read_text())
            bot = join(SimpleNamespace(address=address))
            x, y, z = bot.block_position
            bot.place((x, y + 3, z), "brick")
            assert run("farvox-server", "ctl", "getblock", x, y + 3, z, env=env).stdout == "brick\n"
        finally:
            os.kill(pid, signal.SIGTERM)
        assert outer.wait(PATIENCE) == 0
    assert "everything is saved" in log.read_text()


def test_an_installed_server_has_the_web_map_and_says_when_leaflet_is_missing(installed, new_server):
    env = {"FARVOX_SHARE": str(installed / "share/farvox")}
    server = new_server().start(env=env, terrain="void", web="127.0.0.1:0")
    assert b"Leaflet" in fetch(server, "/leaflet/leaflet.js").data and b"map.js" in fetch(server, "/").data
    server.stop()

    (installed / "share/farvox/leaflet").unlink()
    done = run("farvox-server", "--data", server.folder, "--bind=127.0.0.1", "--port=0", "--web=127.0.0.1:0", env=env)
    assert done.returncode == 1 and "libjs-leaflet" in done.stderr


@needs_namespaces
def test_a_volume_that_it_cannot_write_gives_the_fix(installed):
    done = subprocess.run([*OTHER_USER, installed / "bin/farvox-server", "--data", installed / "data", "--bind",
                           "127.0.0.1", "--port", "0"], capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 1 and "chown -R 4242" in done.stderr


@needs_namespaces
def test_a_server_is_found_from_another_host_of_its_network(tmp_path):
    # Two hosts that exist only here: a new network namespace, and the server's inside it.
    script = """
        unshare --net sh -c 'until ip link show far; do sleep 0.02; done 2>/dev/null >&2
            ip address add 10.9.8.7/24 dev far; ip link set far up; exec "$0" --port 27451 --name Attic' "$0" 2>log &
        until [ "$(readlink /proc/$!/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.02; done
        ip link add near type veth peer name far netns $!
        ip address add 10.9.8.6/24 dev near; ip link set near up
        until grep -q listening log; do sleep 0.02; done
        until "$0" find --timeout 0.5 | grep .; do :; done
        until "$0" find --timeout 0.5 --json | grep .; do :; done
    """
    done = subprocess.run(["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-ec", script,
                           BIN / "farvox-server"], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE,
                          stdin=subprocess.DEVNULL, env=environment(), check=False)
    assert done.stdout.startswith("10.9.8.7:27451 Attic: 0 of 100 players"), done.stderr
    assert [found["address"] for found in json.loads(done.stdout.splitlines()[1])["servers"]] == ["10.9.8.7:27451"]


def test_the_variables_in_the_deployment_files_are_settings_with_valid_values(new_server, tmp_path):
    compose = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["server"]["environment"]
    stateful_set = next(yaml.safe_load_all((ROOT / "docker/kubernetes.yaml").read_text()))
    container = stateful_set["spec"]["template"]["spec"]["containers"][0]
    variables = compose | {entry["name"]: entry.get("value", "farvox-0") for entry in container["env"]}

    flags = run("farvox-server", "--help").stdout
    for name in variables:
        assert "--" + name.removeprefix("FARVOX_").lower().replace("_", "-") + " " in flags
    server = new_server().start(env=variables, metrics="127.0.0.1:0", backup_folder=tmp_path / "backups")
    assert json.loads(run("farvox-server", "status", server.address, "--json").stdout)["name"] == "farvox-0"


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="Compose is not installed")
def test_compose_accepts_its_file():
    subprocess.run(["docker-compose", "--file", ROOT / "docker/compose.yaml", "config", "--quiet"], check=True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_its_unit(tmp_path):
    unit = tmp_path / "farvox.service"
    unit.write_text((ROOT / "packaging/farvox.service").read_text().replace("ExecStart=", f"ExecStart={BIN}/"))
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True,
                          check=False)
    assert done.returncode == 0 and "farvox.service" not in done.stderr, done.stderr


def test_the_manual_names_every_setting_and_command(server):
    manual = "".join((ROOT / "docs/admins" / page).read_text() for page in ("settings.md", "commands.md"))
    settings = re.findall(r"(?m)^#(\w+) =", (server.folder / "server.toml").read_text())
    commands = [line.split()[0] for line in server.ctl("help").splitlines()]
    assert [name for name in settings + commands if not re.search(rf"`{name}[` ]", manual)] == []


def test_the_manuals_first_steps_work(new_server, join, tmp_path):
    server = new_server("world").start()
    join(server, "mason")
    manual = (ROOT / "docs/admins/running-a-server.md").read_text()
    steps = re.search(r"```sh\n(farvox-server .*?)```", manual, re.DOTALL)[1]
    subprocess.run(["sh", "-ec", steps], cwd=tmp_path, check=True, timeout=PATIENCE,
                   env=environment({"PATH": f"{BIN}:{os.defpath}"}))
    assert server.wait() == 0
    assert "town" in join(server.start(), "mason").command("regions")


def test_with_the_default_bind_it_can_be_joined_at_each_address_of_the_host(new_server, join):
    port = new_server().start(bind=None).address.rpartition(":")[2]
    hosts = "127.0.1.1", "127.0.0.1", "127.0.2.9"
    bots = [join(SimpleNamespace(address=f"{host}:{port}"), f"mason{number}") for number, host in enumerate(hosts)]
    for bot in bots:
        bot.say("still here")

    for host in hosts:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.bind(("127.0.0.1", 0))
            asker.settimeout(PATIENCE)
            asker.sendto(b"\xff\xffFARVOX".ljust(512, b"\0"), (host, int(port)))
            assert asker.recvfrom(512)[1] == (host, int(port))
