"""Installed copies, which must work with no checkout: from cmake --install, from Debian packages and from pip."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from desktop import game_environment, open_picture
from harness import BUILD, PATIENCE, ROOT, environment, long_only, run

BUILD_PATIENCE = 7200
FRESH = ROOT / "tests/fresh"
PROGRAMS = ["farvox", "farvox-server", "farvox-bot"]


def output_of(*command, timeout=5 * PATIENCE, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, timeout=timeout,
                          **options).stdout


def check_trial(printed, folder):
    """What tests/fresh/try_installed printed and drew."""
    assert printed.split() == ["brick", "glass"]
    assert len(set(open_picture(folder / "world.png").getdata())) > 200


def try_the_first_lines_for_agents(python, folder, env=None):
    script = re.search("```python\n(.*?)```", (ROOT / "docs/bots/agents.md").read_text(), re.DOTALL)[1]
    output_of(python, "-c", script, cwd=folder, env=env)
    assert len(set(open_picture(folder / "view.png").getdata())) > 5000


def try_prefix(prefix, folder, **variables):
    folder.mkdir()
    env = game_environment(extra={"PATH": f"{prefix}/bin:{os.defpath}", "PYTHONPATH": ""} | variables)
    check_trial(output_of(FRESH / "try_installed", cwd=folder, env=env), folder)


def new_python(folder, *requirement, **options):
    """Gives the Python of a new virtual environment, in which pip has installed `requirement` with no index."""
    output_of(sys.executable, "-m", "venv", folder)
    output_of(folder / "bin/pip", "install", "--no-index", "--no-cache-dir", *requirement, **options)
    return folder / "bin/python"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """This build, installed and then moved."""
    folder = tmp_path_factory.mktemp("installed")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "Spiele für alle")


def test_an_installed_tree_works_wherever_it_is_moved(prefix, tmp_path):
    outside = {file.resolve() for file in prefix.rglob("*") if not file.resolve().is_relative_to(prefix)}
    assert all(file.is_relative_to("/usr/share/javascript/leaflet") for file in outside), outside
    (packages,) = prefix.glob("lib/python3.*/site-packages")
    try_prefix(prefix, tmp_path / "trial", PYTHONPATH=str(packages))


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_manual_page_has_every_word_of_the_help(prefix, program):
    page = re.sub(r"\\f[BR]", "", (prefix / f"share/man/man6/{program}.6").read_text()).replace("\\-", "-")
    helps = [run(program, "--help").stdout]
    for subcommand in re.findall(r"(?m)^  ([a-z]+)  ", helps[0].partition("Subcommands:")[2].partition("\n\n")[0]):
        helps.append(run(program, subcommand, "--help").stdout)
    assert {word.rstrip(":") for word in " ".join(helps).split()} - {word.rstrip(":") for word in page.split()} == {
        "Usage"}


def test_a_wheel_holds_a_working_package(server, tmp_path):
    output_of(sys.executable, "-B", ROOT / "packaging/python/farvox_build.py", BUILD, tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "unpacked", "zip")
    script = f"""import farvox, importlib.metadata
print(importlib.metadata.version("farvox") == farvox.__version__, farvox.connect("{server.address}", view=32).mode)
assert "mcp" in importlib.metadata.metadata("farvox").get_all("Provides-Extra")
import farvox.mcp.toolbox
print(farvox.Simulation(terrain="flat", mods=["shop"]).join().surface(0, 0))"""
    env = environment({"PYTHONPATH": str(tmp_path / "unpacked"), "XDG_DATA_HOME": str(tmp_path)})
    assert output_of(sys.executable, "-c", script, env=env) == "True creative\n(0, 0, 0)\n"
    try_the_first_lines_for_agents(sys.executable, tmp_path, env)


def test_the_desktop_entry_is_valid(prefix):
    assert output_of("desktop-file-validate", prefix / "share/applications/farvox.desktop") == ""


def test_the_desktop_entry_leaves_the_choice_of_gpu_alone(prefix):
    """On a desktop PC the default GPU is the fast one."""
    assert "PrefersNonDefaultGPU" not in (prefix / "share/applications/farvox.desktop").read_text()


def test_pip_builds_outside_the_checkout_which_may_be_read_only(tmp_path):
    tell_and_stop = f'file(WRITE "{tmp_path}/folder" ${{CMAKE_BINARY_DIR}})\nmessage(FATAL_ERROR)\n'
    (tmp_path / "stop.cmake").write_text(tell_and_stop)
    subprocess.run([sys.executable, "-B", "-c", "import farvox_build; farvox_build.build_wheel('.')"], cwd=tmp_path,
                   env=environment({"PYTHONPATH": str(ROOT / "packaging/python"),
                                    "CMAKE_ARGS": f"-DCMAKE_PROJECT_INCLUDE_BEFORE={tmp_path}/stop.cmake"}),
                   capture_output=True, timeout=PATIENCE, check=False)
    assert not Path((tmp_path / "folder").read_text()).is_relative_to(ROOT)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    """A folder with what was made from a clone of the last commit, which is gone: packages, prefix and from-git."""
    folder = tmp_path_factory.mktemp("shipped")
    clone = folder / "clone"
    output_of("git", "clone", "--quiet", ROOT, clone)
    output_of(clone / "run", "package", timeout=BUILD_PATIENCE)
    (clone / "build/packages").rename(folder / "packages")
    output_of("cmake", "--install", clone / "build", "--prefix", folder / "prefix")
    new_python(folder / "from-git", f"git+{clone.as_uri()}", timeout=BUILD_PATIENCE)
    shutil.rmtree(clone)
    return folder


@long_only
def test_the_shipped_prefix_works_with_the_package_that_pip_built_from_git(shipped, tmp_path):
    try_prefix(shipped / "prefix", tmp_path / "trial", PYTHON=str(shipped / "from-git/bin/python"))


@long_only
def test_pip_installs_the_shipped_wheel(shipped, tmp_path):
    python = new_python(tmp_path / "venv", *shipped.glob("packages/*.whl"))
    try_the_first_lines_for_agents(python, tmp_path)
    try_prefix(shipped / "prefix", tmp_path / "trial", PYTHON=str(python))


@long_only
@pytest.mark.skipif(not shutil.which("lintian"), reason="lintian is not installed")
def test_lintian_finds_no_fault(shipped):
    output_of("lintian", "--fail-on", "error,warning", *shipped.glob("packages/*.deb"))


@long_only
@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("mmdebstrap"), reason="needs root, and mmdebstrap")
def test_the_debian_packages_bring_all_that_they_need_and_leave_nothing(shipped, tmp_path):
    release = re.search(r"VERSION_CODENAME=(\w+)", Path("/etc/os-release").read_text())[1]
    system = tmp_path / "system"
    home = system / "home/player"

    def inside(command):
        return output_of(FRESH / "enter", release, system, command, timeout=BUILD_PATIENCE)

    apt = "sudo DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes --no-install-recommends"
    inside(f"{apt} update")
    shutil.copytree(shipped / "packages", home / "packages")
    shutil.copy(FRESH / "try_installed", home)
    inside(f"{apt} install ./packages/*.deb g++ cmake ninja-build")
    check_trial(inside("./try_installed"), home)

    inside(f"sudo python3 -c 'import farvox' && {apt} purge farvox farvox-server farvox-bot python3-farvox")
    assert list(system.glob("usr/**/*farvox*")) == []
