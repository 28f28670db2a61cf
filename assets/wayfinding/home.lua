-- Marks the spawn for everyone, and each player's bed for them.

local pulse = require("living.pulse")
local vector = require("common.vector")

--- Where each player's bed is marked, or false for nowhere.
---@type table<Player, string|false>
local marked = {}

-- Finding the spawn takes a moment, which a server that nobody has joined need not spend.
local function mark_spawn()
    local marker = { pos = farvox.spawn_point(), label = "Spawn", icon = "home", colour = "white", horizon = true }
    farvox.set_marker("spawn", marker)
end

--- A bed can be looked at only while its place is loaded, so the last sight of a missing one is stored.
---@param player Player
---@param bed Vector
---@return string? place unless the bed is gone
local function place_of_bed(player, bed)
    local place = vector.key(bed)
    local was_lost = farvox.player_data(player, "lost_bed") == place
    local is_lost = was_lost
    if farvox.is_loaded(bed) then
        is_lost = not farvox.block_name(bed):find("bed$")
    end
    if is_lost ~= was_lost then
        farvox.set_player_data(player, "lost_bed", is_lost and place or nil)
    end
    return not is_lost and place or nil
end

---@param player Player
local function mark_bed(player)
    local bed = player.bed
    local place = bed and place_of_bed(player, bed) or false
    if place ~= (marked[player] or false) then
        marked[player] = place
        local marker = { pos = bed, label = "Your bed", icon = "bed", colour = "red", horizon = true }
        player:set_marker("bed", place and marker or nil)
    end
end

pulse.follow(mark_bed)
farvox.follow("leave", function(event) marked[event.player] = nil end)
farvox.follow("join", mark_spawn)
if #farvox.players() > 0 then
    mark_spawn()
end
