"""Runs the formatter and the linters over the checkout; `./run lint` and `./run format` start it."""

import argparse
import subprocess
import sys
from pathlib import Path

import lua
import tidy

ROOT = Path(__file__).resolve().parents[2]
CPP_SUFFIXES = {".cpp", ".hpp"}
PYTHON_SUFFIXES = {".py", ".pyi"}


def files_below(folder: Path) -> list[Path]:
    """Every file that git tracks or would track."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    return [folder / name for name in names.split("\0") if (folder / name).is_file()]


def expand(paths: list[Path]) -> list[Path]:
    files: set[Path] = set()
    for path in paths:
        files.update(files_below(path) if path.is_dir() else [path])
    return sorted(files)


def passes(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run(command + [str(file) for file in files], cwd=ROOT).returncode == 0


def is_typed_source(file: Path) -> bool:
    """Tests need no annotations, and a stub speaks for the module beside it."""
    is_test = file.name.startswith("test_") or any(file.is_relative_to(ROOT / "tests" / folder)
                                                   for folder in ("agents", "e2e", "fixtures"))
    return not is_test and not (file.suffix == ".py" and file.with_suffix(".pyi").exists())


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("--format", action="store_true", help="format C++ files in place and check nothing")
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: the whole checkout)")
    arguments = parser.parse_args()

    paths = [path.resolve() for path in arguments.paths] or [ROOT]
    for path in paths:
        if not path.exists() or not path.is_relative_to(ROOT):
            parser.error(f"{path} is not a file or folder of this checkout")

    files = expand(paths)
    cpp = [file for file in files if file.suffix in CPP_SUFFIXES]
    python = [file for file in files if file.suffix in PYTHON_SUFFIXES]
    scripts = [file for file in files if file.suffix == ".lua" and file.parent.name != "types"]
    if arguments.format:
        return 0 if passes(["clang-format-16", "-i"], cpp) else 1

    results = {
        "clang-format (./run format mends it)": passes(["clang-format-16", "--dry-run", "--Werror"], cpp),
        "flake8": passes([sys.executable, "-m", "flake8"], python),
        "mypy": passes([sys.executable, "-m", "mypy", "--no-error-summary"], list(filter(is_typed_source, python))),
        "luacheck": passes(["luacheck", "--quiet", "--no-color"], scripts),
        "lua-language-server": lua.check_types(ROOT, scripts),
        "clang-tidy": tidy.check(ROOT, [file for file in cpp if file.suffix == ".cpp"]),
    }
    failed = [tool for tool, passed in results.items() if not passed]
    print(f"lint failed: {', '.join(failed)}" if failed else f"lint passed: {len(cpp + python + scripts)} files")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
