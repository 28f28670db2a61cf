"""Every example in docs/bots/libraries.md, run twice on one world, as a reader would."""

import re
import subprocess
import sys
import textwrap

import farvox

from harness import BUILD, PATIENCE, ROOT, python_environment, wait_until

HOUSE = {(2, 2000, 2): "brick", (2, 2001, 0): "glass", (0, 2003, 0): "oak_planks", (0, 2000, 2): "door",
         (0, 2001, 2): "door", (1, 2000, -1): "torch"}


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs/bots/libraries.md").read_text(), re.DOTALL)


def python_command(script, server):
    return [sys.executable, "-c", script.replace("localhost:27450", server.address)]


def run_script(script, server, folder):
    return subprocess.run(python_command(script, server), check=True, timeout=PATIENCE, stdout=subprocess.PIPE,
                          text=True, env=python_environment(folder)).stdout


def house_cells(server):
    return {cell: server.ctl("getblock", *cell).split("[")[0] for cell in HOUSE}


def test_the_ten_lines_build_a_house_and_a_second_run_only_mends_it(stage, join, tmp_path):
    script, _, _, _ = examples("python")
    assert len(script.splitlines()) == 10
    stage.ctl("setblock", 2, 2000, 2, "stone")
    run_script(script, stage, tmp_path)
    assert house_cells(stage) == HOUSE

    watcher = join(stage, "watcher")
    watcher.dig((2, 2001, 0))
    watcher.events()
    run_script(script, stage, tmp_path)
    watcher.place((-1, 2000, -1), "torch")  # Its answer follows the news of all earlier changes.
    assert [event.cell for event in watcher.events() if event.kind == "block"] == [(2, 2001, 0), (-1, 2000, -1)]
    assert house_cells(stage) == HOUSE


def test_a_script_that_clears_the_site_first_builds_the_house_again(stage, tmp_path):
    script = examples("python")[0].replace("bot.block(pos) != house[pos]", 'bot.block(pos) != "air"')
    assert script != examples("python")[0]
    for _ in range(2):
        run_script(script, stage, tmp_path)
        assert house_cells(stage) == HOUSE


def test_bare_hands_end_with_torches():
    with farvox.Simulation(terrain="flat", spawn=(0, 0, 0), mode="survival") as sim:
        bot = sim.join(view=32)
        for command in ("fill 6 0 0 6 3 0 oak_log", "setblock -4 -3 2 coal_ore"):
            sim.command(command)
        exec(examples("python")[1], {"bot": bot, "farvox": farvox})
        assert bot.inventory["torch"] == 4


def test_the_box_counts_ore(stage, tmp_path):
    stage.ctl("fill", 3, 2000, 3, 5, 2000, 3, "iron_ore")
    script = ('import farvox, numpy\nbot = farvox.connect("localhost:27450")\nbot.wait_for_view()\n'
              f"x, y, z = bot.block_position\n{examples('python')[2]}bot.close()")
    assert [run_script(script, stage, tmp_path) for _ in range(2)] == ["3 blocks of ore\n"] * 2


def test_the_echo_answers(stage, join, tmp_path):
    script = f"import asyncio, farvox\nasync def main():\n{textwrap.indent(examples('python')[3], '    ')}"
    anna = join(stage, "anna")
    for words in ("hello", "again"):
        with subprocess.Popen(python_command(script + "asyncio.run(main())", stage),
                              env=python_environment(tmp_path)) as echo:
            try:
                wait_until(lambda: farvox.Event("join", "echo") in anna.events(1))
                anna.say(words)
                wait_until(lambda: farvox.Event("chat", "echo", words) in anna.events(1))
                stage.ctl("kick", "echo")
                assert echo.wait(PATIENCE) == 0
            finally:
                echo.kill()


def test_the_manuals_cpp_bot_builds_against_an_installed_copy(stage, tmp_path):
    def succeed(*command, env=None):
        done = subprocess.run(command, capture_output=True, text=True, timeout=10 * PATIENCE, env=env, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    prefix, project = tmp_path / "prefix", tmp_path / "project"
    succeed("cmake", "--install", BUILD, "--prefix", prefix, "--component", "bots")
    project.mkdir()
    (project / "CMakeLists.txt").write_text(examples("cmake")[0])
    (project / "mason.cpp").write_text(examples("cpp")[0].replace("localhost:27450", stage.address))
    succeed("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    succeed("cmake", "--build", project / "build")

    for _ in range(2):
        assert succeed(project / "build/mason", env=python_environment(tmp_path)) == "out_of_reach\n"
    assert stage.ctl("getblock", 5, 2001, 0) == stage.ctl("getblock", 7, 2001, 0) == "brick"
    for binary in (project / "build/mason", farvox._native.__file__):
        assert not re.search(r"lib(SDL|GL|EGL|X11)", succeed("ldd", binary))
