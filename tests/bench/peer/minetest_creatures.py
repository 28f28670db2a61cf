#!/usr/bin/python3
"""Measures how many walking entities Minetest moves for each CPU-second, and prints one line of JSON.

They are as dense as those of tests/bench/creatures_bench.cpp. Each walks straight on, hops at a step, and turns every
two seconds. There are three figures, by how they keep out of each other: with the engine's `collide_with_objects`, with
a grid in Lua, and not at all. In Minetest's favour the ground is flat, nobody is connected, nothing is saved, they
have no other mind, and they take 11 steps a second where Farvox's take 20.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

import minetest

SETTINGS: minetest.Settings = {
    "mg_name": "flat", "mgflat_ground_level": 3, "max_forceloaded_blocks": 4096, "max_objects_per_block": 4096,
    "mg_flags": "nocaves,nodungeons,light,nodecorations,nobiomes,noores", "abm_interval": 3600,
    "nodetimer_interval": 3600, "server_map_save_interval": 3600, "server_unload_unused_data_timeout": 3600,
}

MOD = """
local COUNT, COLLISIONS = %d, "%s"
local SIDE, WARM_S, MEASURED_S, SHOVE_S = math.floor(48 * math.sqrt(COUNT / 50)), 2, 8, 0.2
local floor, random, walkers = math.floor, math.random, {}

local function walk(self, up)
    self.object:set_velocity({ x = self.x + self.shove_x, y = up, z = self.z + self.shove_z })
end

minetest.register_entity("bench:walker", {
    initial_properties = { physical = true, collide_with_objects = COLLISIONS == "engine", static_save = false,
                           collisionbox = { -0.4, 0, -0.4, 0.4, 1, 0.4 } },
    left = 0, cell = 1, x = 0, z = 0, shove_x = 0, shove_z = 0,
    on_step = function(self, seconds, moved)
        self.left = self.left - seconds
        if self.left <= 0 then
            local angle = random() * 2 * math.pi
            self.left, self.x, self.z = 1.5 + random(), 1.5 * math.cos(angle), 1.5 * math.sin(angle)
            self.object:set_yaw(angle)
            walk(self, 0)
        elseif moved.touching_ground and #moved.collisions > 1 and moved.collisions[2].axis ~= "y" then
            walk(self, 6)
        end
    end,
})

-- Each cell of the grid has the last walker who was in it, or false.
local ROW, grid = SIDE + 200, {}
for cell = 1, ROW * ROW do grid[cell] = false end

local function shove()
    for n = 1, #walkers do
        local one = walkers[n]
        local pos = one.object:get_pos()
        local cell, shove_x, shove_z = floor(pos.x + 100) * ROW + floor(pos.z + 100), 0, 0
        if grid[one.cell] == one then grid[one.cell] = false end
        for x = -ROW, ROW, ROW do
            for z = -1, 1 do
                local other = grid[cell + x + z]
                if other and (other.at_x - pos.x) ^ 2 + (other.at_z - pos.z) ^ 2 < 0.64 then
                    shove_x, shove_z = pos.x - other.at_x, pos.z - other.at_z
                end
            end
        end
        grid[cell], one.cell, one.at_x, one.at_z = one, cell, pos.x, pos.z
        if shove_x ~= one.shove_x or shove_z ~= one.shove_z then
            one.shove_x, one.shove_z = shove_x, shove_z
            walk(one, 0)
        end
    end
end

local function start()
    for _ = 1, COUNT do
        local object = minetest.add_entity({ x = random() * SIDE, y = 3.6, z = random() * SIDE }, "bench:walker")
        object:set_acceleration({ x = 0, y = -10, z = 0 })
        walkers[#walkers + 1] = object:get_luaentity()
    end
    local time, shoved_at, began, began_cpu, first = 0, 0, nil, nil, nil
    minetest.register_globalstep(function(seconds)
        time = time + seconds
        if COLLISIONS == "lua" and time - shoved_at >= SHOVE_S then
            shoved_at = time
            shove()
        end
        if not began and time >= WARM_S then
            began, began_cpu, first = time, os.clock(), walkers[1].object:get_pos()
        elseif began and time >= began + MEASURED_S then
            local cpu = os.clock() - began_cpu
            for _, one in ipairs(walkers) do assert(math.abs(one.object:get_pos().y - 4) < 3) end
            assert(vector.distance(first, walkers[1].object:get_pos()) > 0)
            minetest.log("action", ("moved %%.1f"):format(COUNT * (time - began) / cpu))
            minetest.request_shutdown()
        end
    end)
end

minetest.after(0, minetest.emerge_area, vector.new(-32, 0, -32), vector.new(SIDE + 32, 15, SIDE + 32),
    function(block, _, remaining)
        minetest.forceload_block(vector.multiply(block, 16), true)
        if remaining == 0 then minetest.after(3, start) end
    end)
"""


def measure(count: int, collisions: str) -> float:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        command = minetest.server_command(folder, MOD % (count, collisions), SETTINGS)
        _, log = minetest.run_timed(command, minetest.environment(folder))
    return float(re.findall(r"moved ([\d.]+)", log)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=5000, help="of the entities")
    parser.add_argument("--json", action="store_true", help="as for every benchmark; this one always prints JSON")
    entities = parser.parse_args().count
    print(json.dumps({collisions: measure(entities, collisions) for collisions in ("engine", "lua", "none")}))
