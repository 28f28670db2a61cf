-- It circles out of reach, and dives: over fences, and at those who thought a pillar safe. Afterwards it flounders.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local DIVE = { damage = 3, reach = 0.35, knockback = 4, death = "was smothered" }

mind.define("pallmoth", {
    sight = 20, pace = 5, range = 8, windup = 1, recover = 0.5, shuns = 12, nocturnal = true, flinches = true,
    altitude = 4,
    may_attack = function(monster) return monster.entity.position.y > monster:quarry().position.y + 1 end,
    approach = function(monster) monster:circle(4.5) end,
    attack = function(monster, aim)
        local entity = monster.entity
        local from, to = entity.position, vector.above(aim, 0.6)
        local way = vector.towards(from, to)
        moves.dash(monster, way, 11, vector.distance(from, to) + 0.5, DIVE)
        monster.rests_until = farvox.now() + 6
        monster:reel(1.8)
    end,
})
