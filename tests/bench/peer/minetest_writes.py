#!/usr/bin/python3
"""Measures how fast a Minetest mod writes blocks, singly and by the box, and prints one line of JSON.

The work is that of tests/bench/mods_bench.cpp, on flat ground that is loaded already. Only the CPU time inside the
mod's calls counts: saving is left out, and there is no rollback log.
"""

import argparse
import json
import re
import statistics
import tempfile
from pathlib import Path

import minetest

ROUNDS = 5
SETTINGS: minetest.Settings = {"mg_name": "flat", "mgflat_ground_level": -1,
                               "mg_flags": "nocaves,nodungeons,light,nodecorations,nobiomes,noores"}

MOD = """
local SIDE, WRITES = 80, 100000
local names = { "default:brick", "default:wood", "default:cobble", "default:sandstone" }

local function singles(stride)
    return function(low)
        local set_node, floor, nodes = minetest.set_node, math.floor, {}
        for n, name in ipairs(names) do nodes[n] = { name = name } end
        for n = 0, WRITES - 1 do
            local cell = (n * stride + 32 * SIDE * SIDE) %% (SIDE * SIDE * SIDE)
            set_node({ x = low.x + cell %% SIDE, y = low.y + floor(cell / (SIDE * SIDE)),
                       z = low.z + floor(cell / SIDE) %% SIDE }, nodes[n %% 4 + 1])
        end
    end
end

local function box(with_light)
    return function(low, high)
        local ids = {}
        for n, name in ipairs(names) do ids[n] = minetest.get_content_id(name) end
        local manip = minetest.get_voxel_manip()
        local first, last = manip:read_from_map(low, high)
        local area, cells = VoxelArea:new({ MinEdge = first, MaxEdge = last }), manip:get_data()
        for y = 0, SIDE - 1 do
            for z = 0, SIDE - 1 do
                local row, id = area:index(low.x, low.y + y, low.z + z), ids[(y + z) %% 4 + 1]
                for cell = row, row + SIDE - 1 do cells[cell] = id end
            end
        end
        manip:set_data(cells)
        manip:write_to_map(with_light)
    end
end

local works = { { "in_order", singles(1) }, { "scattered", singles(104729) }, { "box", box(true) },
                { "box_unlit", box(false) } }

local function run(number)
    if number == %d * #works then
        return minetest.request_shutdown()
    end
    local name, work = unpack(works[number %% #works + 1])
    local low = vector.new(number * 160, -32, 0)
    local high = vector.add(low, SIDE - 1)
    minetest.emerge_area(vector.subtract(low, 1), vector.add(high, 1), function(_, _, remaining)
        if remaining > 0 then return end
        minetest.after(0, function()
            collectgarbage()
            local began = os.clock()
            work(low, high)
            local seconds = os.clock() - began
            assert(minetest.get_node({ x = low.x, y = 0, z = low.z }).name == names[1])
            minetest.log("action", ("wrote %%s in %%.6f"):format(name, seconds))
            run(number + 1)
        end)
    end)
end
minetest.after(0, run, 0)
"""


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        command = minetest.server_command(folder, MOD % ROUNDS, SETTINGS)
        _, log = minetest.run_timed(command, minetest.environment(folder))
    seconds: dict[str, list[float]] = {}
    for name, taken in re.findall(r"wrote (\w+) in ([\d.]+)", log):
        seconds.setdefault(name, []).append(float(taken))
    return {f"{name}_s": statistics.median(rounds) for name, rounds in seconds.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    parser.parse_args()
    print(json.dumps(measure()))
