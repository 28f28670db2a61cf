"""The game's command line: its failures, --screenshot and --timedemo."""

import json
import socket

import pytest

from desktop import HEIGHT, SMALL, WIDTH, open_picture, run_game
from harness import wait_until

TIMEDEMO_KEYS = {"first_terrain_s", "horizon_s", "full_view_s", "net_bytes", "fps", "cpu_ms_per_frame", "frame_ms_p99",
                 "quads_drawn", "gpu_bytes", "rss_bytes"}


@pytest.fixture
def silent_address():
    """A port that is ours and never answers."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        yield "{}:{}".format(*silent.getsockname())


def test_help_and_version_need_no_display(tmp_path):
    assert "Examples:" in run_game(tmp_path, "--help").stdout
    done = run_game(tmp_path, "--version")
    assert (done.returncode, done.stdout.split()[0]) == (0, "farvox")


@pytest.mark.parametrize("flags", [
    "--size 640", "--size 0x0", "--look 0,91", "--look nan,0", "--view 32769", "--view 1e3", "--preset epic",
    "--timedemo 0", "--world ../outside", "--name a/b", "--connect {}x", "--world a --connect {}",
    "--fast", "--frames 3", "--pan 1,2 --screenshot a.png --frames 3"])
def test_wrong_usage_names_the_flag_and_exits_2(tmp_path, silent_address, flags):
    done = run_game(tmp_path / "profile", *flags.format(silent_address).split())
    assert (done.returncode, done.stdout) == (2, "")
    assert flags.split()[0] in done.stderr
    assert not (tmp_path / "profile").exists()


def test_with_no_display_it_says_so_instead_of_running_unseen(tmp_path):
    done = run_game(tmp_path)
    assert done.returncode == 1
    assert "no display" in done.stderr


def test_with_too_old_an_opengl_it_says_so(tmp_path):
    done = run_game(tmp_path, "--screenshot", tmp_path / "a.png", env={"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert done.returncode == 1
    assert "OpenGL 3.3" in done.stderr


def test_a_bad_settings_file_is_named_and_kept(tmp_path):
    (tmp_path / "settings.toml").write_text("fov = 70\nveiw = 64\n")
    done = run_game(tmp_path, "--timedemo", 1)
    assert done.returncode == 1
    assert "settings.toml:2" in done.stderr
    assert (tmp_path / "settings.toml").read_text() == "fov = 70\nveiw = 64\n"


def test_a_refusal_is_given_as_the_reason(server, join, tmp_path):
    join(server, "mason")
    done = run_game(tmp_path / "other", *SMALL, "--connect", server.address, "--name", "mason", "--timedemo", 1)
    assert (done.returncode, done.stdout) == (1, "")
    assert "mason" in done.stderr


def test_a_local_world_that_is_in_use_gives_its_servers_reason(new_server, tmp_path):
    busy = new_server("worlds/busy").start()
    done = run_game(tmp_path, *SMALL, "--world", "busy", "--timedemo", 1)
    assert done.returncode == 1
    assert str(busy.folder) in done.stderr


def test_a_local_worlds_server_gets_the_variables_but_not_another_servers_password(tmp_path):
    done = run_game(tmp_path, *SMALL, "--timedemo", 0.1, env={"FARVOX_MODE": "easy"})
    assert done.returncode == 1 and "FARVOX_MODE" in done.stderr
    done = run_game(tmp_path, *SMALL, "--timedemo", 0.1, env={"FARVOX_PASSWORD": "too long for a server" * 9})
    assert done.returncode == 0, done.stderr


def test_a_screenshot_of_a_new_local_world_needs_no_display(tmp_path):
    shot = tmp_path / "new folder" / "shot.png"
    done = run_game(tmp_path, *SMALL, "--world", "Ödland 2", "--seed", 1, "--look", "0,-60", "--screenshot", shot)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    picture = open_picture(shot)
    assert picture.size == (WIDTH, HEIGHT)
    assert len(set(picture.getdata())) > 200
    assert (tmp_path / "worlds" / "Ödland 2" / "world.db").exists()


def test_timedemo_prints_one_line_of_figures(server, tmp_path):
    done = run_game(tmp_path, *SMALL, "--connect", server.address, "--look", "0,-30", "--timedemo", 0.3)
    assert done.returncode == 0, done.stderr
    [line] = done.stdout.splitlines()
    figures = json.loads(line)
    assert all(figures[key] > 0 for key in TIMEDEMO_KEYS)
    assert figures["first_terrain_s"] <= figures["horizon_s"] <= figures["full_view_s"]
    assert figures["pass_gpu_ms"]["Terrain"] > 0
    assert figures["hidden_quads"] < figures["frustum_quads"]


def test_far_cells_keep_their_size_on_the_screen_unless_the_server_forbids_it(new_server, tmp_path):
    def far_cell_px(server, fov):
        (tmp_path / "settings.toml").write_text(f"preset = 'low'\nfov = {fov}\n")
        done = run_game(tmp_path, "--connect", server.address, "--size", "96x960", "--view", 1024, "--timedemo", 0.01)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["far_cell_px"]

    server = new_server().start(terrain="flat")
    assert 6 < far_cell_px(server, 70) <= 12.1
    assert 6 < far_cell_px(server, 40) <= 12.1
    assert far_cell_px(server.restart(max_far_detail=128), 40) > 12.1


def test_a_run_of_frames_follows_the_pan(server, tmp_path):
    done = run_game(tmp_path, *SMALL, "--connect", server.address, "--look", "0,-30", "--screenshot",
                    tmp_path / "turn.png", "--frames", 2, "--pan", "0,0,0,15")
    assert done.returncode == 0, done.stderr
    first, second, third = (open_picture(tmp_path / f"turn{end}.png") for end in ("", "-0001", "-0002"))
    for one, other in ((first, second), (second, third)):
        assert sum(a != b for a, b in zip(one.getdata(), other.getdata())) > one.width * one.height / 2


def test_a_tower_is_in_the_picture_from_2000_blocks(new_server, tmp_path):
    """The tower floats in the sky, so that no hill can hide it, and lies across the borders of the coarse cells."""
    server = new_server().start(spawn="0,2050,0", time="12:00", day_length=0)
    (tmp_path / "settings.toml").write_text("preset = 'low'\nclouds = false\nfov = 30\n")

    def photograph():
        done = run_game(tmp_path, "--connect", server.address, "--size", "320x320", "--view", 2560, "--fly", "--look",
                        "0,0", "--screenshot", tmp_path / "far.png")
        assert done.returncode == 0, done.stderr
        return open_picture(tmp_path / "far.png")

    def rows_with_tower(picture):
        def differs(x, y):
            return sum(abs(a - b) for a, b in zip(picture.getpixel((x, y)), picture.getpixel((140, y)))) > 40

        return sum(any(differs(x, y) for x in range(155, 165)) for y in range(130, 190))

    assert rows_with_tower(photograph()) == 0
    server.ctl("fill", -4, 2003, -2004, 3, 2102, -1997, "red_plaster")
    rows = wait_until(lambda: rows_with_tower(photograph()), "the far levels to follow the edit")
    assert 24 <= rows <= 40  # 100 blocks are 30 pixels at this distance
