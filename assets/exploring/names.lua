-- A place's own name, which follows from its id and so is the same for everyone.

local towers = require("beacons.towers")
local village = require("villages.village")

local names = {}

local HEADS = {
    "Alder", "Ash", "Bram", "Brack", "Cald", "Crow", "Dun", "Eller", "Fenn", "Gar", "Gorse", "Harrow", "Hollin", "Kest",
    "Lark", "Mar", "Nether", "Oster", "Rook", "Sal", "Stan", "Tarn", "Thorn", "Ul", "Wend", "Whit", "Wyn", "Yarrow",
}
local TAILS = {
    "beck", "combe", "dale", "den", "fell", "garth", "holt", "low", "mere", "moor", "rigg", "shaw", "stead", "wick",
}
local MOODS = { "Bold", "Constant", "Grey", "Idle", "Lucky", "Merry", "Patient", "Proud", "Second", "Sober", "Swift" }
local NAMESAKES = { "Cousin", "Curlew", "Errand", "Heron", "Lantern", "Otter", "Petrel", "Promise", "Thimble", "Widow" }

local PATTERNS = {
    aqueduct = "%s Arches", camp = "%s Camp", crypt = "Crypt of %s", drowned_shrine = "Lost %s",
    fallen_star = "The %s Star", giant_tree = "Old %s", giants_grave = "%s's Rest", keep = "%s Keep",
    leviathan = "%s Bones", mine = "%s Mine", sky_island = "High %s", standing_stones = "%s Ring",
    temple = "Temple of %s", watchtower = "%s Watch",
}

---@param id string
---@param first string[]
---@param second string[]
---@return string, string
local function pick(id, first, second)
    local hash = 0
    for index = 1, #id do
        hash = (hash * 131 + id:byte(index)) % 1000003
    end
    return first[hash % #first + 1], second[hash // #first % #second + 1]
end

---@param place Place
---@return string # its kind's title, if the kind has no names of its own
function names.of(place)
    local tower = towers.of(place)
    if tower then
        return tower.name .. " beacon"
    elseif PATTERNS[place.kind] then
        return PATTERNS[place.kind]:format(table.concat({ pick(place.id, HEADS, TAILS) }))
    elseif place.tags.village then
        return village.name(place)
    elseif place.tags.wreck then
        return ("The %s %s"):format(pick(place.id, MOODS, NAMESAKES))
    end
    return (place.title:gsub("^%l", string.upper))
end

return names
