"""The Python package's own promises, and farvox-bot."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import farvox
import pytest

from harness import BUILD, PATIENCE, ROOT, environment, run, wait_until


def python_environment(tmp_path):
    return environment({"PYTHONPATH": str(BUILD / "python"), "XDG_DATA_HOME": str(tmp_path)})


def test_the_manuals_first_example_builds_its_hut(stage, tmp_path):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)[1]
    subprocess.run([sys.executable, "-c", script.replace("localhost:27450", stage.address)], check=True,
                   timeout=PATIENCE, env=python_environment(tmp_path))
    assert [stage.ctl("getblock", *cell) for cell in ((2, 2001, 2), (0, 2003, 0), (0, 2000, 2))] == [
        "brick", "glass", "air"]


def test_ctrl_c_ends_a_wait(stage, tmp_path):
    script = f"""
import farvox, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
with farvox.connect("{stage.address}") as bot:
    print("waiting", flush=True)
    bot.wait_for((9000, 0, 0), timeout=1e9)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env=python_environment(tmp_path)) as process:
        try:
            assert process.stdout.readline() == "waiting\n"
            assert "bot" in stage.ctl("players")
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()


def test_a_wait_lets_other_threads_run_and_close_ends_it(stage, join):
    bot = join(stage)
    started = threading.Event()

    def wait_for_good():
        started.set()
        bot.wait_for((9000, 0, 0))

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_for_good)
        started.wait()
        bot.place((2, 2000, 0), "brick")
        bot.close()
        assert isinstance(waiting.exception(), ConnectionError)
    with pytest.raises(ConnectionError):
        bot.block((0, 0, 0))


def test_waits_time_out_and_bad_arguments_are_named(stage, join):
    bot = join(stage)
    with pytest.raises(TimeoutError, match=r"\(9000, 0, 0\)"):
        bot.wait_for((9000, 0, 0), timeout=0.05)
    assert bot.events(0.05) == []
    with pytest.raises(TypeError):
        bot.block((0.5, 0, 0))
    for mistake in (lambda: bot.events(float("nan")), lambda: bot.look(float("inf")), lambda: bot.wait_for((0, 5000, 0)),
                    lambda: join(stage, "two words"), lambda: farvox.connect("127.0.0.1:port")):
        with pytest.raises(ValueError):
            mistake()


def test_a_silent_address_is_a_connection_error(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="does not answer"):
            farvox.connect(f"127.0.0.1:{silent.getsockname()[1]}", profile=tmp_path, timeout=0.1)


def test_a_changed_server_key_is_refused_until_its_line_is_deleted(new_server, join, tmp_path):
    # Keys are pinned for every address but 127.0.0.1.
    server = new_server().start(bind="127.0.0.2")
    join(server).close()
    join(server.restart(port=server.address.split(":")[1])).close()

    (server.folder / "server.key").unlink()
    with pytest.raises(ConnectionError, match="known_servers") as refused:
        join(server.restart())
    assert refused.value.reason == "changed_server_key"
    (tmp_path / "mason/known_servers").write_text("")
    join(server)


def test_the_view_is_held_to_the_servers_limit(stage, join):
    bot = join(stage.restart(max_view=32), view=400)
    bot.wait_for_view()
    assert bot.block((30, 2000, 0)) == "air"
    assert bot.block((300, 2000, 0)) is None


def test_a_swarm_joins_and_edits(server, tmp_path):
    def swarm(count):
        return run("farvox-bot", "swarm", "--connect", server.address, "--count", count, "--seconds", 1.5, "--view", 16,
                   "--profile", tmp_path, "--json")

    done = swarm(8)
    report = json.loads(done.stdout)
    assert (done.returncode, report["joined"], report["dropped"]) == (0, 8, 0)
    assert report["edits"] > 0 and report["edit_ms_p99"] > 0
    wait_until(lambda: json.loads(server.ctl("stats"))["players"] == 0)

    server.restart(max_players=1)
    done = swarm(2)
    assert done.returncode == 1 and "full" in done.stderr
