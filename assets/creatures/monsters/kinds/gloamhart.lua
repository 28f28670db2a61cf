-- It charges along a line that it shows first. A step aside sends it past, and a tree behind you leaves it senseless.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local GORE = { damage = 6, reach = 0.35, knockback = 12, death = "was gored" }

local OVERSHOOT_BLOCKS = 5

-- A cliff's edge stops it too, but does not daze it.
---@param hart Entity
---@param way Vector
---@return boolean
local function faces_a_wall(hart, way)
    local chest = vector.above(hart.position, 1.3)
    for side = -1, 1 do
        if farvox.block_info(vector.along(chest, vector.turned(way, side * 40), 1)).solid then
            return true
        end
    end
    return false
end

mind.define("gloamhart", {
    sight = 22, pace = 3.6, range = 11, windup = 1.2, recover = 1.6, shuns = 11, nocturnal = true,
    may_attack = function(monster)
        return math.abs(monster:quarry().position.y - monster.entity.position.y) < 2.5 and moves.has_way(monster)
    end,
    warn = function(monster, aim)
        local here = monster.entity.position
        local way, length = vector.towards(here, aim), vector.distance(here, aim)
        for step = 1, 8 do
            farvox.particles("hart_trail", vector.along(here, way, length * step / 8))
        end
    end,
    attack = function(monster, aim)
        local here = monster.entity.position
        local way = vector.across(here, aim)
        local outcome = moves.dash(monster, way, 11, vector.distance(here, aim) + OVERSHOOT_BLOCKS, GORE)
        monster.entity:play()
        if outcome == "stopped" and faces_a_wall(monster.entity, way) then
            monster:sound("monster_thud")
            monster:reel(4)
        end
    end,
})
