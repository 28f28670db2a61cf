"""The Windows packages under Wine, which ./run test --long builds first."""

import re
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from desktop import FLOOR, HEIGHT, LEFT, RIGHT, WIDTH, game_environment, is_alive
from harness import BIN, BUILD, PATIENCE, ROOT, long_only, run, wait_until
from ports import rows_of, run_ctest, terrain_by

pytestmark = long_only

WINE = ROOT / "cmake/cross/wine"
WINDOWS_BUILD = ROOT / "build-windows"
USERS = WINDOWS_BUILD / "wine/drive_c/users"
SYSTEM_LIBRARIES = {"advapi32", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi",
                    "shell32", "user32", "version", "winmm", "ws2_32"}


def package(ending):
    return max((ROOT / "build/packages").glob(f"farvox-*-windows{ending}"))


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Spiele für 世界"
    zipfile.ZipFile(package(".zip")).extractall(folder)
    return folder / "Farvox"


@pytest.fixture
def windows_server(new_server, unpacked):
    """Not started yet. Wine turns SIGINT into Ctrl-C."""
    server = new_server("Nguyễn's 世界 🌲")
    server.command = [WINE, unpacked / "farvox-server.exe"]
    yield server
    assert not server.running or server.stop(signal.SIGINT) == 0


@pytest.fixture
def windows_desktop(desktop, unpacked):
    """Wine's helper processes keep the display that they started with."""
    end_wine()
    desktop.command = [WINE, unpacked / "farvox.exe"]
    yield desktop
    end_wine()


def end_wine():
    for flag in ("--kill", "--wait"):
        run("/usr/lib/wine/wineserver", flag, env={"WINEPREFIX": str(WINDOWS_BUILD / "wine")})


def processes_named(name):
    """In this build's Wine prefix."""
    found = subprocess.run(["pgrep", "-x", name[:15]], capture_output=True, text=True, check=False).stdout.split()
    return [int(pid) for pid in found if is_alive(pid) and bytes(WINDOWS_BUILD) in variables_of(pid)]


def variables_of(pid):
    try:
        return Path(f"/proc/{pid}/environ").read_bytes()
    except OSError:
        return b""


