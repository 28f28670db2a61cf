-- It keeps its distance and spits at where you stood: keep moving, raise a shield, or rush it. On hard it spits three.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local senses = require("creatures.monsters.senses")
local vector = require("common.vector")

local SPEED = 15
local GRAVITY = 6
local MOUTH_HEIGHT = 1.35
local FAN_DEGREES = 14

mind.define("thistlejack", {
    sight = 18, pace = 2.8, range = 12, windup = 0.9, recover = 0.7, shuns = 12, nocturnal = true, flinches = true,
    approach = function(monster, distance)
        if distance < 5 then
            monster.entity:flee(monster:quarry().position, { distance = 8, speed = monster:pace() })
        elseif distance > 10 or not monster.entity:can_see(monster:quarry()) then
            monster:chase()
        else
            monster:circle(8)
        end
    end,
    attack = function(monster, aim)
        local mouth, chest = vector.above(monster.entity.position, MOUTH_HEIGHT), vector.above(aim, 1.1)
        local flight = vector.distance(mouth, chest) / SPEED
        local velocity = vector.along({ x = 0, y = GRAVITY * flight / 2, z = 0 }, vector.towards(mouth, chest), SPEED)
        local side = senses.is_hard() and 1 or 0
        for burr = -side, side do
            farvox.shoot("burr", mouth, vector.turned(velocity, burr * FAN_DEGREES), {
                shooter = monster.entity, damage = moves.damage(2), knockback = 2, gravity = GRAVITY,
                death = "was stung",
            })
        end
        monster.landed = true -- nobody knows yet, and it never spits twice running
        monster.rests_until = farvox.now() + 2.5 + math.random()
    end,
})
