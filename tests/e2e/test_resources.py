"""The server keeps to the disk room and the CPUs that it has."""

import itertools
import json
import os
import shutil
import signal
import subprocess

import pytest

from harness import BIN, PATIENCE, environment, run, wait_until

MIB = 2 ** 20


@pytest.fixture
def disk(tmp_path):
    """disk(mib) mounts a tmpfs of that size at tmp_path / "disk"."""
    folder = tmp_path / "disk"
    folder.mkdir()

    def mount(mib):
        if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={mib}m", "tmpfs", folder], check=False).returncode != 0:
            pytest.skip("this user may not mount a tmpfs")
        return folder

    yield mount
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


def leave_free(folder, count):
    with open(folder / "ballast", "ab") as ballast:
        os.posix_fallocate(ballast.fileno(), ballast.tell(), shutil.disk_usage(folder).free - count)


def pregen(world, radius):
    return run("farvox-server", "pregen", "--data", world, "--seed", 1, "--from", f"{-radius},-64,{-radius}",
               "--to", f"{radius},0,{radius}")


def build_and_save(server, bot):
    x, y, z = bot.block_position
    bot.place((x, y + 3, z), "brick")
    bot.wait_saved()
    assert not json.loads(server.ctl("stats"))["save_error"]


def test_looking_around_takes_no_room_on_a_small_disk(disk, new_server, join):
    folder = disk(12)
    server = new_server("disk/world").start()
    leave_free(folder, MIB // 2)
    bot = join(server, view=512)
    bot.wait_for_view()
    build_and_save(server, bot)
    assert shutil.disk_usage(folder).free > MIB // 4
    assert "terrain is not being cached: the disk has too little free room" in server.log


@pytest.mark.parametrize("when", ["running", "stopped"])
def test_the_terrain_file_gives_its_room_back_and_returns_later(disk, new_server, join, when):
    folder = disk(80)
    server = new_server("disk/world")
    assert pregen(server.folder, 400).returncode == 0
    held = (server.folder / "terrain.db").stat().st_size
    assert held > MIB // 2

    if when == "running":
        server.start().process.send_signal(signal.SIGSTOP)  # or it might write between the measuring and the filling
        leave_free(folder, 0)
        server.process.send_signal(signal.SIGCONT)
    else:
        leave_free(folder, 0)
        server.start()
    wait_until(lambda: shutil.disk_usage(folder).free > held // 2, "the room to come back")
    wait_until(lambda: not json.loads(server.ctl("stats"))["save_error"], "saving to work")
    build_and_save(server, join(server))

    (folder / "ballast").unlink()
    unvisited = itertools.count(10_000, 32)
    wait_until(lambda: server.ctl("getblock", next(unvisited), 0, 0) and (server.folder / "terrain.db").exists(),
               "a new cache")


def test_pregen_leaves_the_world_its_room(disk):
    folder = disk(12)
    done = pregen(folder / "world", 2000)
    assert done.returncode == 1 and "little free room" in done.stderr
    assert shutil.disk_usage(folder).free + (folder / "world" / "world.db").stat().st_size > 11 * MIB


def test_a_players_cache_leaves_their_local_worlds_their_room(disk, server, join):
    folder = disk(12)
    cache = folder / "profile/cache"
    cache.mkdir(parents=True)
    (cache / "0123456789abcdef.older").write_bytes(bytes(8 * MIB))
    join(server, profile=folder / "profile")
    assert shutil.disk_usage(folder).free > 11 * MIB


def test_the_workers_follow_the_cpus_that_it_may_use(new_server):
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        server = new_server().start()
    finally:
        os.sched_setaffinity(0, allowed)
    assert "workers: 1\n" in server.log
    assert "workers: 3\n" in server.restart(workers=3).log


def test_a_containers_quota_limits_the_workers(tmp_path):
    """The control groups are stand-ins, in a mount namespace of its own."""
    if subprocess.run(["unshare", "--mount", "true"], check=False).returncode != 0:
        pytest.skip("this user may not make a mount namespace")
    script = """for groups in $(findmnt --noheadings --list --output TARGET --types cgroup,cgroup2); do
            mount -t tmpfs tmpfs $groups
            echo 150000 100000 > $groups/cpu.max
            echo 150000 > $groups/cpu.cfs_quota_us
            echo 100000 > $groups/cpu.cfs_period_us
        done
        echo stop | "$@"
    """
    done = subprocess.run(["unshare", "--mount", "sh", "-ec", script, "sh", BIN / "farvox-server", "--data", tmp_path,
                           "--bind=127.0.0.1", "--port=0"], capture_output=True, text=True, timeout=PATIENCE,
                          check=True,
                          env=environment())
    assert "workers: 1\n" in done.stderr
