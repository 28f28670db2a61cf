-- Each player has one dark tower on their compass: the one that they chose, or else the nearest in sight.

local compass = require("common.compass")
local lighting = require("beacons.lighting")
local network = require("beacons.network")
local sight = require("beacons.sight")
local vector = require("common.vector")

local SETTLE_SECONDS = 3 -- so that the search is no part of joining
local FIRST_JOURNEY_BLOCKS = 1000

---@class BeaconGoal
---@field pos Vector of the tower's heart
---@field top Vector where the marker stands, so that it does not cover the tower
---@field name string

local guide = {}

---@param player Player
---@return BeaconGoal? # unless it has been lit since
local function goal_of(player)
    local goal = farvox.player_data(player, "beacon_goal")
    return goal and not network.at(goal.pos) and goal or nil
end

---@param player Player
---@param goal BeaconGoal?
local function show(player, goal)
    player:set_marker("beacon goal", goal and { pos = goal.top, label = goal.name, icon = "tower", horizon = true })
end

---@param player Player
---@param tower Tower
function guide.point(player, tower)
    local top = { x = tower.place.origin.x, y = tower.place.to.y, z = tower.place.origin.z }
    farvox.set_player_data(player, "beacon_goal", { pos = tower.pos, top = top, name = tower.name })
    show(player, goal_of(player))
end

--- The spawn faces north to a tower that can be reached on foot, so a newcomer gets that one even if another is nearer.
---@param player Player
---@return Tower?
local function choose(player)
    local is_new = not farvox.player_data(player, "beacon_goal")
    local eye = player.eye -- they may leave during the search
    local towers = sight.dark_towers(eye, is_new and 3 or 1)
    for _, tower in ipairs(towers) do
        local north = eye.z - tower.pos.z
        if north > math.abs(tower.pos.x - eye.x) and north < FIRST_JOURNEY_BLOCKS then
            return tower
        end
    end
    return towers[1]
end

--- On an older server the towers near the spawn burn already, and the way to a dark one is along their light.
---@param player Player
---@param tower Tower
local function welcome(player, tower)
    local here = player.position
    player:tell(("The dark beacon %s stands %s. Go there, and light it."):format(tower.name,
        compass.in_words(here, tower.pos)))
    local lit = network.near(here, vector.over_ground(here, tower.pos))[1]
    if lit then
        player:tell(("%s burns already, %s. From a lit beacon you can travel to others."):format(lit.name,
            compass.in_words(here, lit.pos)))
    end
end

---@param player Player
local function refresh(player)
    show(player, goal_of(player))
    farvox.task(function()
        farvox.wait(SETTLE_SECONDS)
        local tower = player.online and not goal_of(player) and choose(player)
        if not tower or not player.online then
            return
        end
        if not farvox.player_data(player, "beacon_goal") then
            welcome(player, tower)
        end
        guide.point(player, tower)
    end)
end

if farvox.places.has("beacon") then
    farvox.follow("join", function(event) refresh(event.player) end)
    for _, player in ipairs(farvox.players()) do
        refresh(player)
    end
    lighting.follow(function(beacon)
        for _, player in ipairs(beacon.owner and {} or farvox.players()) do -- a player's own is nobody's goal
            if not goal_of(player) then
                refresh(player)
            end
        end
    end)
end

return guide
