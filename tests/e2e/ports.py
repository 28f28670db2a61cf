"""What the tests of the builds for Windows and Arm share."""

import sqlite3
import subprocess
from contextlib import closing

from harness import run

TEST_PATIENCE = 3600  # an emulator is up to fifty times slower


def rows_of(database, table):
    """Sorted, since the files differ even between two runs on one machine."""
    with closing(sqlite3.connect(database)) as connection:
        return sorted(connection.execute(f"SELECT * FROM {table}"), key=repr)


def terrain_by(command, folder):
    """The stored pieces and two maps of one seed, as a server makes them."""
    folder.mkdir()
    pictures = {scale: folder / f"{scale}.png" for scale in (1, 32)}
    jobs = [["pregen", "--from", "-64,-64,-64", "--to", "63,127,63"]]
    jobs += [["map", "--size", "96x96", "--scale", scale, "--out", file] for scale, file in pictures.items()]
    for job in jobs:
        done = run(*command, *job, "--data", folder / "world", "--seed", 7)
        assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(folder / "world/terrain.db")) as connection:
        pieces = sorted(blob for blob, in connection.execute("SELECT data FROM entries"))
    assert len(pieces) > 50
    return pieces, [file.read_bytes() for file in pictures.values()]


def run_ctest(build, *flags, env=None):
    done = subprocess.run(["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error", *flags],
                          capture_output=True, text=True, timeout=TEST_PATIENCE, env=env, check=False)
    assert done.returncode == 0, done.stdout[-20000:]
