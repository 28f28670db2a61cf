-- A place's own name, which follows from its id and so is the same for everyone.

local lots = require("common.lots")
local towers = require("beacons.towers")
local village = require("villages.village")
local wording = require("common.wording")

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

---@param place Place
---@return string # its kind's title, if the kind has no names of its own
function names.of(place)
    local tower = towers.of(place)
    if tower then
        return tower.name .. " beacon"
    elseif PATTERNS[place.kind] then
        return PATTERNS[place.kind]:format(lots.pick(place.id, "head", HEADS) .. lots.pick(place.id, "tail", TAILS))
    elseif place.tags.village then
        return village.name(place)
    elseif place.tags.wreck then
        return ("The %s %s"):format(lots.pick(place.id, "mood", MOODS), lots.pick(place.id, "namesake", NAMESAKES))
    end
    return wording.capitalised(place.title)
end

return names
