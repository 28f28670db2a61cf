-- What villagers know of the places around them.

local compass = require("common.compass")
local names = require("exploring.names")
local vector = require("common.vector")

local rumours = {}

local KNOWN_WITHIN = 1500
local SCOUTED_WITHIN = { 1500, 3000, 6000 } -- by turns, since each place that is found is laid out within the tick
local SCOUTED = { "beacon", "village", "lair" }
local BLOCKS_A_MINUTE = 270

---@param from Vector
---@param place Place
---@return string # rounded as one would say it
function rumours.way(from, place)
    return compass.in_words(from, place.origin, 50)
end

---@param place Place
---@return string its name, and what it is if that does not say
function rumours.label(place)
    local name = names.of(place)
    return name:lower():find(place.title:lower(), 1, true) and name or ("%s (%s)"):format(name, place.title)
end

--- The nearest place of each kind around a village, the nearest first.
---@param home Place
---@param is_scout boolean who also knows where the far ones of most note are
---@return Place[]
local function surroundings(home, is_scout)
    local found, kinds = {}, {}
    ---@param places Place[]
    ---@param most integer
    local function add(places, most)
        for _, place in ipairs(places) do
            if most > 0 and place.id ~= home.id and not kinds[place.kind] then
                found[#found + 1], kinds[place.kind], most = place, true, most - 1
            end
        end
    end
    for _, tag in ipairs(SCOUTED) do
        local known = #found
        for _, blocks in ipairs(is_scout and farvox.places.has(tag) and SCOUTED_WITHIN or {}) do
            if #found == known then
                add(farvox.places.near(home.origin, blocks, tag), 1)
            end
        end
    end
    add(farvox.places.near(home.origin, KNOWN_WITHIN), math.maxinteger)
    return found
end

--- Neighbours know different ones, so it pays to ask around.
---@param self Person
---@return Place[]
function rumours.known_to(self)
    if not self.known then
        local is_scout = self.calling == "scout"
        local around = self.place and surroundings(self.place, is_scout) or {}
        local first = is_scout and 0 or (self.number - 1) * 2
        self.known = {}
        for nth = 1, math.min(self.trade.knows, #around) do
            self.known[nth] = around[(first + nth - 1) % #around + 1]
        end
    end
    return self.known
end

---@param from Vector
---@param place Place
---@return string
function rumours.tell(from, place)
    local minutes = math.ceil(vector.over_ground(from, place.origin) / BLOCKS_A_MINUTE)
    return ("%s? Go about %s. That is %s on foot."):format(names.of(place), rumours.way(from, place),
        minutes == 1 and "a minute" or minutes .. " minutes")
end

return rumours
