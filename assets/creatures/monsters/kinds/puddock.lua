-- It marks the ground under its prey, and comes down there. Whoever has left the ring finds it flat on its belly.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local SQUASH = { damage = 4, reach = 0.7, knockback = 8, death = "was flattened" }

local RING_BLOCKS = 1.5
local LONGEST_FLIGHT_TICKS = 40

-- Just short of its prey, so that it does not end up underfoot and out of sight.
---@param monster Monster
---@param aim Vector
---@return Vector
local function landing(monster, aim)
    return vector.along(aim, vector.across(aim, monster.entity.position), 0.8)
end

mind.define("puddock", {
    sight = 14, pace = 2.4, range = 7, windup = 0.9, recover = 0.5, shuns = 11, nocturnal = true,
    may_attack = moves.has_way,
    warn = function(monster, aim) moves.ring("toad_mark", landing(monster, aim), RING_BLOCKS, 0) end,
    attack = function(monster, aim)
        local entity = monster.entity
        if not entity:leap(landing(monster, aim)) then
            entity:jump()
        end
        for tick = 1, LONGEST_FLIGHT_TICKS do
            monster:wait()
            if tick > 2 and (entity.on_ground or entity.swimming) then
                break
            end
        end
        monster:sound("monster_thud")
        farvox.particles("toad_splash", vector.above(entity.position, 0.2))
        monster.rests_until = farvox.now() + 3
        if not moves.swipe(monster, SQUASH, 180) then
            monster:reel(2)
        end
    end,
})
