-- The first that a player meets: slow, and easy to step back from. It alone walks into lamplight, where it melts.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local SNUFF = { damage = 3, reach = 1.5, knockback = 5, death = "was snuffed out" }

mind.define("wickwight", {
    sight = 18, pace = 2.8, range = 2, windup = 0.85, recover = 1.1, nocturnal = true,
    may_attack = moves.has_way,
    attack = function(monster) moves.swipe(monster, SNUFF, 55) end,
    dazzled = function(monster)
        farvox.particles("wax_drips", vector.above(monster.entity.position, 1.3))
        monster.entity:hurt(1, { cause = "light" })
    end,
})
