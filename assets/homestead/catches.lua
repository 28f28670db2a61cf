-- What bites where.

local daytime = require("common.daytime")

local TREASURE_CHANCE = 0.08

-- Each is a list of lots, so an item that is listed twice is twice as likely.
local WATERS = {
    fresh = { "raw_fish", "raw_fish", "raw_fish", "trout" },
    cold = { "trout", "trout", "trout", "raw_fish" },
    murky = { "eel", "eel", "raw_fish" },
    sea = { "raw_fish", "raw_fish", "raw_fish", "raw_fish", "snapper" },
    warm_sea = { "snapper", "snapper", "snapper", "raw_fish" },
    cave = { "glimmerfish", "eel", "eel" },
}
local WATER_OF_BIOME = {
    taiga = "cold", snowy_taiga = "cold", tundra = "cold", alpine_meadow = "cold",
    frozen_slopes = "cold", peaks = "cold", moor = "cold", crags = "cold",
    swamp = "murky", jungle = "murky", monsoon_wood = "murky",
    ocean = "sea", cold_ocean = "sea", frozen_ocean = "sea", beach = "sea", shingle = "sea",
    warm_ocean = "warm_sea", palm_beach = "warm_sea",
}
local TREASURES = { "name_tag", "name_tag", "gold_ore", "gold_ore", "melon_seeds", "pepper_seeds", "saddle", "crystal" }

local CAVE_DEPTH = 8

---@param pos Vector
---@return string
local function water_at(pos)
    if (farvox.sky_height(pos) or pos.y) >= pos.y + CAVE_DEPTH and farvox.light(pos) == 0 then
        return "cave"
    end
    local water = WATER_OF_BIOME[farvox.biome(pos)] or "fresh"
    return water == "fresh" and daytime.is_night() and "murky" or water
end

---@param pos Vector the cell above the water
---@param finds_treasure boolean
---@return string item
return function(pos, finds_treasure)
    local lots = finds_treasure and math.random() < TREASURE_CHANCE and TREASURES or WATERS[water_at(pos)]
    return lots[math.random(#lots)]
end
