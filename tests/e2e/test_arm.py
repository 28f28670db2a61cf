"""The build for 64-bit Arm under qemu, which ./run test --long makes first."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from desktop import FLOOR
from harness import BIN, PATIENCE, ROOT, environment, long_only
from ports import TEST_PATIENCE, terrain_by
from test_simulation import DICE_MOD, NIGHT_WALK, night_walk, write_mod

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


def test_a_simulation_with_creatures_and_a_mod_has_the_same_digest_as_on_x86(tmp_path):
    mod = write_mod(tmp_path / "dice", DICE_MOD)
    on_arm = subprocess.check_output([LIBRARIES / "python", "-B", "-c", NIGHT_WALK, mod], timeout=TEST_PATIENCE,
                                     env=environment({"PYTHONPATH": str(ARM_BUILD / "python")}), text=True)
    assert on_arm.split() == night_walk(mod)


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


def test_the_server_runs_on_nothing_but_the_images_packages(new_server, tmp_path):
    listed = re.search(r"--no-install-recommends \\\n(.*?)&&", (ROOT / "docker/Dockerfile").read_text(), re.DOTALL)[1]
    subprocess.run([ROOT / "cmake/cross/arm64-unpack", tmp_path / "image", *listed.replace("\\", "").split()],
                   timeout=TEST_PATIENCE, check=True)
    server = new_server()
    server.command = [QEMU[0], "-L", tmp_path / "image", SERVER[-1]]
    assert server.start(terrain="flat").ctl("getblock", 0, 0, 0) == "air"
    assert str(LIBRARIES) not in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_debian_has_every_package_that_builds_the_image_for_arm():
    known = subprocess.check_output(["apt-cache", "pkgnames", "-o", f"Dir::State::Lists={ARM_BUILD}/apt/lists",
                                     "-o", f"Dir::Etc::SourceList={ARM_BUILD}/apt/sources.list",
                                     "-o", "Dir::Etc::SourceParts=/dev/null", "-o", f"Dir::Cache={ARM_BUILD}/apt/cache",
                                     "-o", f"Dir::State::Status={ARM_BUILD}/apt/status",
                                     "-o", "APT::Architecture=arm64", "-o", "APT::Architectures=arm64"], text=True)
    packages = set(re.findall(r"(?m)^[^#\s]+$", (ROOT / "cmake/packages/server.txt").read_text()))
    assert len(packages) > 10 and packages <= set(known.split())


def test_the_vector_code_is_neon_that_needs_no_extension():
    code = subprocess.check_output(["aarch64-linux-gnu-objdump", "--disassemble", "--demangle", "--no-show-raw-insn",
                                    SERVER[-1]], text=True)
    assert set(re.findall(r"farvox::[\w:]*?\b(N_[A-Z0-9_]+)::", code)) == {"N_NEON"}
    assert not re.search(r"\t(aes\w+|sha\d\w+|pmull2?)\t", code)
