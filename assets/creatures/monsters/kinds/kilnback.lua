-- Nothing gets through its front. It breathes a cone of cinders, and cannot turn until it has its breath back.

local compass = require("common.compass")
local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local BREATH = { damage = 9, reach = 4.5, knockback = 6, death = "was fired like a pot" }

local CONE_DEGREES = 28
local ARMOURED_DEGREES = 70

mind.define("kilnback", {
    sight = 16, pace = 2.6, range = 4.5, windup = 1.2, recover = 2.6,
    may_attack = moves.has_way,
    warn = function(monster, aim)
        local here = monster.entity.position
        for side = -1, 1, 2 do
            local edge = vector.turned(vector.across(here, aim), side * CONE_DEGREES)
            for step = 1, 5 do
                farvox.particles("kiln_mark", vector.along(here, edge, step))
            end
        end
    end,
    attack = function(monster, aim)
        local here = monster.entity.position
        local way = vector.across(here, aim)
        local mouth = vector.along(vector.above(here, 0.9), way, 0.7)
        for side = -1, 1 do
            local jet = vector.turned(way, side * CONE_DEGREES * 0.6)
            farvox.particles("cinders", mouth, { velocity = { x = jet.x * 11, y = 0, z = jet.z * 11 } })
        end
        moves.swipe(monster, BREATH, CONE_DEGREES)
    end,
    parries = function(monster, event)
        local attacker = assert(event.attacker or event.player)
        return monster.state ~= "reel" and compass.off_ahead(monster.entity, attacker.position) < ARMOURED_DEGREES
    end,
})

farvox.on("entity_harm", function(event)
    return event.kind ~= "kilnback" or event.cause ~= "burning"
end)
