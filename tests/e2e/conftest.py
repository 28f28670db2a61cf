"""The fixtures of the end-to-end tests: servers and bots that are cleaned up after each test."""

import signal
import sys

import pytest

from desktop import Desktop
from harness import BUILD, PATIENCE, Server, wait_until
from networks import Host

sys.path.insert(0, str(BUILD / "python"))


@pytest.fixture
def new_server(tmp_path):
    """new_server() gives a server with a folder of its own, which is not started yet."""
    made = []

    def make(folder_name=None):
        name = f"world-{len(made)}"
        made.append(Server(tmp_path / (folder_name or name), tmp_path / f"{name}.log"))
        return made[-1]

    yield make
    exit_codes = [each.stop() for each in made if each.running]
    for each in made:
        print(each.log if each.process else "")
    assert not any(exit_codes)


@pytest.fixture
def server(new_server):
    """A running server, with players starting at the natural spawn."""
    return new_server().start()


@pytest.fixture
def stage(new_server):
    """A running server where players start at (0, 2000, 0), on a stone floor of 33 by 33 blocks in the empty sky."""
    started = new_server().start(spawn="0,2000,0")
    started.ctl("fill", -16, 1999, -16, 16, 1999, 16, "stone")
    return started


@pytest.fixture
def join(tmp_path, new_server):
    """join(server, name) gives a bot that stands on the ground, with its key in the folder tmp_path / name."""
    import farvox

    bots = []

    def connect(target, name="mason", *, profile=None, view=32, land=True, **options):
        bot = farvox.connect(target.address, name, profile=profile or tmp_path / name, view=view, timeout=PATIENCE,
                             **options)
        bots.append(bot)
        wait_until(lambda: not land or bot.on_ground, f"{name} to land")
        return bot

    yield connect
    for bot in bots:
        bot.close()


@pytest.fixture
def new_host(tmp_path):
    """new_host() gives a network namespace that is wired to nothing yet."""
    made = []

    def make():
        made.append(Host(tmp_path))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def desktop(tmp_path):
    """A virtual X display on which to start the real game, with its profile in tmp_path / "profile"."""
    started = Desktop(tmp_path)
    yield started
    started.close()


def pytest_configure():
    """A shell starts background jobs with Ctrl-C ignored, and the programs under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
