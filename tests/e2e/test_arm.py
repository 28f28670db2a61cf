"""The build for 64-bit Arm under qemu, which ./run test --long makes first."""

import re
import shutil
import subprocess

import pytest

from desktop import FLOOR
from harness import BIN, PATIENCE, ROOT, environment, long_only
from ports import TEST_PATIENCE, terrain_by

pytestmark = long_only

ARM_BUILD = ROOT / "build-arm64"
LIBRARIES = ARM_BUILD / "libraries"
QEMU = [shutil.which("qemu-aarch64"), "-L", LIBRARIES]
SERVER = [*QEMU, ARM_BUILD / "bin/farvox-server"]


@pytest.mark.parametrize("program, tests", [("terrain", "*Golden*"), ("sim", "*"), ("voxel", "*"), ("mesh", "*")])
def test_the_golden_terrain_the_movement_trace_and_the_vector_code_match(program, tests):
    done = subprocess.run([*QEMU, ARM_BUILD / f"tests/test_{program}", f"--gtest_filter={tests}"], capture_output=True,
                          text=True, timeout=TEST_PATIENCE, env=environment({"RC_PARAMS": "seed=1"}), check=False)
    assert done.returncode == 0 and re.search(r"PASSED  \] [1-9]", done.stdout), done.stdout[-20000:]


def test_terrain_is_the_same_as_on_x86(tmp_path):
    assert terrain_by(SERVER, tmp_path / "arm") == terrain_by([BIN / "farvox-server"], tmp_path / "x86")


def test_an_x86_bot_plays_on_an_arm_server(new_server, join):
    server = new_server()
    server.command = SERVER
    server.start(terrain="flat", spawn="0,0,0")
    mason = join(server)
    mason.walk_to((8, 0, 0))
    mason.place((10, 0, 0), "brick")
    mason.wait_saved()
    assert server.restart().ctl("getblock", 10, 0, 0) == "brick"


def test_an_arm_bot_plays_on_an_x86_server(stage, tmp_path):
    script = f"""import farvox
with farvox.connect("{stage.address}", "arm", profile="{tmp_path}", view=32, timeout={PATIENCE}) as bot:
    bot.place((2, {FLOOR}, 0), "brick")"""
    subprocess.run([LIBRARIES / "python", "-B", "-c", script], timeout=2 * PATIENCE, check=True,
                   env=environment({"PYTHONPATH": str(ARM_BUILD / "python")}))
    assert stage.ctl("getblock", 2, FLOOR, 0) == "brick"


def test_debian_has_every_package_of_the_image_for_arm():
    listed = re.search(r"--no-install-recommends \\\n(.*?)&&", (ROOT / "docker/Dockerfile").read_text(), re.DOTALL)[1]
    known = subprocess.check_output(["apt-cache", "pkgnames", "-o", f"Dir::State::Lists={ARM_BUILD}/apt/lists",
                                     "-o", f"Dir::Etc::SourceList={ARM_BUILD}/apt/sources.list",
                                     "-o", "Dir::Etc::SourceParts=/dev/null", "-o", f"Dir::Cache={ARM_BUILD}/apt/cache",
                                     "-o", f"Dir::State::Status={ARM_BUILD}/apt/status",
                                     "-o", "APT::Architecture=arm64", "-o", "APT::Architectures=arm64"], text=True)
    packages = set(listed.split()) - {"\\"}
    assert len(packages) > 10 and packages <= set(known.split())
