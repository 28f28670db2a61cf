"""A server on which bots come and go for a long time must not grow."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

from harness import BIN, environment, long_only, run, wait_until

MINUTES = float(os.environ.get("FARVOX_SOAK_MINUTES", 30))
VISIT_SECONDS = 12
PLACES = 24  # for each bot. A world with more builds in it rightly needs more memory, so they come round again.
REST_SECONDS = 45


def held_by(server):
    """Resident megabytes, open files and threads."""
    process = Path(f"/proc/{server.process.pid}")
    megabytes = json.loads(server.ctl("stats"))["rss_bytes"] / 1e6
    return megabytes, len(list((process / "fd").iterdir())), len(list((process / "task").iterdir()))


def test_a_swarm_that_has_gone_leaves_no_file_or_thread_behind(new_server, tmp_path):
    server = new_server().start(terrain="flat")

    def held_after_a_visit():
        done = run("farvox-bot", "swarm", "--connect", server.address, "--profile", tmp_path, "--count", 4,
                   "--view", 16, "--seconds", 0.3, "--json")
        assert json.loads(done.stdout)["joined"] == 4
        wait_until(lambda: json.loads(server.ctl("stats"))["players"] == 0, "the bots to leave")
        return held_by(server)[1:]

    files, threads = held_after_a_visit()
    held_after_a_visit()
    files_later, threads_later = held_after_a_visit()
    assert files_later < files + 8 and threads_later <= threads  # a few readers of the databases stay open


@long_only
def test_memory_and_file_handles_level_off(new_server, tmp_path):
    import farvox

    profile = tmp_path / "profile"
    server = new_server().start(admins=farvox.public_key(profile), metrics="127.0.0.1:0", backup_every="5m")
    samples, visits, edits = [], 0, 0
    end = time.monotonic() + 60 * MINUTES
    while time.monotonic() < end:
        # Each swarm lands on other ground than the last, and every third one vanishes without a goodbye.
        command = [BIN / "farvox-bot", "swarm", "--connect", server.address, "--profile", profile, "--count", 20,
                   "--seconds", VISIT_SECONDS, "--spread", 2000 + 600 * (len(samples) % PLACES), "--json"]
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=environment()) as swarm:
            if len(samples) % 3 == 2:
                time.sleep(VISIT_SECONDS)
                swarm.kill()
            else:
                report = json.loads(swarm.stdout.read())
                assert (report["joined"], report["dropped"]) == (20, 0)
                edits += report["edits"]
        visits += 20
        samples.append(held_by(server))

    sixth = len(samples) // 6
    sixths = [[statistics.median(column) for column in zip(*samples[n * sixth:(n + 1) * sixth])] for n in range(6)]
    print(f"{visits} visits, at least {edits} edits; MB, files and threads in each sixth: {sixths}")
    (megabytes_before, files_before, threads_before), (megabytes, files, threads) = sixths[3], sixths[5]
    assert edits > 0 and megabytes <= 1.03 * megabytes_before
    assert files <= files_before + 2 and threads <= threads_before

    wait_until(lambda: json.loads(server.ctl("stats"))["players"] == 0, "the last bots to time out")
    time.sleep(REST_SECONDS)
    print(f"after a rest: {held_by(server)}")
    assert held_by(server)[0] < 0.85 * megabytes
