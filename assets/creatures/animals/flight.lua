-- The urges of what flies or swims: flocks, schools and swarms.

local moves = require("creatures.animals.moves")

local flight = {}

local ROUND_SECONDS = 70
local WARY_SECONDS = 12
local FLOCK_HEIGHT, FLOCK_RADIUS = 7, 10
local LIGHTS = { "torch", "lantern", "candle" }

--- A flock needs no leader: all read the same clock, at an offset that comes from the home that they share.
---@param mind AnimalMind
---@return boolean
local function is_time_to_fly(mind)
    local now = farvox.now()
    if mind.startled_at and now < mind.startled_at + WARY_SECONDS then
        return true
    end
    local offset = mind.pasture.x * 7 + mind.pasture.z * 13
    return (now + offset) % ROUND_SECONDS < mind.kind.aloft * ROUND_SECONDS and not moves.is_bedtime()
end

---@param bird Entity
---@param mind AnimalMind
---@return true?
function flight.take_fright(bird, mind)
    local intruder = mind.perched and moves.intruder(bird, mind)
    if not intruder then
        return nil
    end
    moves.sound(bird, "wings_flutter")
    return moves.stampede(bird, mind, intruder)
end

--- An order has reached its goal.
---@param bird Entity
function flight.touch_down(bird)
    local mind = bird.memory
    if mind.lands then
        mind.perched, mind.lands = true, nil
    end
end

--- Lands near its home, and there pecks, struts and roosts.
---@param bird Entity
---@param mind AnimalMind
---@return (true|string)?
function flight.perch(bird, mind)
    if bird.wild and is_time_to_fly(mind) then
        return nil
    end
    if not mind.perched or bird.swimming then
        if bird.order ~= "walk_to" then
            mind.perched, mind.lands = nil, true
            local home = mind.pasture
            local spot = { x = home.x + math.random(-3, 3), y = home.y, z = home.z + math.random(-3, 3) }
            bird:walk_to(spot, { ground = true, speed = mind.kind.stroll })
        end
        return true
    end

    if moves.is_bedtime() then
        bird:stop()
        return "rest"
    elseif not bird.walking and math.random(3) == 1 then
        return moves.perform(bird, mind, "eat", 2)
    end
    bird:wander({ around = mind.pasture, radius = 4 })
    return true
end

---@param bird Entity
---@param mind AnimalMind
---@return true
function flight.circle(bird, mind)
    if bird.order ~= "flock" then
        local home = mind.pasture
        local above = { x = home.x, y = math.max(home.y, farvox.sky_height(home) or home.y) + FLOCK_HEIGHT, z = home.z }
        bird:flock({ around = above, radius = FLOCK_RADIUS, speed = mind.kind.stroll })
        mind.perched, mind.lands = nil, nil
    end
    return true
end

---@param fish Entity
---@param mind AnimalMind
---@return true?
function flight.scatter(fish, mind)
    local intruder = moves.intruder(fish, mind)
    return intruder and moves.stampede(fish, mind, intruder)
end

---@param fish Entity
---@param mind AnimalMind
---@return true
function flight.school(fish, mind)
    if fish.order ~= "flock" then
        fish:flock({ around = mind.pasture, radius = 7 })
    elseif mind.visitor and math.random(12) == 1 then
        fish:play("eat")
    end
    return true
end

---@param firefly Entity
---@param mind AnimalMind
---@return true
function flight.swarm(firefly, mind)
    local bearer = mind.visitor and firefly:nearest_player(8, { holding = LIGHTS })
    if bearer then
        firefly:flock({ around = bearer.eye, radius = 2, speed = mind.kind.run })
    elseif firefly.order ~= "wander" then
        firefly:wander({ around = mind.pasture, radius = 5 })
    end
    return true
end

return flight
