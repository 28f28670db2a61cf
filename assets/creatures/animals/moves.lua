-- The small things that every urge is made of.

local vector = require("common.vector")

local moves = {}

local HERD_RADIUS = 12
local LARGEST_HERD = 12
local FLIGHT_DISTANCE = 16
local PANIC_SECONDS = 3
local FORM_REACH = 12
local WAKING, BEDTIME = 5.5 / 24, 20 / 24

---@param one Entity|Player
---@param other Entity|Player
---@return number
function moves.distance(one, other)
    return vector.distance(one.position, other.position)
end

--- For the button of a form, since it may stroll off while that is open.
---@param animal Entity
---@param player Player
---@return boolean
function moves.is_at_hand(animal, player)
    return animal.exists and moves.distance(animal, player) <= FORM_REACH
end

---@return boolean
function moves.is_bedtime()
    local time = farvox.time_of_day()
    return time < WAKING or time > BEDTIME
end

---@param animal Entity
---@param mind AnimalMind
---@param pose string?
function moves.hold_pose(animal, mind, pose)
    if pose ~= mind.pose then
        mind.pose = pose
        animal:play(pose, true)
    end
end

--- Stands still for an animation, and decides nothing meanwhile.
---@param animal Entity
---@param mind AnimalMind
---@param animation string
---@param seconds number
---@return true
function moves.perform(animal, mind, animation, seconds)
    animal:stop()
    animal:play(animation)
    mind.pose, mind.busy_until = nil, farvox.now() + seconds
    return true
end

---@param animal Entity
---@param sound string
---@param pitch number?
function moves.sound(animal, sound, pitch)
    farvox.play_sound(sound, { pos = animal.position, pitch = pitch })
end

---@param animal Entity
---@param particles string
function moves.emit(animal, particles)
    farvox.particles(particles, animal.position)
end

--- The nearest of its kind, itself among them. The wild and the kept are separate herds.
---@param animal Entity
---@return Entity[]
function moves.herd(animal)
    local herd = {}
    for _, member in ipairs(farvox.entities_near(animal.position, HERD_RADIUS, animal.kind)) do
        if member.wild == animal.wild then
            herd[#herd + 1] = member
        end
        if #herd == LARGEST_HERD then
            break
        end
    end
    return herd
end

--- A wild herd bolts as one. A kept animal bolts alone, or a blow at one's own would drive another's out of a region.
---@param animal Entity
---@param mind AnimalMind
---@param threat Entity|Player
---@return true
function moves.stampede(animal, mind, threat)
    local kind, now, refuge = mind.kind, farvox.now(), {}
    for _, member in ipairs(animal.wild and moves.herd(animal) or { animal }) do
        local scared = member.memory
        if not member.rider and not (scared.life and scared.life.stays) then
            moves.hold_pose(member, scared, nil)
            member:flee(threat, { distance = FLIGHT_DISTANCE, speed = kind.run })
            scared.busy_until, scared.startled_at = now + PANIC_SECONDS, now
            scared.refuge, scared.perched, scared.lands = member.wild and refuge or nil, nil, nil
            if kind.startle then
                kind.startle(member)
            end
        end
    end
    return true
end

--- The player whom a wild one is too near to, if any.
---@param animal Entity
---@param mind AnimalMind
---@param margin number? times its kind's distance
---@return Player?
function moves.intruder(animal, mind, margin)
    local visitor = mind.visitor
    if not visitor or not animal.wild then
        return nil
    end
    local shy = mind.kind.shy * (margin or 1) / (visitor.sneaking and 3 or 1)
    return moves.distance(animal, visitor) < shy and visitor or nil
end

return moves
