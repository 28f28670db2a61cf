"""docker/Dockerfile, built and run with buildah on a base bootstrapped from this machine's Debian mirror."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import PATIENCE, ROOT, long_only, wait_until

BUILD_PATIENCE = 3600

pytestmark = [long_only, pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("buildah") or not shutil.which("mmdebstrap"),
    reason="needs root, and Debian's packages buildah and mmdebstrap")]


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True,
                          timeout=BUILD_PATIENCE).stdout.strip()


def apt_sources():
    return next(filter(Path.exists, [Path("/etc/apt/sources.list.d/debian.sources"), Path("/etc/apt/sources.list")]))


@pytest.fixture
def container(tmp_path):
    """container(FLAG...) gives the command line that runs a program in a container of the image."""
    buildah = ["buildah", "--root", tmp_path / "storage", "--runroot", tmp_path / "run", "--storage-driver", "vfs"]
    output_of("mmdebstrap", "--variant=minbase", "bookworm", tmp_path / "base.tar", apt_sources())
    base = output_of(*buildah, "from", "scratch")
    output_of(*buildah, "add", base, tmp_path / "base.tar", "/")
    output_of(*buildah, "commit", "--rm", base, "localhost/base")

    # Sharing the compiler's cache turns minutes into seconds.
    cache = output_of("ccache", "--get-config", "cache_dir")
    output_of(*buildah, "bud", "--isolation", "chroot", "--pull-never", "--format", "docker", "--volume",
              f"{cache}:/root/.ccache", "--build-arg", "BASE_IMAGE=localhost/base", "--tag", "localhost/farvox",
              "--file", ROOT / "docker/Dockerfile", ROOT)
    name = output_of(*buildah, "from", "--pull-never", "localhost/farvox")
    yield lambda *flags: [*buildah, "run", "--isolation", "chroot", *flags, name, "--"]
    output_of(*buildah, "rm", "--all")
    output_of(*buildah, "rmi", "--all")


def test_a_bot_builds_in_the_image_and_the_world_stays_in_its_volume(container, join, tmp_path):
    assert output_of(*container(), "id", "-u") == "10001"
    stranger = container("--user", "4242")
    assert not re.search(r"libSDL|libGL|libX11|libgcc-\d+-dev", output_of(*stranger, "ls", "-R", "/usr/lib"))

    log = tmp_path / "server.log"
    start = "echo pid $$; exec farvox-server --bind 127.0.0.1 --port 0 --seed 1"
    with open(log, "wb") as file:
        process = subprocess.Popen([*stranger, "sh", "-c", start], stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    pid = int(wait_until(lambda: re.search(r"pid (\d+)\s", log.read_text()))[1])
    try:
        address = wait_until(lambda: re.search(r"listening on (\S+)\s", log.read_text()), "the server to listen")[1]
        bot = join(SimpleNamespace(address=address))
        x, y, z = bot.block_position
        bot.place((x, y + 3, z), "brick")
        bot.wait_saved()
        assert output_of(*stranger, "farvox-server", "ctl", "getblock", x, y + 3, z) == "brick"
        assert "1 of 100 players" in output_of(*stranger, "farvox-server", "status", address)
    finally:
        # Under chroot isolation the container shares our process ids. A signal to buildah would kill it outright.
        os.kill(pid, signal.SIGTERM)
        exit_code = process.wait(PATIENCE)
    assert exit_code == 0, log.read_text()
    assert "world.db" in output_of(*stranger, "ls", "/data").split()
