"""The game as one program among others on a desktop: keyboard layouts, the clipboard, the compositor and the driver."""

import subprocess

import pytest

from desktop import SMALL, run_game
from harness import PATIENCE, ROOT, wait_until

# X's key codes, which go by place, for the keys that have these letters on a US keyboard.
KEY_A, KEY_C, KEY_V = 38, 54, 55


def tool(game, *words):
    return subprocess.run(words, env=game.environment, capture_output=True, text=True, check=True,
                          timeout=PATIENCE).stdout


@pytest.mark.parametrize("layout", ["ru", "gr", "us"])
def test_copy_and_paste_work_on_any_layout(stage, desktop, join, layout):
    reader = join(stage, "reader")
    game = desktop.start_game("--connect", stage.address).wait_until_playing()
    game.press("t")
    game.catch_up()
    tool(game, "setxkbmap", layout)
    game.xdotool("type", "12")
    for key in (KEY_A, KEY_C, KEY_V, KEY_V):
        game.press(f"ctrl+{key}")
    game.press("Return")
    said = wait_until(lambda: [event.text for event in reader.events(0.1) if event.kind == "chat"], "the line")
    assert said == ["1212"]


def test_the_window_does_not_ask_to_turn_the_compositor_off(desktop):
    game = desktop.start_game()
    properties = tool(game, "xprop", "-name", "Farvox")
    assert "WM_CLASS" in properties and "_NET_WM_BYPASS_COMPOSITOR" not in properties


def test_each_shader_is_built_once_at_the_start(server, tmp_path):
    linked = tmp_path / "linked"
    linked.mkdir()
    done = run_game(tmp_path, *SMALL[:2], "--preset", "medium", "--view", 16, "--connect", server.address,
                    "--timedemo", 0.01, env={"MESA_SHADER_CAPTURE_PATH": str(linked)})
    assert done.returncode == 0, done.stderr
    first_line = (ROOT / "shaders/present.frag").read_text().splitlines()[0]
    assert sum(first_line in program.read_text() for program in linked.iterdir()) == 1
