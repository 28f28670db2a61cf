#!/usr/bin/python3
"""What an edit costs the server before and after its viewers pause, on loopback. Prints JSON.

Builders edit at a steady rate beside a swarm. The swarm is stopped for a while, as a bad network would stop it.
"""

import argparse
import contextlib
import json
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from crowd import PATIENCE_S, cpu_seconds, start, wait_for_line

import farvox  # importing crowd has put the build's package on the path

EDITS_PER_BUILDER_PER_S = 80  # under a player's limit
EDITS_AT_ONCE = 8  # so that the rate does not hang on the round trip


class Builder(threading.Thread):
    """Places and digs a few blocks over its head, at a steady rate. Each is a request of its own."""

    def __init__(self, bot: farvox.Bot, number: int, done: threading.Event) -> None:
        super().__init__(daemon=True)
        self.bot, self.done = bot, done
        x, y, z = bot.block_position
        self.cells = [(x + place % 7 - 3, y + 5 + place // 49 % 2, z + place // 7 % 7 - 3)
                      for place in range(number * EDITS_AT_ONCE, (number + 1) * EDITS_AT_ONCE)]
        self.edits = 0

    def run(self) -> None:
        due = time.monotonic()
        while not self.done.wait(max(due - time.monotonic(), 0)):
            due = max(due + EDITS_AT_ONCE / EDITS_PER_BUILDER_PER_S, time.monotonic() - 0.5)
            with contextlib.suppress(farvox.Refused):  # a viewer has jumped in the way
                self.bot.place_all({cell: "brick" if self.bot.block(cell) == "air" else "air" for cell in self.cells})
                self.edits += EDITS_AT_ONCE


def cost_of_edits(server: subprocess.Popen[str], builders: list[Builder], seconds: float) -> tuple[float, float]:
    """Gives the server's CPU microseconds for each edit, and the edits a second."""
    cpu, edits = cpu_seconds(server.pid), sum(builder.edits for builder in builders)
    time.sleep(seconds)
    cpu, edits = cpu_seconds(server.pid) - cpu, sum(builder.edits for builder in builders) - edits
    return 1e6 * cpu / max(edits, 1), edits / seconds


def measure(folder: Path, options: argparse.Namespace, cleanup: contextlib.ExitStack) -> dict[str, object]:
    def launch(program: str, arguments: list[object]) -> tuple[subprocess.Popen[str], Path]:
        log_path = folder / f"{program}.log"
        with log_path.open("w") as log:
            process = start(program, arguments, log)
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)
        return process, log_path

    builder_count = -(-options.rate // EDITS_PER_BUILDER_PER_S)
    server, log = launch("farvox-server", ["--data", folder / "world", "--bind", "127.0.0.1", "--port", 0, "--seed", 1,
                                           "--max-players", options.viewers + builder_count])
    address = wait_for_line(log, r"listening on (\S+)\s", server)
    bots = [cleanup.enter_context(farvox.connect(address, f"builder{number}", profile=folder / "builders", view=32))
            for number in range(builder_count)]

    settling_s = 2
    playing_s = settling_s + options.pause + 2 * options.seconds + 1
    swarm, log = launch("farvox-bot", ["swarm", "--connect", address, "--profile", folder / "viewers", "--json",
                                       "--count", options.viewers, "--seconds", playing_s])
    wait_for_line(log, r"(\d+) bots are in place", swarm)

    done = threading.Event()
    builders = [Builder(bot, number, done) for number, bot in enumerate(bots)]
    for builder in builders:
        builder.start()
        cleanup.callback(builder.join)
    cleanup.callback(done.set)

    time.sleep(settling_s)
    before_us, before_rate = cost_of_edits(server, builders, options.seconds)
    swarm.send_signal(signal.SIGSTOP)
    paused_us, _ = cost_of_edits(server, builders, options.pause)
    swarm.send_signal(signal.SIGCONT)
    after_us, after_rate = cost_of_edits(server, builders, options.seconds)

    report = json.loads(swarm.communicate(timeout=PATIENCE_S)[0])
    return {"viewers": report["joined"], "dropped": report["dropped"],
            "edits_per_s_before": round(before_rate), "edits_per_s_after": round(after_rate),
            "edit_cpu_us_before": round(before_us), "edit_cpu_us_paused": round(paused_us),
            "edit_cpu_us_after": round(after_us), "cost_ratio": round(after_us / before_us, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=60)
    parser.add_argument("--rate", type=int, default=800, help="edits a second")
    parser.add_argument("--pause", type=int, default=4, help="seconds")
    parser.add_argument("--seconds", type=int, default=10, help="measured before the pause, and from its end")
    parser.add_argument("--json", action="store_true", help="print it on one line, also to a terminal")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        result = measure(Path(folder), options, cleanup)
    print(json.dumps(result, indent=2 if sys.stdout.isatty() and not options.json else None))
    if result["viewers"] != options.viewers:
        sys.exit("hiccup: not every viewer joined")


if __name__ == "__main__":
    main()
