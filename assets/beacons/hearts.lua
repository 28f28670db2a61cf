-- The heart of a generated tower: dark, it begins the tower's trial; lit, it offers travel.

local lighting = require("beacons.lighting")
local network = require("beacons.network")
local part = require("beacons.trials.part")
local towers = require("beacons.towers")
local travel = require("beacons.travel")
local vector = require("common.vector")

local SOFT_GROUND_BLOCKS = 96 -- from a tower's foot, which takes in all that overhangs
local ARRIVAL_BLOCKS = 16 -- whoever enters this near the heart has come along the light

---@class Trial
---@field task string what a player is told at the tower's foot
---@field peaceful_task string?
---@field begin fun(tower: Tower, player: Player): string? the heart has been touched

---@type table<string, Trial>
local TRIALS = {
    climb = { task = "Find the way up its outside, and touch its heart.", begin = lighting.light },
    leaps = { task = "Climb the stair, and leap along the golden stones.", begin = lighting.light },
    chimes = require("beacons.trials.chimes"),
    lamps = require("beacons.trials.lamps"),
    flames = require("beacons.trials.flames"),
    fight = require("beacons.trials.fight"),
}

---@param pos Vector
---@return Tower? # if that cell is its heart
local function tower_with_heart(pos)
    local tower = towers.at(pos)
    return tower and vector.equal(tower.pos, pos) and tower or nil
end

--- Makes the network agree with what is in the cell now.
---@param pos Vector
local function register(pos)
    local tower = farvox.block_name(pos) == "beacon_heart" and part.is_lit(pos) and tower_with_heart(pos)
    if not tower then
        network.remove(pos)
    elseif not network.at(pos) then
        network.put(lighting.beacon_of(tower))
    end
end

farvox.behaviour("beacon_heart", {
    public = true,
    on_change = function(event) register(event.pos) end,
    on_use = function(event)
        local tower = tower_with_heart(event.pos)
        if not tower then
            return "Away from its tower, this heart is only a stone."
        elseif towers.is_lit(tower) then
            register(event.pos)
            travel.offer(event.player, network.at(event.pos))
            return nil
        elseif not event.player:has_role("builder") then
            return part.VISITORS
        end
        return (TRIALS[tower.trial] or TRIALS.climb).begin(tower, event.player)
    end,
})

---@type table<Player, string?> the id of the tower that last greeted them
local greeted = {}

farvox.follow("enter_place", function(event)
    local player, tower = event.player, towers.of(event.place)
    if not tower or greeted[player] == tower.place.id then
        return
    end
    greeted[player] = tower.place.id
    if network.at(tower.pos) then
        if vector.distance(player.position, tower.pos) > ARRIVAL_BLOCKS then
            player:show_title(tower.name, { subtitle = "Use its heart, at the top, to travel", colour = tower.colour })
        end
        return
    end
    local trial = TRIALS[tower.trial] or TRIALS.climb
    local task = farvox.difficulty() == "peaceful" and trial.peaceful_task or trial.task
    player:show_title(tower.name, { subtitle = task, colour = tower.colour, seconds = 6 })
    player:tell(("The beacon %s is dark. %s No fall hurts beside a tower."):format(tower.name, task))
end)

farvox.follow("leave", function(event) greeted[event.player] = nil end)

-- So a slip costs only the climb, and the quick way down is to jump.
farvox.on("harm", function(event)
    local pos = event.player.position
    if event.cause == "fall" and farvox.places.nearest(pos, "beacon", SOFT_GROUND_BLOCKS) then
        farvox.particles("beacon_sparks", pos)
        return false
    end
end)
