"""Plants one bug after another in a copy of the checkout, and fails unless the simulation catches each."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEEDS = 30


@dataclass(frozen=True)
class Bug:
    what: str
    file: str
    right: str
    wrong: str
    symptom: str


LOST, MISCOUNTED, DIVERGED = "a saved edit is lost", "items are not conserved", "a client does not converge"
BUGS = [
    Bug("an edit is reported saved one commit early", "server/sessions/players.cpp",
        "unsaved.front().commit <= saved_commit", "unsaved.front().commit <= saved_commit + 1", LOST),
    Bug("a commit that failed is forgotten", "server/store/world/world_writer.cpp",
        "if (outcome) {\n        batch_ = {};", "{\n        batch_ = {};", f"{LOST}|{MISCOUNTED}"),
    Bug("placing a block does not save the inventory that it came from", "server/rules/blocks/building.cpp",
        "    player.must_save = true;\n    return used;", "    return used;", MISCOUNTED),
    Bug("a drop that is picked up keeps its row", "server/entities/entities.cpp",
        "removed_.push_back(entity.id);", "", MISCOUNTED),
    Bug("a drop that another joins is not saved again", "server/entities/drops.cpp",
        "entities_.changed(*taker);", "entities_.restate(*taker);", f"{MISCOUNTED}|{DIVERGED}"),
    Bug("a client is not told of an entity that has gone", "server/entities/entity_feed.cpp",
        "changes.hidden.push_back(entry.id);", "", DIVERGED),
    Bug("a far column is not sent again after an edit under it", "server/stream/streamer.cpp",
        "viewer->refresh(key);", "static_cast<void>(viewer);", DIVERGED),
    Bug("a client is not sent the chunks that a pit uncovers", "server/stream/viewer_changes.cpp",
        "send_chunk(uncovered);", "", DIVERGED),
    Bug("a refused edit stays on the client", "client/core/client_requests.cpp",
        "game().world.end_prediction(answer.id);",
        "if (answer.outcome == Outcome::accepted) { game().world.end_prediction(answer.id); }", DIVERGED),
]


def first_fault(tree: Path) -> str:
    """Builds the simulation, and runs seeds until one fails. Empty if none does."""
    subprocess.run(["ninja", "-C", "build-test", "test_simulation"], cwd=tree, check=True, stdout=subprocess.DEVNULL)
    command = ["build-test/tests/test_simulation", "--gtest_filter=*ChaosSeeds*", "--gtest_fail_fast"]
    done = subprocess.run(command, cwd=tree, env=os.environ | {"FARVOX_SEEDS": str(SEEDS)}, capture_output=True,
                          text=True, check=False)
    found = re.search(r'report.fault\s+Which is: "([^\n]+)"\n.*?FAILED.*?/(\d+),', done.stdout, re.DOTALL)
    if done.returncode == 0:
        return ""
    return f"seed {found[2]}: {found[1]}" if found else f"exit code {done.returncode}"


def is_caught(bug: Bug, tree: Path) -> bool:
    file = tree / bug.file
    original = file.read_text()
    file.write_text(original.replace(bug.right, bug.wrong))
    fault = first_fault(tree)
    file.write_text(original)

    caught = re.search(bug.symptom, fault) is not None
    print(f"{'caught' if caught else 'MISSED'}: {bug.what}\n    {fault or f'{SEEDS} seeds passed'}", flush=True)
    return caught


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for bug in BUGS:
        if (ROOT / bug.file).read_text().count(bug.right) != 1:
            sys.exit(f"{bug.file} must hold this exactly once; update the bug: {bug.right}")

    with tempfile.TemporaryDirectory() as folder:
        tree = shutil.copytree(ROOT, Path(folder) / "farvox", ignore=shutil.ignore_patterns(".git", "build", "build-*"))
        subprocess.run(["cmake", "--preset", "test"], cwd=tree, check=True, stdout=subprocess.DEVNULL)
        return 0 if all([is_caught(bug, tree) for bug in BUGS]) else 1


if __name__ == "__main__":
    sys.exit(main())
