"""The command lines of the benchmarks' scripts."""

import subprocess
import sys

import pytest

from harness import PATIENCE, ROOT

PEER = ROOT / "tests/bench/peer"


def python(*words):
    return subprocess.run([sys.executable, "-B", *words], cwd=PEER, capture_output=True, text=True, check=True,
                          timeout=PATIENCE).stdout


@pytest.mark.parametrize("words, seconds", [([], 10), (["--json"], 10), (["3"], 3), (["--json", "3"], 3)])
def test_the_idle_benchmark_takes_its_time_and_json_in_any_order(words, seconds):
    assert float(python("-c", f"import idle; print(idle.parse_arguments({words}).seconds)")) == seconds


@pytest.mark.parametrize("script", sorted({file.name for file in PEER.glob("*.py")} - {"minetest.py"}))
def test_every_comparison_takes_json(script):
    assert "--json" in python(script, "--help")
