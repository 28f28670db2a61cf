"""vox_fuzz.py CORPUS FAULTS: fuzzes the builder's .vox reader until SIGUSR1, and reports as libFuzzer does.

The reader is Python, so this keeps the inputs that take a new step from one of its lines to another."""

import hashlib
import importlib
import random
import signal
import sys
import threading
import time
from pathlib import Path
from types import FrameType
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "client/python/examples"))
vox = importlib.import_module("vox")

MAX_INPUT_BYTES = 4096
MAX_CPU_S = 20  # for one input, with the tracing
MAIN_HEADER_BYTES = 20
NUMBERS = [0, 1, 2, 3, -1, 255, 256, 2**29, 2**31 - 1, -2**31]


def mutate(data: bytes, other: bytes, dice: random.Random) -> bytes:
    changed = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at, start, length = dice.randrange(len(changed) + 1), dice.randrange(len(other) + 1), dice.randint(1, 80)
        size, part = dice.choice([
            (1, bytes([dice.choice([dice.randrange(256), dice.randrange(12), dice.choice(b"0123456789- ")])])),
            (4, dice.choice(NUMBERS).to_bytes(4, "little", signed=True)),
            (dice.choice([0, length]), other[start:start + length]),
            (length, b"")])
        changed[at:at + size] = part
    del changed[MAX_INPUT_BYTES:]
    if len(changed) >= MAIN_HEADER_BYTES and dice.random() < 0.9:
        changed[16:20] = (len(changed) - MAIN_HEADER_BYTES).to_bytes(4, "little")
    return bytes(changed)


def edges_of(data: bytes) -> set[tuple[int, int]]:
    """Raises whatever the reader does, but for its own error."""
    edges = set()
    last_line = 0

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal last_line
        if frame.f_code.co_filename != vox.__file__:
            return None
        edges.add((last_line, frame.f_lineno))
        last_line = frame.f_lineno
        return trace

    started = time.process_time()
    sys.settrace(trace)
    try:
        vox.parse(data)
    except vox.VoxError:
        pass
    finally:
        sys.settrace(None)
    if time.process_time() - started > MAX_CPU_S:
        raise TimeoutError(f"the reader took over {MAX_CPU_S} s")
    return edges


def main(corpus: Path, faults: Path) -> None:
    stop = threading.Event()
    signal.signal(signal.SIGUSR1, lambda *_: stop.set())
    inputs = [file.read_bytes() for folder in (HERE / "inputs/vox", corpus) for file in folder.iterdir()]
    seen = set().union(*map(edges_of, inputs))
    dice = random.Random()
    executions = 0
    while not stop.is_set():
        data = mutate(dice.choice(inputs), dice.choice(inputs), dice)
        executions += 1
        try:
            edges = edges_of(data)
        except Exception:
            (faults / f"crash-{hashlib.sha1(data).hexdigest()}").write_bytes(data)
            raise
        if not edges <= seen:
            seen |= edges
            inputs.append(data)
            (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    print(f"#{executions} DONE cov: {len(seen)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
