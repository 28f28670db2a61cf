-- A tamed companion: it stays where it is told, or follows its owner and fights the monsters around them.

local hunting = require("creatures.animals.hunting")
local moves = require("creatures.animals.moves")
local vector = require("common.vector")

local companion = {}

local AT_HEEL, RUNS_BEYOND, LOST_BEYOND = 3, 6, 20
local TROT = 4.5
local GUARDS_WITHIN = 10
local RETREATS_AT_HEALTH = 6
local MENDS_ONE_TURN_IN = 6

---@class Following
---@field companions table<Entity, true>
---@field last_at Vector where their owner was a second ago, or before they went where none could follow

---@type table<Player, Following>
local following = {}

--- Its owner, if it is tame and they are in the world.
---@param animal Entity
---@param mind AnimalMind
---@return Player?
local function owner_of(animal, mind)
    local owner = mind.life.tame and animal.owner or nil
    return owner and owner.online and owner or nil
end

---@param animal Entity
local function mend(animal)
    if animal.health < animal.max_health and math.random(MENDS_ONE_TURN_IN) == 1 then
        animal:set_health(animal.health + 1)
    end
end

--- A step back from a spot, out of the owner's view, if there is room and ground there.
---@param spot Vector
---@param owner Player
---@return Vector?
local function behind(spot, owner)
    local yaw = math.rad(owner.look.yaw)
    local x, z = math.floor(spot.x - math.sin(yaw)) + 0.5, math.floor(spot.z + math.cos(yaw)) + 0.5
    local room = farvox.block_info({ x = x, y = spot.y, z = z })
    local is_safe = not room.solid and not room.liquid and farvox.block_info({ x = x, y = spot.y - 1, z = z }).opaque
    return is_safe and { x = x, y = spot.y, z = z } or nil
end

--- To the ground under its owner, who may be flying or falling, unless that would hurt it.
---@param animal Entity
---@param owner Player
---@return boolean
local function catch_up(animal, owner)
    local spot = owner.position
    if not owner.on_ground and not owner.swimming then
        local ground = farvox.raycast(owner.eye, { x = 0, y = -1, z = 0 }, 128, { entities = false })
        if not ground then
            return false
        end
        spot = ground.point
    end
    spot = behind(spot, owner) or spot
    if farvox.block_name(spot) == "lava" or not animal:teleport(spot) then
        return false
    end
    moves.emit(animal, "lamp_sparks")
    return true
end

---@param animal Entity
---@param mind AnimalMind
---@return string?
function companion.stay(animal, mind)
    if not mind.life.tame or mind.fond_until or (not mind.life.stays and owner_of(animal, mind)) then
        return nil
    end
    mend(animal)
    if mind.pose ~= "stay" then
        animal:stop()
    end
    return "stay"
end

---@param animal Entity
---@param mind AnimalMind
---@return true?
function companion.defend(animal, mind)
    local owner = owner_of(animal, mind)
    if not owner or mind.life.grown_at or animal.health <= RETREATS_AT_HEALTH then
        return nil
    end
    local monster = animal:nearest({ hostile = true }, GUARDS_WITHIN)
    if monster and moves.distance(monster, owner) < GUARDS_WITHIN and animal:can_see(monster) then
        return hunting.attack(animal, mind, monster, 0.25)
    end
    return nil
end

---@param animal Entity
---@param mind AnimalMind
---@return true?
function companion.heel(animal, mind)
    local owner = owner_of(animal, mind)
    if not owner or mind.life.stays then
        return nil
    end
    companion.start_following(animal, owner)
    mend(animal)

    local distance = moves.distance(animal, owner)
    if vector.over_ground(animal.position, owner.position) > LOST_BEYOND
        or (distance > LOST_BEYOND and owner.on_ground) then
        catch_up(animal, owner)
    end
    animal:follow(owner, { within = AT_HEEL, speed = distance > RUNS_BEYOND and mind.kind.run or TROT })
    return true
end

---@param animal Entity
---@param owner Player
function companion.start_following(animal, owner)
    following[owner] = following[owner] or { companions = {}, last_at = owner.position }
    following[owner].companions[animal] = true
end

---@param owner Player
---@param companions table<Entity, true>
---@return boolean # whether all that follow are with their owner now
local function bring(owner, companions)
    local has_all = true
    for animal in pairs(companions) do
        local record = animal.exists and animal.memory.life -- none until its first turn after loading
        if not record or record.stays then
            companions[animal] = nil
        elseif moves.distance(animal, owner) > LOST_BEYOND then
            has_all = catch_up(animal, owner) and has_all
        end
    end
    return has_all
end

--- One whose owner has been whisked far away gets no more turns to think, so it is fetched.
function companion.bring_stragglers()
    for owner, party in pairs(following) do
        if owner.online then
            local at = owner.position
            if vector.over_ground(at, party.last_at) <= LOST_BEYOND or bring(owner, party.companions) then
                party.last_at = at
            end
        else
            following[owner] = nil
        end
    end
end

---@param animal Entity
---@return boolean
local function is_companion(animal)
    local mind = animal.memory
    return mind.life and mind.life.tame and mind.kind.tamed == "companion" or false
end

--- It darts about its owner's feet in a fight, so their blows count only while they sneak.
---@param harm EntityHarmEvent
---@return boolean
function companion.guard_against_owner(harm)
    local player = harm.player
    return not (player and is_companion(harm.entity) and player == harm.entity.owner and not player.sneaking)
end

--- It picks its fights unasked, so a monster leaves it its last point.
---@param harm EntityHarmEvent
---@return boolean
function companion.guard_against_monsters(harm)
    return not (harm.attacker and harm.attacker.hostile and is_companion(harm.entity))
end

return companion
