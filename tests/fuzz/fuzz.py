"""Runs the fuzz targets, each for some seconds of CPU time, and keeps their corpora and totals between runs."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRESS = re.compile(r"^#(\d+)\s+\w+\s+cov: (\d+)", re.MULTILINE)
EXECUTIONS = re.compile(r"^stat::number_of_executed_units: (\d+)", re.MULTILINE)
MAX_INPUT_BYTES = {"data_files": 8192, "terrain": 24576, "to_client": 8192, "commands": 512, "texts": 1024,
                   "region": 16384, "anvil_chunk": 16384, "map_block": 20480}


@dataclass
class Totals:
    cpu_s: float = 0
    executions: int = 0
    edges: int = 0  # covered, as of the last run
    faults: int = 0


class Fuzzer:
    def __init__(self, build: Path) -> None:
        self.program = build / "bin/farvox-fuzz"
        self.work = build / "fuzz"

    def targets(self) -> list[str]:
        return subprocess.run([self.program], capture_output=True, text=True).stdout.split()

    def command(self, target: str) -> list[str]:
        folder = self.work / target
        corpus = folder / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        found = HERE / "inputs" / target
        return [str(self.program), f"--target={target}", f"--seeds={corpus}", f"-artifact_prefix={folder}/",
                f"-dict={HERE / 'words.txt'}", f"-max_len={MAX_INPUT_BYTES.get(target, 4096)}", "-timeout=1200",
                "-malloc_limit_mb=256", "-entropic_scale_per_exec_time=1", "-print_final_stats=1", str(corpus),
                *([str(found)] if found.is_dir() else [])]

    def totals(self, target: str) -> Totals:
        path = self.work / target / "totals.json"
        return Totals(**json.loads(path.read_text())) if path.exists() else Totals()

    def run(self, target: str, seconds: float) -> bool:
        command = self.command(target)
        log = self.work / target / "log.txt"
        # Worlds and caches are made by the thousand, so they are kept off the disk.
        with open(log, "w") as output, tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
            process = subprocess.Popen(command, stdout=output, stderr=output, env={**os.environ, "TMPDIR": scratch})
            cpu_s, is_clean = wait_for_cpu_time(process, seconds)

        text = log.read_text(errors="replace")
        progress = PROGRESS.findall(text) or [("0", "0")]
        totals = self.totals(target)
        totals.cpu_s += round(cpu_s)
        totals.executions += int((EXECUTIONS.findall(text) or [progress[-1][0]])[-1])
        totals.edges = int(progress[-1][1]) or totals.edges
        totals.faults += not is_clean
        (self.work / target / "totals.json").write_text(json.dumps(asdict(totals)))
        print(f"{target}: {'no fault' if is_clean else f'FAULT, see {log}'}; in all {totals.cpu_s:.0f} s of CPU, "
              f"{totals.executions} executions, {totals.edges} edges", flush=True)
        return is_clean


def wait_for_cpu_time(process: subprocess.Popen[bytes], seconds: float) -> tuple[float, bool]:
    """Stops the fuzzer once it has had that much. Gives the time that it had, and whether it found nothing."""
    used = 0.0
    while used < seconds:
        time.sleep(0.5)
        user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        used = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
        if process.poll() is not None:
            return used, False
    process.send_signal(signal.SIGUSR1)  # libFuzzer ends after the input that it is on.
    return used, process.wait() == 0


def main() -> int:
    fuzzer = Fuzzer(Path(os.environ.get("FARVOX_BUILD", HERE.parent.parent / "build-fuzz")))
    known = fuzzer.targets()
    parser = argparse.ArgumentParser(prog="./run fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(known)}; by default all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target (default: 60)")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(known):
        parser.error(f"there is no target {min(unknown)}; the targets are {', '.join(known)}")

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda target: fuzzer.run(target, arguments.seconds), arguments.targets or known))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
