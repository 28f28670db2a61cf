-- Which way it is to the nearest place that a goal points to.

local compass = require("common.compass")
local vector = require("common.vector")
local wording = require("common.wording")

local directions = {}

-- A search is made again once a player has gone this far.
local STALE_BLOCKS = 256

-- From this near it is marked on the compass, until they are there.
local MARKED_BLOCKS = 400

local HERE_BLOCKS = 24

---@type table<Player, table<string, { from: Vector, place: Place? }>>
local searches = {}

---@param player Player
---@param goal Goal?
---@return Place?
local function place_for(player, goal)
    if not goal or not goal.points or not goal.needs then
        return nil
    end
    local here, own = player.position, searches[player] or {}
    local search = own[goal.needs]
    if not search or vector.over_ground(search.from, here) > STALE_BLOCKS then
        local from = { x = here.x, y = 0, z = here.z }
        search = { from = from, place = farvox.places.nearest(from, goal.needs) }
    end
    searches[player], own[goal.needs] = own, search
    return search.place
end

--- Such as `1,200 blocks north-east`. It is rough, so that there is something left to find.
---@param player Player
---@param goal Goal?
---@return string?
function directions.text(player, goal)
    local place, here = place_for(player, goal), player.position
    if not place then
        return nil
    end
    local blocks = vector.over_ground(here, place.origin)
    if blocks < HERE_BLOCKS then
        local rise = place.origin.y - here.y
        return rise > HERE_BLOCKS and "above you" or rise < -HERE_BLOCKS and "below you" or "here"
    end
    return compass.in_words(here, place.origin, blocks < 500 and 50 or 100)
end

---@param player Player
---@param goal Goal? that they follow
function directions.mark(player, goal)
    local place = place_for(player, goal)
    local blocks = place and vector.over_ground(player.position, place.origin)
    player:set_marker("goal", place and blocks >= HERE_BLOCKS and blocks < MARKED_BLOCKS and {
        pos = place.origin, label = wording.capitalised(place.title), colour = "gold", horizon = true,
    } or nil)
end

farvox.follow("leave", function(event) searches[event.player] = nil end)

return directions
