"""docker/Dockerfile, built and run with buildah on a base bootstrapped from this machine's Debian mirror."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import BIN, BUILD, PATIENCE, ROOT, long_only, wait_until

BUILD_PATIENCE = 3600
DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()

needs_buildah = pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("buildah") or not shutil.which("mmdebstrap"),
                                   reason="needs root, and Debian's packages buildah and mmdebstrap")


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


def test_a_server_runs_on_only_the_files_that_the_image_copies(new_server, tmp_path):
    for source, place in re.findall(r"COPY --from=build /farvox/(\S+) /(\S+)", DOCKERFILE):
        built = source.removeprefix("build-server/")
        target = tmp_path / place / (Path(source).name if place.endswith("/") else "")
        target.parent.mkdir(parents=True, exist_ok=True)
        if built.startswith("bin/"):
            shutil.copy(BUILD / built, target)  # It finds its data beside its real place.
        else:
            target.symlink_to((ROOT if built == source else BUILD) / built)
    source, link = re.search(r"ln --symbolic (\S+) /(\S+)", DOCKERFILE).groups()
    (tmp_path / link).symlink_to(source)

    server = new_server()
    server.command = [tmp_path / "usr/local/bin/farvox-server"]
    server.start(terrain="flat", web="127.0.0.1:0")
    assert server.ctl("getblock", 0, -1, 0) == "grass" and server.stop() == 0


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian")
def test_the_image_installs_each_library_that_the_server_needs():
    listed = re.search(r"--no-install-recommends \\\n(.*?)&&", DOCKERFILE, re.DOTALL)[1].replace("\\", "").split()
    files = output_of("dpkg-query", "--listfiles", *listed, "libc6", "libgcc-s1", "libstdc++6").split()
    needed = re.findall(r"NEEDED +(\S+)", output_of("objdump", "--private-headers", BIN / "farvox-server"))
    assert len(needed) > 10 and set(needed) - {Path(file).name for file in files} == set()


@long_only
@needs_buildah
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
