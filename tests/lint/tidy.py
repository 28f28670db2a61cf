"""Runs clang-tidy on all cores, and remembers the sources that passed, across checkouts."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CLANG_TIDY = "clang-tidy-16"
BUILD = "build-test"
WINDOWS_TARGET = "x86_64-w64-mingw32"
MAX_REMEMBERED = 10_000
WINDOWS_TEST_SUPPORT = "tests/support/windows/system.cpp"  # needs the libraries that only --long cross-builds
LINE_MARKER = re.compile(rb'^# \d+ "([^"]+)"', re.MULTILINE)
UNIT_MEMBER = re.compile(r'^#include "(.+\.cpp)"', re.MULTILINE)
NOISE = re.compile(r"^\d+ warnings?( and \d+ errors?)? generated\.\n", re.MULTILINE)
# Flags that choose the compiler's output or its own warnings; they change nothing that clang-tidy sees.
IRRELEVANT_FLAG = re.compile(r"-c$|-W|-g|-flto|-fno-fat-lto|-f(file|debug|macro)-prefix-map")


@dataclass(frozen=True)
class Source:
    """What the compiler is run on: one file, or the unit that joins a module's files."""

    path: Path
    compiler: str
    flags: tuple[str, ...]
    flags_for_clang: tuple[str, ...] = ()

    def members(self, root: Path) -> list[Path]:
        return [root / name for name in UNIT_MEMBER.findall(self.path.read_text())] or [self.path]


def read_sources(build: Path) -> dict[Path, Source]:
    """Maps each .cpp file to the source that compiles it."""
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiler, *words = shlex.split(entry["command"])
        flags: list[str] = []
        for word in words:
            if flags[-1:] == ["-o"]:
                flags.pop()
            elif word != entry["file"] and not IRRELEVANT_FLAG.match(word):
                flags.append(word)
        source = Source(Path(entry["file"]).resolve(), compiler, tuple(flags))
        if source.path.suffix != ".c":
            sources.update(dict.fromkeys(source.members(build.parent), source))
    return sources | windows_sources(build)


def windows_sources(build: Path) -> dict[Path, Source]:
    """The Windows back end, which MinGW compiles. Clang does not find that compiler's C++ headers by itself."""
    unit = build / "common/platform/windows_unit.cpp"
    compiler, *flags = Path(f"{unit}.flags").read_text().splitlines()
    headers = Path(subprocess.check_output([compiler, "-print-file-name=include/c++"], text=True).strip())
    flags += [f"-isystem{headers / folder}" for folder in (".", WINDOWS_TARGET)]
    source = Source(unit, compiler, tuple(flags), (f"--target={WINDOWS_TARGET}",))
    return dict.fromkeys(source.members(build.parent), source)


def generate_headers(build: Path) -> None:
    """Sources include headers that flatc and glad write during the build."""
    ninja = ["ninja", "-C", str(build)]
    outputs = subprocess.check_output(ninja + ["-t", "targets", "rule", "CUSTOM_COMMAND"], text=True).splitlines()
    headers = [output for output in outputs if output.endswith((".h", ".hpp"))]
    if headers:
        subprocess.run(ninja + ["--quiet"] + headers, check=True, stdout=sys.stderr)


class Checker:
    """A source that passed leaves an empty file in the cache, named by a hash of all that decided the result."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "farvox-lint"
        self.cache.mkdir(parents=True, exist_ok=True)
        version = subprocess.check_output([CLANG_TIDY, "--version"]).splitlines()[0]
        self.settings = version + (root / ".clang-tidy").read_bytes()

    def fingerprint(self, source: Source) -> str:
        command = [source.compiler, *source.flags, "-E", str(source.path)]
        text = subprocess.run(command, cwd=self.root / BUILD, capture_output=True).stdout
        parts = [self.settings, bytes(source.path), shlex.join(source.flags).encode(), text]

        # Preprocessing drops comments and macro names, which clang-tidy reads (NOLINT), so add our files as written.
        for name in sorted(set(LINE_MARKER.findall(text))):
            file = self.root / BUILD / os.fsdecode(name)
            if file.is_relative_to(self.root) and file.is_file():
                parts.append(file.read_bytes())
        return hashlib.sha256(b"\0".join(parts).replace(bytes(self.root), b"")).hexdigest()

    def check(self, source: Source) -> bool:
        stamp = self.cache / self.fingerprint(source)
        if not stamp.exists():
            started = time.monotonic()
            command = [CLANG_TIDY, "--quiet", str(source.path), "--", *source.flags, *source.flags_for_clang, "-w"]
            result = subprocess.run(command, cwd=self.root / BUILD, capture_output=True, text=True)
            name = Path(os.path.commonpath(source.members(self.root))).relative_to(self.root)
            print(f"clang-tidy {name} ({time.monotonic() - started:.1f} s)", flush=True)
            if result.returncode != 0:
                print(result.stdout + NOISE.sub("", result.stderr), flush=True)
                return False
        stamp.touch()
        return True

    def forget_oldest(self) -> None:
        for stamp in sorted(self.cache.iterdir(), key=os.path.getmtime)[:-MAX_REMEMBERED]:
            stamp.unlink(missing_ok=True)


def check(root: Path, files: list[Path]) -> bool:
    """Checks the sources and, through them, the headers of ours that they include."""
    if not files:
        return True
    generate_headers(root / BUILD)
    sources = read_sources(root / BUILD)
    strays = [file for file in files if file not in sources and file != root / WINDOWS_TEST_SUPPORT]
    for file in strays:
        print(f"{file}: no CMake target builds this file, so clang-tidy cannot check it")

    checker = Checker(root)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(checker.check, {sources[file] for file in files if file in sources}))
    checker.forget_oldest()
    return all(results) and not strays
