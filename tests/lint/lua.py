"""Type-checks each mod of the checkout with lua-language-server, against the API's definitions."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

PROGRAM = "lua-language-server"
VERSION = "3.17.1"


def find_checker(root: Path) -> str | None:
    """Debian has none, so unless one is on PATH it comes from conda-forge, into the build folder."""
    prefix = root / "build-test" / PROGRAM
    if not shutil.which(PROGRAM) and not (prefix / "bin" / PROGRAM).exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix), "--override-channels",
                        "--channel", "conda-forge", f"{PROGRAM}={VERSION}"], check=False)
    return shutil.which(PROGRAM) or shutil.which(PROGRAM, path=prefix / "bin")


def mod_of(file: Path) -> Path | None:
    return next((folder for folder in file.parents if (folder / "mod.toml").exists()), None)


def check_types(root: Path, files: list[Path]) -> bool:
    mods = sorted({mod for mod in map(mod_of, files) if mod})
    if not mods:
        return True
    checker = find_checker(root)
    if not checker:
        print(f"install {PROGRAM}, or micromamba, with which this fetches it")
        return False

    settings = {
        "runtime.version": "Lua 5.4",
        "runtime.builtin": {"debug": "disable", "io": "disable", "os": "disable"},
        "workspace.library": [str(root / "docs" / "modding" / "types")],
        "workspace.ignoreDir": ["tests"],
        "diagnostics.neededFileStatus": {"incomplete-signature-doc": "Any", "missing-global-doc": "Any"},
    }
    passed = True
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "luarc.json")
        config.write_text(json.dumps(settings))
        for mod in mods:
            done = subprocess.run([checker, f"--check={mod}", f"--configpath={config}", "--checklevel=Warning",
                                   f"--logpath={scratch}/log", f"--metapath={scratch}/meta"],
                                  capture_output=True, text=True, check=False)
            if done.returncode != 0:
                print(f"{mod.relative_to(root)}:\n{done.stdout}{done.stderr}")
                passed = False
    return passed
