-- The attacks that kinds are made of. Each runs in a monster's task.

local Monster = require("creatures.monsters.monster")
local compass = require("common.compass")
local senses = require("creatures.monsters.senses")
local vector = require("common.vector")

local moves = {}

---@class Blow
---@field damage integer on `normal`
---@field reach number between the two bodies
---@field knockback number
---@field death string such as `was gored`

local DAMAGE = { hard = 1.3 }
local REBOUND_SPEED = 6
local KNEE_HEIGHT = 0.6
local REEL_FROM_SHIELD_SECONDS = 1.8

---@param points integer on `normal`
---@return integer
function moves.damage(points)
    return math.max(1, math.floor(points * (DAMAGE[farvox.difficulty()] or 1) + 0.5))
end

-- Being seen is not enough: a fence, or a wall with a window in it, stops a blow at the height of the knee.
---@param monster Monster
---@param victim Prey
---@return boolean
function moves.is_open(monster, victim)
    local from, to = monster.entity.position, victim.position
    local height = math.max(from.y, to.y) + KNEE_HEIGHT
    return vector.is_clear({ x = from.x, y = height, z = from.z }, { x = to.x, y = height, z = to.z })
end

-- For `may_attack`: it wastes no blow on a fence, and so soon gives up.
---@param monster Monster
---@return boolean
function moves.has_way(monster)
    return moves.is_open(monster, monster:quarry())
end

-- The engine waits until a player has seen the blow land, and judges by what they did until then.
---@param monster Monster
---@param victim Prey
---@param blow Blow
---@return boolean # whether they were in its way
local function strike(monster, victim, blow)
    return moves.is_open(monster, victim) and monster.entity:strike(victim, moves.damage(blow.damage), {
        reach = blow.reach,
        knockback = blow.knockback,
        death = blow.death,
        done = function(outcome)
            monster.landed = monster.landed or outcome == "hurt"
            if outcome == "blocked" and monster.entity.exists then
                monster:stagger(REEL_FROM_SHIELD_SECONDS)
            end
        end,
    })
end

---@param monster Monster
---@param victim Prey
---@return boolean
local function is_in_arc(monster, victim)
    local entity, there = monster.entity, victim.position
    return compass.off_ahead(entity, there) <= monster.arc or vector.distance(entity.position, there) < 0.5
end

-- The engine judges only reach and sight at that later time, so a late step aside is honoured here.
farvox.on("harm", function(event)
    local monster = event.creature and event.creature.exists and Monster.of(event.creature)
    return not monster or not monster.arc or is_in_arc(monster, event.player)
end)

-- Strikes its prey, and any other player whom it may hunt, within so many degrees of straight ahead.
---@param monster Monster
---@param blow Blow
---@param degrees number 180 for all around
---@return boolean # whether anyone was in its way
function moves.swipe(monster, blow, degrees)
    local entity = monster.entity
    local victims = { not monster.is_player and monster:has_prey() and monster.prey or nil }
    for _, player in ipairs(farvox.players_near(entity.position, blow.reach + 3)) do
        victims[#victims + 1] = senses.is_fair_game(player) and player or nil
    end

    local struck = false
    monster.arc = degrees
    for _, victim in ipairs(victims) do
        struck = is_in_arc(monster, victim) and strike(monster, victim, blow) or struck
    end
    return struck
end

-- Rushes in a straight line that it cannot change, and strikes the first who is in the way.
---@param monster Monster
---@param direction Vector
---@param speed number
---@param length number in blocks
---@param blow Blow
---@return "struck"|"stopped"|"missed"
function moves.dash(monster, direction, speed, length, blow)
    local entity = monster.entity
    local start = entity.position
    local before = start
    ---@type "struck"|"stopped"|"missed"
    local outcome = "missed"
    entity:head(direction, speed)
    for tick = 1, math.ceil(length / speed * 20) do
        monster:wait()
        local here = entity.position
        if moves.swipe(monster, blow, 180) then
            outcome = "struck"
            break
        elseif tick > 3 and vector.distance(before, here) < speed / 80 then
            outcome = "stopped"
            break
        end
        before = here
    end
    entity:stop()
    if outcome == "struck" then
        -- It rebounds, to where its victim can see it and strike back.
        entity:set_velocity(vector.along({ x = 0, y = 3, z = 0 }, vector.across(entity.position, start), REBOUND_SPEED))
    end
    return outcome
end

-- Draws a ring of particles on the ground.
---@param particle string
---@param centre Vector
---@param radius number
---@param speed number with which it spreads
function moves.ring(particle, centre, radius, speed)
    for step = 0, 11 do
        local way = vector.turned({ x = 1, y = 0, z = 0 }, step * 30)
        farvox.particles(particle, vector.along(centre, way, radius), {
            velocity = { x = way.x * speed, y = 0, z = way.z * speed },
        })
    end
end

return moves
