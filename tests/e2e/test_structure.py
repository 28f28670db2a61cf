"""The includes between modules, and of libraries, held to the table in docs/architecture.md."""

import re

from harness import ROOT

ROW = re.compile(r"^\| `(\w+/\w+)` \|[^|]*\|([^|]*)\|([^|]*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include (["<])([^">]+)', re.MULTILINE)
DEFINITION = re.compile(r"(?:struct|class|enum class) (?:FARVOX_API )?([\w:]+)[^;<]* \{")

# By the start of a header's name. Any other header with a dot in its name is the operating system's.
LIBRARIES = {"CLI/": "CLI11", "SDL": "SDL2", "backends/imgui": "ImGui", "enet/": "ENet", "flatbuffers/": "FlatBuffers",
             "glad/": "OpenGL", "httplib.h": "cpp-httplib", "hwy/": "Highway", "imgui": "ImGui", "oneapi/": "oneTBB",
             "lua": "Lua", "lauxlib.h": "Lua", "lz4": "LZ4", "zip.h": "libzip", "zlib.h": "zlib",
             "nlohmann/": "nlohmann-json", "tiny_gltf.h": "tinygltf", "utf8proc.h": "utf8proc", "vorbis/": "libvorbis",
             "miniupnpc/": "miniupnpc",
             "prometheus/": "prometheus-cpp", "pybind11/": "pybind11", "sodium.h": "libsodium", "spdlog/": "spdlog",
             "sqlite3.h": "SQLite", "stb_": "stb", "toml++/": "toml++", "xxhash.h": "xxHash", "zstd": "zstd"}
FOR_ALL = ("fmt/", "glm/")
BOTH_SIDES = {"client/lockstep", "client/simulation"}  # Only the Python package may use them, and so link the server.


def listed(cell):
    return {word.strip() for word in cell.split(",") if word.strip()}


def read_table():
    """Gives, in the table's order, each module's direct dependencies and its libraries."""
    rows = ROW.findall((ROOT / "docs/architecture.md").read_text())
    table, by_name = {}, {}
    for module, uses, libraries in rows:  # a short name is that of the nearest row above
        table[module] = ({name if name in table else by_name[name] for name in listed(uses)}, listed(libraries))
        by_name[module.split("/")[1]] = module
    return table


def reachable(table, module):
    return {module}.union(*(reachable(table, used) for used in table[module][0]))


def faults_of(table, module, text):
    for quote, header in INCLUDE.findall(text):
        if quote == '"' or header.startswith("farvox/"):
            used = "/".join(header.split("/")[:2]) if quote == '"' else "client/bot"
            if used not in reachable(table, module):
                yield header
        elif "." in header and not header.startswith(FOR_ALL):
            library = next((name for start, name in LIBRARIES.items() if header.startswith(start)), "the system")
            if library not in table[module][1]:
                yield header


def test_the_table_has_every_module_and_each_uses_only_those_above_it():
    table = read_table()
    folders = {f"{path.parent.parent.name}/{path.parent.name}" for layer in ("common", "protocol", "server", "client")
               for path in ROOT.glob(f"{layer}/*/CMakeLists.txt")}
    assert set(table) == folders

    order = list(table)
    may_use = {"common": {"common"}, "protocol": {"common", "protocol"}, "server": {"common", "protocol", "server"},
               "client": {"common", "protocol", "client"}}
    for module, (uses, _) in table.items():
        assert all(order.index(used) < order.index(module) for used in uses), module
        layers = {used.split("/")[0] for used in uses} - ({"server"} if module in BOTH_SIDES else set())
        assert layers <= may_use[module.split("/")[0]], module
        assert not uses & BOTH_SIDES or module in BOTH_SIDES | {"client/python"}, module


def test_every_include_follows_the_table():
    table = read_table()
    faults = [f"{path.relative_to(ROOT)} includes {header}" for module in table
              for path in (ROOT / module).rglob("*.?pp") for header in faults_of(table, module, path.read_text())]
    assert faults == []


def test_an_include_against_the_table_is_found():
    wrong = ['"client/core/client.hpp"', '"server/game/game.hpp"', "<sqlite3.h>", "<unistd.h>"]
    text = "".join(f"#include {header}\n" for header in ['"common/voxel/chunk.hpp"', "<vector>", *wrong])
    assert list(faults_of(read_table(), "server/world", text)) == [header[1:-1] for header in wrong]


def in_one_build(file):
    """Twins in the two back ends are never linked together."""
    return str(file.relative_to(ROOT)).replace("platform/windows/", "platform/posix/")


def test_no_two_types_share_a_name_in_one_namespace():
    """The linker would pick one destructor for both, and say nothing."""
    homes = {}
    for file in (file for side in ("common", "protocol", "server", "client") for file in (ROOT / side).rglob("*.?pp")):
        spaces = []
        for line in file.read_text().splitlines():
            if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
                spaces.append(opened[1])
            elif line.startswith("} // namespace") and spaces:
                spaces.pop()
            elif (kind := DEFINITION.match(line)) and all(spaces):
                homes.setdefault("::".join([*spaces, kind[1]]), set()).add(in_one_build(file))
    assert len(homes) > 500
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_no_source_asks_which_system_it_is_for():
    asks = re.compile(r"^\s*#\s*(if|elif).*(_WIN32|_WIN64|__linux__|__unix__|__MINGW)", re.MULTILINE)
    sources = [file for side in ("common", "protocol", "server", "client") for file in (ROOT / side).rglob("*.?pp")]
    assert len(sources) > 500 and [file for file in sources if asks.search(file.read_text())] == []
