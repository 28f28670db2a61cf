-- A chart points to a place that is worth a journey, and that its reader does not know.

local compass = require("common.compass")
local discovery = require("exploring.discovery")
local equipment = require("common.equipment")
local names = require("exploring.names")

local SOUGHT = { "sky_island", "giant_tree", "crypt", "keep", "giants_grave", "mine" }
local AIM_BLOCKS, SEARCH_BLOCKS = 1300, 900
local TRIES = 6

---@param player Player
---@return Place?
local function unknown_place(player)
    local from = player.position
    for _ = 1, TRIES do
        local kind, angle = SOUGHT[math.random(#SOUGHT)], math.random() * 2 * math.pi
        local aim = { x = from.x + AIM_BLOCKS * math.cos(angle), y = 0, z = from.z + AIM_BLOCKS * math.sin(angle) }
        local place = farvox.places.has(kind) and farvox.places.nearest(aim, kind, SEARCH_BLOCKS)
        if place and not discovery.knows(player, place) then
            return place
        end
    end
    return nil
end

farvox.item_behaviour("chart", {
    on_use = function(event)
        local player = event.player
        local place = unknown_place(player)
        if not place then
            return false, "You make out nothing new. Look again, or read it in another land."
        elseif not discovery.add_rumour(player, place) then
            return false, "Your map has no room for another mark."
        end
        equipment.use_up(player, event.slot)
        farvox.play_sound("chart", { player = player })
        local way = compass.in_words(player.position, place.origin, 50)
        player:tell(("The chart shows %s, about %s."):format(names.of(place), way))
    end,
})
