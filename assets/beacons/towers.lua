-- The generated towers: any place tagged `beacon` that has a spot `heart`.

local lots = require("common.lots")
local vector = require("common.vector")

local FIRST_WORDS = {
    "Amber", "Ash", "Bell", "Bright", "Cinder", "Cloud", "Crow", "Dawn", "Dusk", "Elder", "Ember", "Far", "Fox",
    "Frost", "Gale", "Glim", "Gold", "Grey", "Gull", "Hare", "Hawk", "Heron", "High", "Kite", "Lark", "Lone", "Mist",
    "Moon", "Moss", "Night", "Owl", "Rain", "Raven", "Rook", "Salt", "Silver", "Sky", "Star", "Storm", "Sun", "Swift",
    "Thorn", "Thunder", "Wander", "White", "Wind", "Winter", "Wren",
}
local LAST_WORDS = {
    "brand", "call", "crest", "crown", "fall", "fast", "fire", "gaze", "guard", "helm", "hold", "horn", "keep", "light",
    "mark", "perch", "point", "reach", "rest", "rise", "roost", "song", "spark", "stand", "torch", "vigil", "wake",
    "ward", "watch", "way", "wick",
}
local USUAL_COLOUR = "#ffb030"

---@class Tower
---@field place Place
---@field pos Vector of its heart
---@field name string
---@field colour string
---@field trial string

local towers = {}

---@param id string
---@return string
local function name_of(id)
    local name = lots.pick(id, "first", FIRST_WORDS) .. lots.pick(id, "last", LAST_WORDS)
    return (name:gsub("(%l)%1%1", "%1%1")) -- Mosstand
end

---@param place Place?
---@return Tower?
function towers.of(place)
    local heart = place and place.tags.beacon and farvox.places.spots(place, "heart")[1]
    if not place or not heart then
        return nil
    end
    local data = heart.data or {}
    return {
        place = place, pos = heart.pos, name = name_of(place.id),
        colour = data.colour or USUAL_COLOUR, trial = data.trial or "climb",
    }
end

--- The one that a cell is part of.
---@param pos Vector
---@return Tower?
function towers.at(pos)
    return towers.of(farvox.places.at(pos, "beacon"))
end

---@param tower Tower
---@return boolean
function towers.is_lit(tower)
    return farvox.block_property(tower.pos, "lit") == true
end

---@param tower Tower
---@param name string
---@return Vector[] # the cells of its spots of that name
function towers.parts(tower, name)
    local cells = {}
    for index, spot in ipairs(farvox.places.spots(tower.place, name)) do
        cells[index] = spot.pos
    end
    return cells
end

--- Those at its top.
---@param tower Tower
---@return Player[]
function towers.company(tower)
    local present = {}
    for _, player in ipairs(farvox.players_near(tower.pos, 56)) do
        present[#present + 1] = player.position.y > tower.pos.y - 12 and player or nil
    end
    return present
end

--- Shows how its trial stands to those at its top.
---@param tower Tower
---@param hud Hud?
function towers.show(tower, hud)
    if hud then
        hud.colour, hud.seconds = tower.colour, hud.seconds or 12
    end
    for _, player in ipairs(towers.company(tower)) do
        player:set_hud("beacon", hud)
    end
end

---@param pos Vector
---@param sound string
---@param pitch number?
function towers.sparkle(pos, sound, pitch)
    farvox.play_sound(sound, { pos = vector.middle(pos), pitch = pitch })
    farvox.particles("beacon_sparks", vector.middle(pos, 0.5))
end

return towers
