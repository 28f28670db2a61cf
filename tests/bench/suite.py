#!/usr/bin/python3
"""Measures every performance target, beside Minetest and the baselines, and writes a table and plots.

A missed target shows in the table. The exit code is 1 only if a benchmark fails.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from plots import MISSED, OTHERS, OURS, Bar, bar_chart
from targets import HERE, MESH_SCENES, SOURCES, STORAGE_BASELINES, TARGETS, Figures, Results, Target

Measured = list[tuple[Target, float]]


def run_sources(names: list[str]) -> Results:
    """Leaves out those that fail, which say why themselves."""
    results: Results = {}
    for number, name in enumerate(names, 1):
        print(f"[{number}/{len(names)}] {name}", file=sys.stderr)
        began = time.monotonic()
        done = subprocess.run(SOURCES[name], stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode == 0:
            results[name] = json.loads(done.stdout.splitlines()[-1])
        outcome = "took" if done.returncode == 0 else "FAILED after"
        print(f"[{number}/{len(names)}] {name} {outcome} {time.monotonic() - began:.0f} s", file=sys.stderr)
    return results


def measured_targets(results: Results) -> Measured:
    measured = []
    for target in TARGETS:
        try:
            measured.append((target, target.read(results)))
        except KeyError as error:
            if error.args[0] not in SOURCES and not target.is_optional:
                sys.exit(f"no benchmark reported {error}, which is needed for: {target.measure}")
    return measured


def table(measured: Measured) -> str:
    rows = [("Measure", "Result", "Target", "Met")]
    rows += [(target.measure, f"{value:.3g}", f"{target.comparison} {target.bound:g}",
              "yes" if target.is_met_by(value) else "NO") for target, value in measured]
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |" for row in rows]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join([*lines, ""])


def margin_bars(measured: Measured) -> list[Bar]:
    return [Bar(target.measure, value / target.bound if target.is_met_by(float("inf")) else target.bound / value,
                OURS if target.is_met_by(value) else MISSED)
            for target, value in measured if value > 0 and target.bound > 0]


def mesh_bars(mesh: Figures, scene: str) -> list[Bar]:
    meshers = [("ours", "", OURS), ("ours with light", "lit_", OURS), ("per block", "per_block_", OTHERS),
               ("runs", "runs_", OTHERS)]
    keys = [(name, f"{scene}_{prefix}ns_per_block", colour) for name, prefix, colour in meshers]
    return [Bar(f"{scene}: {name}", mesh[key], colour) for name, key, colour in keys if key in mesh]


def storage_bars(storage: Figures, scene: str, key: str) -> list[Bar]:
    return [Bar(f"{scene}: {name}", storage[f"{scene}_{name}_{key}"], OURS if name == "ours" else OTHERS)
            for name in ("ours", *STORAGE_BASELINES)]


def plots(results: Results, measured: Measured) -> dict[str, str]:
    scenes = ("terrain", "town", *MESH_SCENES, "checkerboard")
    charts = {}
    if bars := margin_bars(measured):
        charts["targets"] = bar_chart("How many times better than its target each result is", [bars])
    if "mesh" in results:
        groups = [mesh_bars(results["mesh"], scene) for scene in scenes]
        charts["mesh"] = bar_chart("Meshing, ns per block: shorter is better", groups)
    if "storage" in results:
        for key in ("bytes_per_block", "encoded_per_block", "read_ns", "write_ns", "scan_ns_per_block"):
            groups = [storage_bars(results["storage"], scene, key) for scene in scenes]
            charts[f"storage_{key}"] = bar_chart(f"Storage, {key.replace('_', ' ')}: shorter is better", groups)
    return charts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SOURCES, default=list(SOURCES), help="run just these")
    parser.add_argument("--out", type=Path, default=HERE.parents[1] / "build/bench", help="the folder for the files")
    parser.add_argument("--builds", nargs="+", type=Path, default=[], help="files of real builds, to mesh as well")
    parser.add_argument("--before", type=Path, help="an earlier farvox-bench, to compare the light with")
    arguments = parser.parse_args()
    SOURCES["mesh"] += [f"--builds={file}" for file in arguments.builds]
    SOURCES["mesh"] += [f"--before={arguments.before}"] if arguments.before else []
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"cannot make {arguments.out}: {error.strerror}; choose another folder with --out")

    results = run_sources(arguments.only)
    (arguments.out / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    measured = measured_targets(results)
    (arguments.out / "results.md").write_text(table(measured))
    for name, chart in plots(results, measured).items():
        (arguments.out / f"{name}.svg").write_text(chart)

    print(table(measured), end="")
    print(f"The table, every figure and the plots are in {arguments.out}", file=sys.stderr)
    if failed := [name for name in arguments.only if name not in results]:
        sys.exit(f"these failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
