-- The screen of a lit beacon, and the journey along its light.

local arrival = require("beacons.arrival")
local compass = require("common.compass")
local deeds = require("deeds")
local guide = require("beacons.guide")
local network = require("beacons.network")
local sight = require("beacons.sight")
local vector = require("common.vector")

local STAY_BLOCKS = 10 -- how far from where the screen opened a journey may still begin
local FADE_SECONDS = 1
local LISTED_TOWERS = 4

local travel = {}

---@type table<Player, number?> until when a survey or a journey of theirs is under way
local busy_until = {}

---@param player Player
---@param seconds number
---@return boolean # false if they are busy already
local function occupy(player, seconds)
    if farvox.now() < (busy_until[player] or 0) then
        return false
    end
    busy_until[player] = farvox.now() + seconds
    return true
end

---@class Departure
---@field eye Vector from where the sight is judged
---@field feet Vector where the player stood
---@field beacon Beacon? that they used

---@param player Player
---@param from Departure
---@param to Beacon
---@return string? # why they cannot go
local function obstacle(player, from, to)
    if vector.distance(player.position, from.feet) > STAY_BLOCKS then
        return "You have gone too far from the light."
    elseif from.beacon and not network.at(from.beacon.pos) then
        return from.beacon.name .. " has gone out."
    elseif not network.at(to.pos) then
        return to.name .. " has gone out."
    end
    return select(2, player:may_travel(to.pos, "beacon"))
end

---@param player Player
---@param from Departure
---@param to Beacon
---@return string? # why they did not
local function arrive(player, from, to)
    local yaw = compass.yaw(from.eye, to.pos)
    local why_not, feet = obstacle(player, from, to), arrival.find(to.pos, yaw)
    if why_not or not feet then
        return why_not or ("There is no safe place to stand at %s."):format(to.name)
    end
    farvox.particles("beacon_sparks", player.position)
    player:teleport(feet, { yaw = yaw, pitch = -8 })
    player:show_title(to.name, { colour = to.colour })
    farvox.particles("beacon_sparks", vector.middle(feet))
    network.reveal_to(player, to)
    deeds.done(player, "beacon_travel")
end

---@param player Player
---@param from Departure
---@param to Beacon
---@return boolean, string?
local function depart(player, from, to)
    local why_not = obstacle(player, from, to)
    if why_not or not occupy(player, FADE_SECONDS + 1) then
        return false, why_not or "You are on your way already."
    end
    local area = farvox.keep_loaded(to.pos, to.pos)
    player:set_veil { colour = "#f4e2b0" }
    farvox.play_sound("beacon_travel", { player = player })
    farvox.after(FADE_SECONDS + 0.6, function() player:set_veil(nil) end) -- by when the ground there has come
    farvox.after(FADE_SECONDS, function()
        area:release()
        local failure = player.online and arrive(player, from, to)
        if failure then
            player:tell(failure)
        end
    end)
    return true
end

---@param from Departure
---@param name Widget
---@param pos Vector
---@param button Widget
---@return Widget
local function row_for(from, name, pos, button)
    name.grow, button.type, button.closes = true, "button", true
    return { type = "row", widgets = { name, { text = compass.in_words(from.eye, pos), colour = "grey" }, button } }
end

---@param from Departure
---@param beacons Beacon[]
---@return Widget
local function destinations(from, beacons)
    if #beacons == 0 then
        return { text = "None yet. Light another beacon, and you can travel between them.", colour = "grey" }
    end
    local rows = {}
    for index, beacon in ipairs(beacons) do
        local tooltip = beacon.builder and "Built by " .. beacon.builder
        rows[index] = row_for(from, { text = beacon.name, colour = beacon.colour, tooltip = tooltip }, beacon.pos, {
            id = "go " .. vector.key(beacon.pos), text = "Travel",
            on_press = function(player) return depart(player, from, beacon) end,
        })
    end
    return { type = "column", widgets = rows }
end

---@param from Departure
---@param tower Tower
---@return Widget
local function goal_row(from, tower)
    return row_for(from, { text = tower.name, tooltip = tower.place.title }, tower.pos, {
        id = "mark " .. vector.key(tower.pos), text = "Mark",
        on_press = function(player)
            guide.point(player, tower)
            player:set_look { yaw = compass.yaw(player.position, tower.pos), pitch = 0 }
        end,
    })
end

--- Shows a player where they can go: from a lit beacon, or else from where they stand.
---@param player Player
---@param beacon Beacon?
---@param action Widget? one more button
function travel.offer(player, beacon, action)
    if not player.shows_forms then
        player:tell("Travel between beacons needs a newer game.")
        return
    elseif not occupy(player, 5) then
        return
    end
    ---@type Departure
    local from = { eye = beacon and vector.middle(beacon.pos) or player.eye, feet = player.position, beacon = beacon }
    farvox.task(function()
        local widgets = {
            { type = "heading", text = "Beams in sight" },
            destinations(from, sight.lit_beacons(from.eye, beacon)),
        }
        for index, tower in ipairs(sight.dark_towers(from.eye, LISTED_TOWERS)) do
            widgets[#widgets + 1] = index == 1 and { type = "heading", text = "Dark towers in sight" } or nil
            widgets[#widgets + 1] = goal_row(from, tower)
        end
        local stay = { type = "button", text = "Stay", closes = true }
        widgets[#widgets + 1] = { type = "row", widgets = { stay, action } }
        busy_until[player] = nil
        player:show_form { name = "beacon", title = beacon and beacon.name or "Beacons", widgets = widgets }
    end)
end

farvox.follow("leave", function(event) busy_until[event.player] = nil end)

return travel
