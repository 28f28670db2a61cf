-- What villagers know of the places around them, and the marks that this leaves on a player's map.

local lots = require("villages.lots")
local village = require("villages.village")

local rumours = {}

local KNOWN_WITHIN = 1500
local SCOUTED_WITHIN = 6000
local SCOUTED = { "beacon", "village", "lair" }
local BLOCKS_A_MINUTE = 270
local WINDS = { "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west" }

-- By a place's tag or a word of its kind. The first that fits is taken.
local ICONS = {
    { "village", "village" }, { "beacon", "beacon" }, { "lair", "skull" }, { "dungeon", "cave" }, { "mine", "cave" },
    { "wreck", "ship" }, { "tree", "tree" }, { "ruin", "ruin" },
}

---@param place Place
---@return string
local function icon_of(place)
    for _, entry in ipairs(ICONS) do
        if place.tags[entry[1]] or place.kind:find(entry[1], 1, true) then
            return entry[2]
        end
    end
    return "question"
end

---@param place Place
---@return string
function rumours.label(place)
    if place.tags.village then
        return village.name(place)
    end
    return place.title:gsub("^%l", string.upper) .. (place.tags.beacon and " beacon" or "")
end

---@param from Vector
---@param to Vector
---@return string direction such as `north-east`
---@return integer blocks over the ground, rounded as one would say it
function rumours.way(from, to)
    local east, south = to.x - from.x, to.z - from.z
    local wind = math.floor(math.atan(east, -south) / (math.pi / 4) + 0.5) % #WINDS + 1
    return WINDS[wind], math.max(1, math.floor(math.sqrt(east * east + south * south) / 50 + 0.5)) * 50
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
        if is_scout and farvox.places.has(tag) then
            add(farvox.places.near(home.origin, SCOUTED_WITHIN, tag), 1)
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
        local first = is_scout and 0 or self.number * 2 + (self.place and lots.draw(self.place.id, "rumours", 8) or 0)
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
    local direction, blocks = rumours.way(from, place.origin)
    local minutes = math.ceil(blocks / BLOCKS_A_MINUTE)
    return ("%s? Go %s for about %d blocks. That is %s on foot."):format(rumours.label(place), direction, blocks,
        minutes == 1 and "a minute" or minutes .. " minutes")
end

---@param place Place
---@return string
local function mark_id(place)
    return "village_mark " .. place.id
end

--- It shows on the compass and the horizon until the player gets there.
---@param player Player
---@param place Place
---@param is_reached boolean
---@return boolean false if their map holds no more marks
function rumours.mark(player, place, is_reached)
    return (pcall(player.set_marker, player, mark_id(place), {
        pos = place.origin, label = rumours.label(place), icon = icon_of(place),
        colour = is_reached and "white" or "cyan", horizon = not is_reached, keep = true,
    }))
end

--- A village is marked for whoever comes to it. A beacon has a mark of its own.
---@param player Player
---@param place Place
function rumours.reached(player, place)
    local was_told = player:has_marker(mark_id(place))
    if was_told and place.tags.beacon then
        player:set_marker(mark_id(place), nil)
    elseif was_told or place.tags.village then
        rumours.mark(player, place, true)
    end
end

return rumours
