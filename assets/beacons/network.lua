-- The beacons that are lit, each with its beam and its marker. The storage has them as "beacon:X,Y,Z".

local vector = require("common.vector")

local PREFIX = "beacon:"
local REVEAL_BLOCKS = 1024
local MARKER_BLOCKS = 3000 -- from further away the beam is mark enough
local MOST_MARKERS = 1536 -- of the 2,048 that the base game may have for everyone
local SHOWN_PER_TICK = 100

---@class Beacon
---@field pos Vector of its heart
---@field name string
---@field colour string
---@field owner string? the id of the player who built it
---@field builder string? their name at that time

local network = { BEAM_BLOCKS = 1200, MOST_LIT = 16384 }

--- In no order. It is a list, since `pairs` would sort a table of thousands at every search.
---@type Beacon[]
local all = {}

---@type table<string, integer> the place in `all`, by position
local indices = {}

---@type table<string, boolean?>
local is_marked = {}
local markers = 0

---@param beacon Beacon
---@return Marker
local function marker_of(beacon)
    return {
        pos = beacon.pos, label = beacon.name, colour = beacon.colour, icon = "beacon",
        horizon = true, range = MARKER_BLOCKS, reveal = REVEAL_BLOCKS,
    }
end

---@param beacon Beacon
---@param rises boolean?
local function show(beacon, rises)
    local key = vector.key(beacon.pos)
    farvox.set_beam(PREFIX .. key, {
        pos = beacon.pos, colour = beacon.colour, height = network.BEAM_BLOCKS, width = 1.1, rises = rises,
    })
    farvox.web_map.set(PREFIX .. key, {
        layer = "Beacons", pos = beacon.pos, label = beacon.name, colour = beacon.colour, icon = "beacon",
        detail = beacon.builder and "Built by " .. beacon.builder,
    })
    if not is_marked[key] and markers < MOST_MARKERS then
        is_marked[key], markers = true, markers + 1
    end
    if is_marked[key] then
        farvox.set_marker(PREFIX .. key, marker_of(beacon))
    end
end

---@param beacon Beacon
local function remember(beacon)
    local key = vector.key(beacon.pos)
    indices[key] = indices[key] or #all + 1
    all[indices[key]] = beacon
end

---@return integer
function network.count()
    return #all
end

---@param pos Vector
---@return Beacon?
function network.at(pos)
    return all[indices[vector.key(pos)]]
end

--- Adds one, or replaces that of the same position.
---@param beacon Beacon
function network.put(beacon)
    farvox.storage.set(PREFIX .. vector.key(beacon.pos), beacon)
    remember(beacon)
    show(beacon, true)
end

---@param pos Vector
function network.remove(pos)
    local key = vector.key(pos)
    local index = indices[key]
    if not index then
        return
    end
    all[index], indices[vector.key(all[#all].pos)] = all[#all], index
    all[#all], indices[key] = nil, nil
    farvox.storage.set(PREFIX .. key, nil)
    farvox.set_beam(PREFIX .. key, nil)
    farvox.web_map.set(PREFIX .. key, nil)
    if is_marked[key] then
        is_marked[key], markers = nil, markers - 1
        farvox.set_marker(PREFIX .. key, nil)
    end
end

--- Past the most markers for everyone, a beacon still reveals the map to whoever comes to it.
---@param player Player
---@param beacon Beacon
function network.reveal_to(player, beacon)
    if not is_marked[vector.key(beacon.pos)] then
        local marker = marker_of(beacon)
        marker.seconds = 120
        player:set_marker("beacon here", marker)
    end
end

---@param pos Vector
---@param blocks number
---@return Beacon[] # the nearest first
function network.near(pos, blocks)
    local found, squares = {}, {}
    for _, beacon in ipairs(all) do
        local square = (beacon.pos.x - pos.x) ^ 2 + (beacon.pos.z - pos.z) ^ 2
        if square <= blocks * blocks then
            found[#found + 1], squares[beacon] = beacon, square
        end
    end
    table.sort(found, function(a, b) return squares[a] < squares[b] end)
    return found
end

---@param owner string a player's id
---@return integer
function network.count_of(owner)
    local count = 0
    for _, beacon in ipairs(all) do
        count = count + (beacon.owner == owner and 1 or 0)
    end
    return count
end

local stored = farvox.storage.keys(PREFIX)
for _, key in ipairs(stored) do
    remember(farvox.storage.get(key))
end

farvox.task(function()
    for number, key in ipairs(stored) do
        local beacon = all[indices[key:sub(#PREFIX + 1)]]
        if beacon then
            show(beacon)
        end
        if number % SHOWN_PER_TICK == 0 then
            farvox.wait()
        end
    end
    stored = {}
end)

return network
