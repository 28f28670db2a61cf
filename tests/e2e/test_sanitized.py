"""The server's and the bots' threads, all busy at once. ./run sanitize runs this with instrumented programs."""

import json
import re
import subprocess
import urllib.request

from harness import BIN, PATIENCE, environment, run, wait_until


def test_players_commands_backups_and_metrics_at_once(new_server, tmp_path):
    server = new_server().start(metrics="127.0.0.1:0", spawn="0,2000,0")
    server.ctl("fill", -16, 1999, -16, 16, 1999, 16, "stone")
    metrics = re.search(r"http://127.0.0.1:\d+/metrics", server.log)[0]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    arguments = ["swarm", "--connect", server.address, "--count=3", "--seconds=2", "--view=32", "--profile", tmp_path]
    with subprocess.Popen([BIN / "farvox-bot", *arguments, "--json"], env=environment(), text=True,
                          stdout=subprocess.PIPE) as swarm:
        wait_until(lambda: json.loads(server.ctl("stats"))["players"] > 0 or swarm.poll() is not None, "a player")
        server.ctl("fill", -8, 2010, -8, 8, 2012, 8, "sand")
        server.ctl("backup", tmp_path / "copy.db")
        server.ctl("undo")
        assert b"farvox_players" in direct.open(metrics, timeout=PATIENCE).read()
        report = json.loads(swarm.communicate(timeout=3 * PATIENCE)[0])

    assert (swarm.returncode, report["joined"], report["dropped"]) == (0, 3, 0)
    assert server.stop() == 0, server.log
    checked = run("farvox-server", "check", "--data", server.folder)
    assert checked.returncode == 0, checked.stdout + checked.stderr