def test_the_unit_tests_pass(windows_desktop):
    stand_in = WINDOWS_BUILD / "wine/drive_c/windows/Fonts/msyh.ttc"  # for one that Windows has and Wine lacks
    stand_in.unlink(missing_ok=True)
    stand_in.symlink_to("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")

    # Wine's helpers keep the output of the program that starts them open, and ctest would wait for its end.
    variables = game_environment(windows_desktop.display)
    subprocess.run([WINE, "start", "notepad"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=variables,
                   timeout=PATIENCE, check=True)
    wait_until(lambda: processes_named("explorer.exe"), "Wine's desktop")
    run_ctest(WINDOWS_BUILD, "--parallel", "2", env=variables)


def test_the_zip_needs_nothing_but_windows_and_has_the_licences(unpacked):
    for program, subsystem in [("farvox.exe", "GUI"), ("farvox-server.exe", "CUI")]:
        headers = run(shutil.which("x86_64-w64-mingw32-objdump"), "-p", unpacked / program).stdout
        assert {name.lower() for name in re.findall(r"DLL Name: (\w+)", headers)} <= SYSTEM_LIBRARIES
        assert f"(Windows {subsystem})" in headers
    licences = {file.stem for file in (unpacked / "share/farvox/licences").iterdir()}
    assert {"farvox", "enet", "fonts-inter", "libsdl2", "libsodium", "lua5.4", "onetbb"} <= licences


def test_terrain_and_the_base_game_are_the_same_as_on_linux(unpacked, tmp_path):
    assert terrain_by([WINE, unpacked / "farvox-server.exe"], tmp_path / "windows") == terrain_by(
        [BIN / "farvox-server"], tmp_path / "linux")
    catalogue = "share/farvox/installed/catalogue"
    assert (unpacked / catalogue).read_bytes() == (BUILD / catalogue).read_bytes()


def test_a_killed_server_loses_nothing_saved_and_its_world_opens_on_linux(windows_server, join):
    windows_server.start(spawn="0,2000,0").ctl("fill", -4, 1999, -4, 4, 1999, 4, "stone")
    assert "in use" in run(*windows_server.command, "--data", windows_server.folder, "--port", 0).stderr
    for file in ("server.key", "world.db", "control.sock"):
        assert (windows_server.folder / file).stat().st_mode & 0o007 == 0  # Wine gives the group what the user has
    mason = join(windows_server)
    mason.place((2, FLOOR, 0), "brick")
    mason.wait_saved()
    windows_server.stop(signal.SIGKILL)
    assert "no server is running" in windows_server.try_ctl("players").stderr

    assert windows_server.start().ctl("getblock", 2, FLOOR, 0) == "brick"
    assert windows_server.stop(signal.SIGINT) == 0
    chunks = rows_of(windows_server.folder / "world.db", "chunks")
    windows_server.command = [BIN / "farvox-server"]
    assert windows_server.start().ctl("getblock", 2, FLOOR, 0) == "brick"
    windows_server.ctl("setblock", 2, FLOOR, 0, "air")
    windows_server.ctl("setblock", 2, FLOOR, 0, "brick")
    assert windows_server.stop() == 0
    assert rows_of(windows_server.folder / "world.db", "chunks") == chunks


def test_the_console_backs_up_restarts_and_stops_and_the_backup_restores(windows_server, tmp_path):
    def type_line(text):
        windows_server.process.stdin.write(text.encode() + b"\r\n")
        windows_server.process.stdin.flush()

    backup = tmp_path / "копия.db"
    windows_server.start().ctl("setblock", 0, FLOOR, 0, "brick")
    windows_server.ctl("backup", f"Z:{backup}".replace("/", "\\"))
    type_line("restart now")
    wait_until(lambda: windows_server.log.count("listening on") == 2, "the restart")
    type_line(f"setblock 0 {FLOOR} 0 glass")
    type_line("stop")
    assert windows_server.wait() == 0

    done = run(*windows_server.command, "restore", "--data", windows_server.folder, backup)
    assert done.returncode == 0, done.stderr
    assert windows_server.start().ctl("getblock", 0, FLOOR, 0) == "brick"


def test_from_the_title_to_a_placed_block_whose_server_saves_when_the_game_is_killed(windows_desktop, new_server,
                                                                                     unpacked):
    world = new_server("profile/worlds/world")
    world.command = [WINE, unpacked / "farvox-server.exe"]
    world.folder.mkdir(parents=True)
    (world.folder / "server.toml").write_text('terrain = "flat"\r\nspawn = "0,0,0"\r\n')
    game = windows_desktop.start_game("--look", "0,-30")

    def click_play():
        game.xdotool("mousemove", WIDTH // 2, HEIGHT // 2, "sleep", 0.5, "click", LEFT, "sleep", 1)
        return (windows_desktop.profile / "logs/world.log").exists()

    wait_until(click_play, "the world to open")  # with no window manager, only a click gives Wine the keyboard
    game.wait_until_playing()

    def place_brick():
        game.press("2")
        game.xdotool("click", RIGHT)
        game.catch_up()
        return world.ctl("getblock", 0, 0, -3) == "brick"

    wait_until(place_brick, "the brick")
    assert processes_named("farvox-server.exe")
    game.stop(signal.SIGKILL)
    wait_until(lambda: not processes_named("farvox-server.exe"), "the child server to end")
    assert "everything is saved" in (windows_desktop.profile / "logs/world.log").read_text()
    world.command = [BIN / "farvox-server"]
    assert world.start().ctl("getblock", 0, 0, -3) == "brick"


def place_a_brick_on(server, desktop):
    game = desktop.start_game("--connect", server.address, "--look", "0,-30").wait_until_playing()
    game.press("2")
    game.xdotool("click", RIGHT)
    wait_until(lambda: server.ctl("getblock", 0, FLOOR, -3) == "brick", "the brick")


def test_a_windows_game_plays_on_a_linux_server(stage, windows_desktop):
    place_a_brick_on(stage, windows_desktop)


def test_a_linux_game_plays_on_a_windows_server(windows_server, desktop):
    windows_server.start(spawn="0,2000,0", bind="::1").ctl("fill", -4, 1999, -4, 4, 1999, 4, "stone")
    assert run("farvox-server", "status", windows_server.address).returncode == 0
    place_a_brick_on(windows_server, desktop)


def test_a_fatal_error_shows_in_a_box_when_there_is_no_terminal(windows_desktop, unpacked):
    windows_desktop.profile.mkdir()
    (windows_desktop.profile / "player.key").write_text("damaged")
    variables = game_environment(windows_desktop.display)
    subprocess.run([WINE, "start", "/unix", unpacked / "farvox.exe", "--profile", windows_desktop.profile],
                   env=variables, timeout=PATIENCE, check=True)

    def box():
        found = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "Farvox cannot go on"], env=variables,
                               capture_output=True, check=False)
        return found.stdout

    wait_until(box, "the box")


def test_the_installer_registers_links_and_its_uninstaller_leaves_the_worlds():
    def registered():
        return run(WINE, "reg", "query", r"HKCU\Software\Classes\farvox\shell\open\command").stdout

    assert run(WINE, package("-setup.exe"), "/S").returncode == 0
    [program] = USERS.glob("*/AppData/Local/Programs/Farvox/farvox-server.exe")
    assert run(WINE, program, "--version").returncode == 0
    assert 'farvox.exe" -- "%1"' in registered()
    world = program.parents[2] / "farvox/worlds/mine"
    world.mkdir(parents=True, exist_ok=True)

    run(WINE, program.with_name("uninstall.exe"), "/S")
    wait_until(lambda: not program.parent.exists() and "farvox.exe" not in registered(), "the uninstaller")
    assert world.exists()
