-- The beacons that players build. The block's data is its Beacon, so a rollback brings back its name and its owner.

local deeds = require("deeds")
local lighting = require("beacons.lighting")
local network = require("beacons.network")
local travel = require("beacons.travel")
local vector = require("common.vector")

local MOST_FOR_A_PLAYER = 8
local SPACING_BLOCKS = 128
local NAME_CHARACTERS = 24
local NEWS_SECONDS = 600 -- between two of one player's, who could otherwise relight one all day
local CELEBRATION_SECONDS = 10 -- likewise, for those who are near
local REACH_BLOCKS = 10

---@type Option[]
local COLOURS = {
    { id = "#ffb030", text = "Amber" }, { id = "#ff4020", text = "Red" }, { id = "#ff5ab4", text = "Rose" },
    { id = "#9c50ff", text = "Violet" }, { id = "#10c0ff", text = "Blue" }, { id = "#28e890", text = "Green" },
}

---@type table<string, number?> by the player's id
local next_news_at = {}

---@type table<string, number?> likewise
local next_celebration_at = {}

---@param pos Vector
---@param owner string
---@return string? # why no further beacon may burn there
local function objection(pos, owner)
    local neighbour = network.near(pos, SPACING_BLOCKS)[1]
    if neighbour then
        return ("%s burns too near. Beacons stand at least %d blocks apart."):format(neighbour.name, SPACING_BLOCKS)
    elseif network.count_of(owner) >= MOST_FOR_A_PLAYER then
        return ("You have %d beacons lit, which is the most. Put one out first."):format(MOST_FOR_A_PLAYER)
    elseif network.count() >= network.MOST_LIT then
        return "This world has all the lit beacons that it can hold."
    end
end

--- Makes the network agree with what is in the cell now. One that was copied or moved goes out, and so does one that a
--- rollback brings back where it could not be lit now.
---@param pos Vector
local function register(pos)
    if farvox.block(pos) ~= "beacon[lit=true]" then
        network.remove(pos)
        return
    end
    ---@type Beacon?
    local beacon = farvox.block_data(pos, "beacon")
    local is_in_place = beacon and vector.equal(beacon.pos, pos)
    if beacon and is_in_place and (network.at(pos) or not objection(pos, beacon.owner --[[@as string]])) then
        network.put(beacon)
    else
        network.remove(pos)
        farvox.set_block_properties(pos, { lit = false })
    end
end

--- Anyone who may build there tends a dark one. A lit one is its builder's, and the staff's.
---@param player Player
---@param pos Vector
---@return boolean, string?
local function may_tend(player, pos)
    local lit = network.at(pos)
    if farvox.block_name(pos) ~= "beacon" or vector.distance(player.position, pos) > REACH_BLOCKS then
        return false, "The beacon is out of your reach."
    elseif lit and lit.owner ~= player.id and not player:has_role("moderator") then
        return false, ("Only %s can change this beacon."):format(lit.builder)
    end
    return farvox.may_build(player, pos)
end

---@param player Player
---@param beacon Beacon
local function announce(player, beacon)
    deeds.done(player, "build_beacon")
    if farvox.now() < (next_celebration_at[player.id] or 0) then
        return
    end
    next_celebration_at[player.id] = farvox.now() + CELEBRATION_SECONDS
    local is_news = farvox.now() >= (next_news_at[player.id] or 0)
    if is_news then
        next_news_at[player.id] = farvox.now() + NEWS_SECONDS
    end
    lighting.celebrate(beacon, is_news and player.name .. " has lit a beacon of their own" or nil)
end

--- Lights it, or renames one that is lit.
---@param player Player
---@param pos Vector
---@param values table<string, any> its `name` and `colour`
---@return boolean, string?
local function dedicate(player, pos, values)
    local allowed, why = may_tend(player, pos)
    if not allowed then
        return false, why
    end
    local was, name = network.at(pos), values.name:match("^%s*(.-)%s*$")
    why = player.muted and "You cannot name a beacon while you are muted." or name == "" and "Give it a name." or nil
    if not was then
        why = why or not farvox.sees_sky(pos) and "A beacon needs open sky above it." or objection(pos, player.id)
    end
    if why or not farvox.set_block_properties(pos, { lit = true }) then
        return false, why or "The world cannot be changed just now. Try again soon."
    end
    ---@type Beacon
    local beacon = {
        pos = pos, name = name, colour = values.colour,
        owner = was and was.owner or player.id, builder = was and was.builder or player.name,
    }
    farvox.set_block_data(pos, "beacon", beacon)
    network.put(beacon)
    if not was then
        announce(player, beacon)
    end
    return true
end

---@param player Player
---@param pos Vector
---@return boolean, string?
local function put_out(player, pos)
    local allowed, why = may_tend(player, pos)
    if allowed then
        farvox.set_block_properties(pos, { lit = false })
        register(pos)
    end
    return allowed, why
end

---@param player Player
---@param pos Vector
---@return boolean shown
local function show_settings(player, pos)
    local is_lit, former = network.at(pos) ~= nil, farvox.block_data(pos, "beacon") or {}
    local count = ("You have lit %d of your %d."):format(network.count_of(player.id), MOST_FOR_A_PLAYER)
    return player:show_form { name = "own_beacon", title = "Your beacon", widgets = {
        { text = "Everyone will see its beam, and can travel here. " .. count, colour = "grey" },
        { type = "field", id = "name", text = "Name", max = NAME_CHARACTERS, value = former.name },
        { type = "choice", id = "colour", text = "Beam", options = COLOURS, value = former.colour or COLOURS[1].id },
        { type = "row", widgets = {
            { type = "button", id = "light", text = is_lit and "Save" or "Light it", primary = true, closes = true,
              on_press = function(_, values) return dedicate(player, pos, values) end },
            is_lit and { type = "button", id = "put_out", text = "Put it out", closes = true,
                         on_press = function() return put_out(player, pos) end } or nil,
        } },
    } }
end

farvox.behaviour("beacon", {
    public = true,
    on_change = function(event) register(event.pos) end,
    on_use = function(event)
        local player, pos = event.player, event.pos
        register(pos) -- a rollback of only its name is no change of the block
        local beacon, allowed, why = network.at(pos), may_tend(player, pos)
        if beacon then
            travel.offer(player, beacon, allowed and {
                type = "button", id = "settings", text = "Name and colour",
                on_press = function() show_settings(player, pos) end,
            } or nil)
        elseif not allowed then
            return why
        elseif not show_settings(player, pos) then
            return "Lighting a beacon of your own needs a newer game."
        end
    end,
})
