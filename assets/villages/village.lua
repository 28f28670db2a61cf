-- A village's name, style and spots. All of it follows from the seed, and nothing is stored.

local compass = require("common.compass")
local lots = require("common.lots")
local styles = require("villages.styles")

---@class VillagePlan
---@field doors table<integer, Spot> the doorstep of each piece that has one, which faces its door
---@field work table<string, Spot[]> by trade; each faces what is worked at
---@field gather Spot[]
---@field numbers table<integer, integer> by the index of a person's spot: which of its people they are, from 1

local village = {}

--- A mod's own kind with the tag `village` has the people of the first style.
---@param place Place?
---@return VillageStyle
function village.style(place)
    return place and styles[place.kind:match("^(%a+)_village$") or ""] or styles.timber
end

---@param place Place
---@return string
function village.name(place)
    local style = village.style(place)
    return lots.pick(place.id, "start", style.starts) .. lots.pick(place.id, "end", style.ends)
end

---@param spot Spot
---@return Vector # the cell that it faces
function village.ahead(spot)
    return compass.beside(spot.pos, spot.facing)
end

---@type table<string, VillagePlan> for as long as any of its people is in mind
local plans = setmetatable({}, { __mode = "v" })

---@param place Place
---@return VillagePlan
function village.plan(place)
    local plan = plans[place.id]
    if plan then
        return plan
    end
    plan = { doors = {}, work = {}, gather = {}, numbers = {} }
    local people = 0
    for _, spot in ipairs(farvox.places.spots(place)) do
        if spot.name == "doorstep" then
            plan.doors[spot.piece] = spot
        elseif spot.name == "gather" then
            table.insert(plan.gather, spot)
        elseif spot.name == "work" then
            local trade = spot.data.trade or "farmer"
            plan.work[trade] = plan.work[trade] or {}
            table.insert(plan.work[trade], spot)
        elseif spot.name == "villager" then
            people = people + 1
            plan.numbers[spot.index] = people
        end
    end
    plans[place.id] = plan
    return plan
end

return village
