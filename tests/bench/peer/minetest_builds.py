#!/usr/bin/python3
"""Has Minetest make a world with lopsided builds, imports it while Minetest is still running, and checks each block.

Doors and beds are placed by Minetest Game's own code, for a player who looks each way, and the rest by its functions
for directions. So what is expected here owes nothing to how the importer reads param2.
"""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import minetest

# Ours, and the same along Minetest's axes, where north is +Z.
WAYS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
SETTINGS: minetest.Settings = {"mg_name": "singlenode", "server_map_save_interval": 0.2}

# A row of builds for each way, across the edges of map blocks and of our chunks and tiles.
MOD = """
local ways = {%s}
local function build(name, dir, z)
    local function put(x, node, param2) minetest.set_node({x = x, y = 2, z = z}, {name = node, param2 = param2}) end
    local function wall(x) minetest.set_node({x = x + dir.x, y = 2, z = z + dir.z}, {name = "default:stone"}) end
    local player = {get_look_dir = function() return dir end, get_player_name = function() return "" end,
                    is_player = function() return true end, get_player_control = function() return {} end}
    local function place(x, item)
        local aim = {type = "node", under = {x = x, y = 1, z = z}, above = {x = x, y = 2, z = z}}
        minetest.registered_items[item].on_place(ItemStack(item), player, aim)
    end
    put(-12, "stairs:stair_wood", minetest.dir_to_facedir(dir))
    place(-8, "doors:door_wood")
    place(-4, "beds:bed_bottom")
    put(0, "default:fence_wood")
    minetest.set_node({x = dir.x, y = 2, z = z + dir.z}, {name = "default:fence_wood"})
    wall(4)
    put(4, "default:torch_wall", minetest.dir_to_wallmounted(dir))
    wall(8)
    put(8, "default:sign_wall_wood", minetest.dir_to_wallmounted(dir))
    minetest.get_meta({x = 8, y = 2, z = z}):set_string("text", "Wall to the\\n" .. name)
    put(12, "default:chest", minetest.dir_to_facedir(dir))
    minetest.get_meta({x = 12, y = 2, z = z}):get_inventory():set_stack("main", 3, "default:stick 7")
    put(16, "default:tree", dir.x ~= 0 and 12 or 4)
end
minetest.after(0, minetest.emerge_area, vector.new(-20, 0, -20), vector.new(20, 4, 20), function(_, _, remaining)
    if remaining == 0 then
        for x = -16, 19 do
            for z = -12, 8 do minetest.set_node({x = x, y = 1, z = z}, {name = "default:dirt_with_grass"}) end
        end
        for index, way in ipairs(ways) do build(way[1], vector.new(way[2], 0, way[3]), 4 * index - 12) end
        minetest.after(1, minetest.log, "action", "built and saved")
    end
end)
""" % ", ".join(f'{{"{name}", {x}, {z}}}' for name, (x, z) in WAYS.items())

Place = tuple[int, int, int]


def expected_blocks() -> dict[Place, list[str]]:
    """By our coordinates: the words that the state must have."""
    blocks: dict[Place, list[str]] = {}
    for index, (way, (step_x, step_z)) in enumerate(WAYS.items(), 1):
        z = -1 - (4 * index - 12)
        blocks |= {
            (-12, 0, z): ["stairs", f"facing={way}"],
            (-8, 0, z): ["door", f"facing={OPPOSITE[way]}"],  # the side that it is on, which is the near one
            (-8, 1, z): ["door", f"facing={OPPOSITE[way]}"],
            (-4, 0, z): ["bed", f"facing={way}", "foot"],
            (-4 + step_x, 0, z - step_z): ["bed", f"facing={way}", "head"],
            (0, 0, z): ["fence", f"{way}=true"],
            (step_x, 0, z - step_z): ["fence", f"{OPPOSITE[way]}=true"],
            (4, 0, z): ["torch", f"={way}"],
            (8, 0, z): ["sign", f"facing={OPPOSITE[way]}"],
            (12, 0, z): ["chest", f"facing={OPPOSITE[way]}"],
            (16, 0, z): ["log", "axis=x" if step_x else "axis=z"],
        }
    return blocks


def import_while_open(server: Path, folder: Path) -> None:
    command = minetest.server_command(folder, MOD, SETTINGS)
    with minetest.running(command, minetest.environment(folder), subprocess.PIPE) as process:
        assert process.stdout
        if not any("built and saved" in line for line in process.stdout):
            sys.exit("Minetest ended before it had built")
        subprocess.run([server, "import", folder / "world", "--data", folder / "farvox"], stdout=sys.stderr, check=True)
        if process.poll() is not None:
            sys.exit("Minetest did not outlive the import")


def find_faults(server: Path, world: Path) -> list[str]:
    blocks = expected_blocks()
    script = "".join("getblock %d %d %d\n" % place for place in blocks) + "stop\n"
    command: list[str | Path] = [server, "--data", world, "--bind=127.0.0.1", "--port=0"]
    states = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120, check=True).stdout
    faults = [f"{place} is {state}, and should have {words}"
              for (place, words), state in zip(blocks.items(), states.splitlines()[:len(blocks)], strict=True)
              if not all(word in state for word in words)]
    with closing(sqlite3.connect(world / "world.db")) as database:
        data = [row[0].decode() for row in database.execute("SELECT data FROM block_data ORDER BY x, z DESC")]
    if data != [f"Wall to the\n{way}" for way in WAYS] + ["2 stick 7\n"] * len(WAYS):
        faults.append(f"the signs and chests hold {data}")
    return faults


def main() -> None:
    built = Path(__file__).resolve().parents[3] / "build/bin/farvox-server"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", type=Path, default=built, help="the program to check")
    parser.add_argument("--keep", type=Path, help="a new folder for both worlds, to look at them afterwards")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        import_while_open(arguments.server, folder)
        faults = find_faults(arguments.server, folder / "farvox")
    print(json.dumps({"checked": len(expected_blocks()), "faults": faults}))
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
