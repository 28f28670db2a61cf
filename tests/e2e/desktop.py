"""Runs the real game on a virtual X display, and plays it with xdotool."""

import os
import signal
import subprocess
from pathlib import Path

from PIL import Image

import dragging
from harness import BIN, PATIENCE, environment, wait_until

WIDTH, HEIGHT = 480, 270
SMALL = ["--size", f"{WIDTH}x{HEIGHT}", "--preset", "low", "--view", "32"]
DEGREES_PER_COUNT = 0.12
LEFT, RIGHT = 1, 3  # mouse buttons
FLOOR = 2000  # the height at which players stand on the `stage`


def game_environment(display=None, extra=None):
    """Plain OpenGL 3.3, on that display or on none, whatever desktop the developer has."""
    variables = environment({"MESA_GL_VERSION_OVERRIDE": "3.3", "LIBGL_ALWAYS_SOFTWARE": "1", "LC_ALL": "C.UTF-8",
                             "SDL_AUDIODRIVER": "dummy"})
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        variables.pop(name, None)
    screen = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"} if display else {"SDL_VIDEODRIVER": "offscreen"}
    return variables | screen | (extra or {})


def run_game(profile, *flags, display=None, env=None):
    """Runs the game to its end, whatever its exit code."""
    return subprocess.run([BIN / "farvox", "--profile", profile, *map(str, flags)], capture_output=True, text=True,
                          timeout=3 * PATIENCE, env=game_environment(display, env), check=False)


def open_picture(path):
    with Image.open(path) as picture:
        return picture.convert("RGB")


def is_alive(pid):
    """A process that has ended and waits for a parent to collect it is not alive."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Desktop:
    """An X server as large as the game's window, and the games started on it."""

    def __init__(self, folder):
        self.folder = folder
        self.profile = folder / "profile"
        self.command = [BIN / "farvox"]
        self.games = []
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE, text=True)
        self.display = f":{int(self.server.stdout.readline())}"

    def start_game(self, *flags, host=None):
        self.games.append(Game(self, self.folder / f"game-{len(self.games)}.log", flags, host))
        return self.games[-1]

    def close(self):
        for game in self.games:
            game.stop(signal.SIGKILL)
            print(game.log)
        self.server.terminate()
        self.server.communicate()


class Game:
    def __init__(self, desktop, log_path, flags, host):
        self.profile = desktop.profile
        self.log_path = log_path
        self.environment = game_environment(desktop.display)
        with open(log_path, "wb") as log:
            self.process = subprocess.Popen(
                [*(host.prefix if host else []), *desktop.command, "--profile", self.profile, *SMALL, *flags],
                stdout=log, stderr=log, env=self.environment)
        self.wait_for_log("drawing with")

    @property
    def log(self):
        return self.log_path.read_text()

    def wait_for_log(self, words, count=1):
        def is_logged():
            assert self.process.poll() is None, f"the game ended:\n{self.log}"
            return self.log.count(words) >= count

        wait_until(is_logged, f"the game to log '{words}'")
        return self

    def wait_until_playing(self, count=1):
        return self.wait_for_log("playing as", count)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=PATIENCE)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def click(self, place):
        self.catch_up()  # a screen that opens puts the pointer in the middle
        self.xdotool("mousemove", *place, "click", LEFT)

    def drop(self, *files):
        found = subprocess.run(["xdotool", "search", "--onlyvisible", "--pid", str(self.process.pid)],
                               env=self.environment, check=True, capture_output=True, timeout=PATIENCE)
        dragging.drop(self.environment["DISPLAY"], int(found.stdout), *files)

    def type_line(self, text):
        self.xdotool("type", "--", text)
        self.press("Return")

    def turn(self, right_degrees, down_degrees):
        self.catch_up()  # until the game has taken the pointer, a turn stops at the window's edge
        self.xdotool("mousemove_relative", "--", round(right_degrees / DEGREES_PER_COUNT),
                     round(down_degrees / DEGREES_PER_COUNT))

    def screenshot(self):
        """Presses F2."""
        before = set(self.profile.glob("screenshots/*.png"))
        self.press("F2")
        return open_picture(wait_until(lambda: set(self.profile.glob("screenshots/*.png")) - before, "F2").pop())

    def catch_up(self):
        """Returns once the game has dealt with all input so far, which it does in order."""
        self.screenshot()

    def children(self):
        pid = self.process.pid
        return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def stop(self, with_signal=signal.SIGTERM):
        """Gives the exit code."""
        if self.process.poll() is None:
            os.kill(self.process.pid, with_signal)
        return self.process.wait(PATIENCE)
