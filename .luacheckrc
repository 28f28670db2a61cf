std = "lua54"
read_globals = { "farvox" }
not_globals = { "collectgarbage", "debug", "dofile", "io", "load", "loadfile", "os", "package" }
max_line_length = 120

-- The benchmarks' mods for Minetest.
files["tests/bench/peer"] = { std = "luajit", read_globals = { "minetest", "vector", "VoxelArea", "VoxelManip" } }
