"""Starts the real programs for the end-to-end tests, on loopback or in network namespaces of their own."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FARVOX_BUILD", ROOT / "build-test"))
BIN = BUILD / "bin"

# Seconds. Only a failing test waits this long, so a loaded machine does no harm.
PATIENCE = 60

long_only = pytest.mark.skipif(os.environ.get("FARVOX_LONG") != "1", reason="runs with ./run test --long")


def wait_until(condition, what="the condition"):
    """Gives the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.01)
    return value


def environment(extra=None):
    """The developer's own FARVOX_ settings must not reach the programs under test."""
    return {name: value for name, value in os.environ.items() if not name.startswith("FARVOX_")} | (extra or {})


def run(program, *arguments, env=None):
    """Runs one of ours, or any program by its whole path, to its end, whatever its exit code."""
    return subprocess.run([BIN / program, *map(str, arguments)], capture_output=True, text=True, timeout=PATIENCE,
                          stdin=subprocess.DEVNULL, env=environment(env), check=False)


class Server:
    """One data folder, and the farvox-server process that serves it."""

    def __init__(self, folder, log_path):
        self.folder = folder
        self.log_path = log_path
        self.command = [BIN / "farvox-server"]
        self.process = None
        self.address = None
        self.settings = {"bind": "127.0.0.1", "port": 0, "seed": 1, "difficulty": "peaceful"}

    def start(self, env=None, host=None, **settings):
        """Settings stay for later starts, and None takes one away. `host` is one from networks.py."""
        self.settings |= settings
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.settings.items() if value is not None]
        with open(self.log_path, "wb") as log:
            self.process = subprocess.Popen(
                [*(host.prefix if host else []), *self.command, "--data", self.folder, *flags],
                stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment(env))
        self.address = wait_until(self._announced_address, "the server to listen")
        return self

    def _announced_address(self):
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        found = re.search(r"listening on ([\w.:\[\]]+:\d+)[\s\"]", self.log)
        return found and found[1]

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def stop(self, with_signal=signal.SIGTERM):
        """Gives the exit code."""
        self.process.send_signal(with_signal)
        return self.wait()

    def wait(self):
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def restart(self, **settings):
        assert self.stop() == 0, self.log
        return self.start(**settings)

    def try_ctl(self, *words):
        return run(*self.command, "ctl", "--data", self.folder, *words)

    def ctl(self, *words):
        """Gives the answer to a command that must succeed."""
        done = self.try_ctl(*words)
        assert done.returncode == 0, done.stderr
        return done.stdout.rstrip("\n")


def python_environment(profile_home):
    """For a script that imports farvox, with its keys kept below `profile_home`."""
    return environment({"PYTHONPATH": str(BUILD / "python"), "XDG_DATA_HOME": str(profile_home),
                        "PYTHONDONTWRITEBYTECODE": "1"})
