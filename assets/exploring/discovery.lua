-- A place that a player enters for the first time is named to them, and stays on their map.

local names = require("exploring.names")

local discovery = {}

local FOUND_COLOUR, RUMOUR_COLOUR = "#d8cdb4", "#ff9c60"
local FOUND_RANGE = 192

-- The first of these that is a place's kind or one of its tags gives its icon.
local ICONS = {
    { "lair", "skull" }, { "giant_tree", "tree" }, { "watchtower", "tower" }, { "wreck", "ship" }, { "ruin", "ruin" },
    { "dungeon", "cave" }, { "camp", "flag" }, { "wonder", "star" }, { "village", "village" },
}

---@param place Place
---@return string
local function icon_of(place)
    for _, entry in ipairs(ICONS) do
        if place.kind == entry[1] or place.tags[entry[1]] then
            return entry[2]
        end
    end
    return "pin"
end

---@param player Player
---@param place Place
---@return boolean # whether they have been there, or have read of it
function discovery.knows(player, place)
    return player:has_marker("found " .. place.id) or player:has_marker("rumour " .. place.id)
end

-- It shows on the horizon from any distance, until they get there.
---@param player Player
---@param place Place
---@return boolean # false if their map is full
function discovery.add_rumour(player, place)
    return (pcall(player.set_marker, player, "rumour " .. place.id, {
        pos = place.origin, label = names.of(place), icon = "question", colour = RUMOUR_COLOUR,
        horizon = true, keep = true, reveal = 96,
    }))
end

-- A full map takes no more, but still lets the place be named.
---@param player Player
---@param place Place
function discovery.add_find(player, place)
    pcall(player.set_marker, player, "found " .. place.id, {
        pos = place.origin, label = names.of(place), icon = icon_of(place), colour = FOUND_COLOUR,
        horizon = true, range = FOUND_RANGE, keep = true,
    })
end

farvox.follow("enter_place", function(event)
    local player, place = event.player, event.place
    if player:has_marker("rumour " .. place.id) then
        player:set_marker("rumour " .. place.id, nil)
    end
    -- Beacons and villages introduce themselves.
    if place.tags.beacon or place.tags.village or player:has_marker("found " .. place.id) then
        return
    end
    local name = names.of(place)
    discovery.add_find(player, place)
    local says_what_it_is = name:lower():find(place.title:lower(), 1, true)
    player:show_title(name, { subtitle = not says_what_it_is and place.title or nil, seconds = 4 })
    farvox.play_sound("place_found", { player = player })
end)

return discovery
