"""A command reports success only once its change is on disk."""

import json
import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager

import farvox
import pytest

from harness import BIN, PATIENCE, environment, wait_until


def audit(server):
    return [json.loads(line) for line in (server.folder / "audit.log").read_text().splitlines()]


def torches(bot):
    return bot.inventory.get("torch")


def crash(server):
    server.stop(signal.SIGKILL)
    return server.start()


@contextmanager
def failing_disk(server):
    """The limit lets the logs grow, and world.db's write-ahead log is already past it."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("line, question, answer", [
    ("setblock 1 2000 1 brick", "getblock 1 2000 1", "brick"),
    ("fill 0 2001 0 40 2040 40 glass", "getblock 40 2040 40", "glass"),
    ("undo", "getblock 2 2000 2", "air"),
    ("sign 2 2000 2 kept", "sign 2 2000 2", "kept"),
    ("time 03:00", "time", "03:00"),
    ("ban 192.0.2.1 forever", "bans", "192.0.2.1 is banned for good"),
    ("protect town 0 0 0 1 1 1", "regions", "town: 0 0 0 to 1 1 1"),
])
def test_what_ctl_was_told_outlives_kill_9(stage, line, question, answer):
    stage.ctl("setblock 2 2000 2 sign")
    stage.restart(day_length=0).ctl(line)
    assert crash(stage).ctl(question) == answer


def test_what_the_console_and_chat_were_told_outlives_kill_9(stage, join, tmp_path):
    stage.restart(mode="survival", admins=farvox.public_key(tmp_path / "mason"))
    stage.process.stdin.write(b"setblock 1 2000 1 brick\n")
    stage.process.stdin.flush()
    wait_until(lambda: "is now brick" in stage.log)
    assert crash(stage).ctl("getblock 1 2000 1") == "brick"

    join(stage).command("give mason torch 5")
    bot = join(crash(stage))
    assert torches(bot) == 5
    bot.command("tp mason 7 2000 7")
    assert join(crash(stage)).block_position == (7, 2000, 7)

    stage.ctl("rebind", "mason", farvox.public_key(tmp_path / "new"))
    assert torches(join(crash(stage), profile=tmp_path / "new")) == 5


def test_while_saving_fails_no_command_claims_success_and_each_says_what_holds(stage, join, tmp_path):
    stage.restart(mode="survival", admins=farvox.public_key(tmp_path / "mason"))
    bot = join(stage)
    join(stage, "bob")
    stage.ctl("setblock 2 2000 2 sign")
    audited = len(audit(stage))

    with failing_disk(stage):
        first = stage.try_ctl("give mason torch 5")
        assert first.returncode == 1 and all(word in first.stderr for word in ("not saved", "world.db", "in effect"))
        for line in ("give mason torch 1", "protect town 0 0 0 1 1 1", "tp mason 5 2000 5", "time 03:00", "allow eve",
                     "sign 2 2000 2 lost", "setblock 1 2000 1 brick", "fill 1 2000 1 1 2000 1 brick", "undo",
                     "rollback bob 1h confirm", f"rebind bob {bot.public_key}"):
            assert "nothing was changed" in stage.try_ctl(line).stderr, line
        with pytest.raises(farvox.Refused, match="not saved.*world.db.*bob is banned"):
            bot.command("ban bob 1h")
        assert "bob" not in stage.ctl("players") and stage.ctl("getblock 1 2000 1") == "air"
        assert [bool(entry["error"]) for entry in audit(stage)[audited:]] == [True] * 13

    wait_until(lambda: not json.loads(stage.ctl("stats"))["save_error"])
    assert torches(join(crash(stage))) == 5
    assert stage.ctl("bans").startswith("bob is banned") and stage.ctl("regions") == "there are no regions"


FULL_DISK = """
    mount -t tmpfs -o size=8m tmpfs "$1" || exit 77
    cd "$1"
    "$2" --data world --bind 127.0.0.1 --port 0 --seed 1 </dev/null >/dev/null 2>&1 &
    trap "kill -9 $!" EXIT
    until "$2" ctl --data world allow first 2>/dev/null; do sleep 0.05; done
    cat /dev/zero >filler 2>/dev/null
    for line in "ban 192.0.2.1 1h" "protect town 0 0 0 1 1 1"; do "$2" ctl --data world $line 2>&1; echo "exit $?"; done
    for n in 1 2 3 4 5 6 7 8 9 10; do "$2" ctl --data world mute "$(printf '%064d' $n)" "$(printf 'x%0400d' 0)"
    done 2>/dev/null
    rm filler
    until [ "$(grep -c '"mute ' world/audit.log)" = 10 ]; do sleep 0.05; done
"""


def test_a_disk_that_is_really_full_is_named_and_audited_once_it_has_room(tmp_path):
    private = ["unshare", "--user", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], check=False).returncode != 0:
        pytest.skip("needs user namespaces")
    done = subprocess.run([*private, "sh", "-c", FULL_DISK, "sh", tmp_path, BIN / "farvox-server"], env=environment(),
                          capture_output=True, text=True, timeout=PATIENCE, check=False)
    if done.returncode == 77:
        pytest.skip("cannot mount a small disk")
    ban, ban_exit, protect, protect_exit = done.stdout.splitlines()[-4:]
    assert (ban_exit, protect_exit) == ("exit 1", "exit 1")
    assert "not saved" in ban and "full" in ban and "nothing was changed" in protect and "full" in protect
