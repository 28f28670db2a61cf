-- Each player has one dark tower on their compass: the one that they chose, or else the nearest in sight.

local bearings = require("beacons.bearings")
local lighting = require("beacons.lighting")
local network = require("beacons.network")
local sight = require("beacons.sight")

local SETTLE_SECONDS = 3 -- so that the search is no part of joining

---@class Goal
---@field pos Vector of the tower's heart
---@field foot Vector where the marker stands, so that it does not cover the tower
---@field name string

local guide = {}

---@param player Player
---@return Goal? # unless it has been lit since
local function goal_of(player)
    local goal = farvox.player_data(player, "beacon_goal")
    return goal and not network.at(goal.pos) and goal or nil
end

---@param player Player
---@param goal Goal?
local function show(player, goal)
    player:set_marker("beacon goal", goal and { pos = goal.foot, label = goal.name, icon = "tower", horizon = true })
end

---@param player Player
---@param tower Tower
function guide.point(player, tower)
    farvox.set_player_data(player, "beacon_goal", { pos = tower.pos, foot = tower.place.origin, name = tower.name })
    show(player, goal_of(player))
end

---@param player Player
local function refresh(player)
    show(player, goal_of(player))
    farvox.task(function()
        farvox.wait(SETTLE_SECONDS)
        local tower = player.online and not goal_of(player) and sight.dark_towers(player.eye, 1)[1]
        if not tower or not player.online then
            return
        end
        if not farvox.player_data(player, "beacon_goal") then
            local way = bearings.in_words(player.position, tower.pos)
            player:tell(("The dark beacon %s stands %s. Go there, and light it."):format(tower.name, way))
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
