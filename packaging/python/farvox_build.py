"""The backend with which pip builds the bot package. It needs nothing from an index, only CMake and the C++ libraries.

`./run package` runs it as a script, to make a wheel from a folder that is built already.
"""

import argparse
import base64
import hashlib
import io
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["CMakeLists.txt", "LICENSE", "pyproject.toml", "assets", "client", "cmake", "common", "mods",
           "packaging", "protocol", "server"]

Settings = dict[str, str] | None


def release() -> str:
    """The start of the files' names, such as "farvox-1.0.0"."""
    (version,) = re.findall(r"project\(Farvox VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))
    return f"farvox-{version}"


def metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    name, version = release().split("-")
    extras = "".join(f"Provides-Extra: {extra}\n"
                     + "".join(f'Requires-Dist: {need}; extra == "{extra}"\n' for need in needs)
                     for extra, needs in project["optional-dependencies"].items())
    return (f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nSummary: {project['description']}\n"
            f"License: {project['license']['text']}\nRequires-Python: {project['requires-python']}\n{extras}").encode()


def wheel_tag() -> str:
    """The wheel uses the system's libraries, so it is for this Python on this kind of system."""
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"


def cmake(*arguments: str | Path) -> None:
    try:
        subprocess.run(["cmake", *arguments], check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot build farvox: {error}\nIt needs the Debian packages in cmake/packages/server.txt and "
                 "develop.txt, which `./run bots` installs.")


def package_files(build: Path) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as prefix:
        cmake("--install", build, "--component", "python", "--strip", "--prefix", prefix)
        (package,) = Path(prefix).glob("lib/*/*/farvox")
        files = sorted(file for file in package.rglob("*") if file.is_file())
        return {file.relative_to(package.parent).as_posix(): file.read_bytes() for file in files}


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(build: Path, folder: Path) -> str:
    info = f"{release()}.dist-info"
    tag_line = f"Tag: {wheel_tag()}\n".encode()
    files = package_files(build) | {
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/METADATA": metadata(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nGenerator: farvox\nRoot-Is-Purelib: false\n" + tag_line,
    }
    files[f"{info}/RECORD"] = ("".join(map(record_line, files, files.values())) + f"{info}/RECORD,,\n").encode()

    name = f"{release()}-{wheel_tag()}.whl"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    """Writes nothing beside the sources, which may be read-only. CMAKE_ARGS in the environment adds options."""
    with tempfile.TemporaryDirectory(prefix="farvox-build-") as build:
        cmake("-S", ROOT, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DFARVOX_GAME=OFF",
              f"-DPython3_EXECUTABLE={sys.executable}", *shlex.split(os.environ.get("CMAKE_ARGS", "")))
        cmake("--build", build, "--target", "farvox_python", "--parallel", str(len(os.sched_getaffinity(0))))
        return write_wheel(Path(build), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    name = f"{release()}.tar.gz"
    with tarfile.open(Path(sdist_directory) / name, "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{release()}/{source}",
                        filter=lambda entry: None if entry.name.endswith("__pycache__") else entry)
        info = tarfile.TarInfo(f"{release()}/PKG-INFO")
        info.size = len(metadata())
        archive.addfile(info, io.BytesIO(metadata()))
    return name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Packs the Python package of a build folder as a wheel.")
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("out", type=Path, help="the folder for the wheel")
    chosen = parser.parse_args()
    write_wheel(chosen.build, chosen.out)
