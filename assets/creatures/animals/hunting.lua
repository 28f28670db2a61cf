-- The urges of what bites or butts. Only the wild hunt, and only the wild are hunted.

local moves = require("creatures.animals.moves")

local hunting = {}

local SCENTS_WITHIN = 20
local CHASE_SECONDS = 20
local SATED_SECONDS, FOILED_SECONDS = 480, 90
local WINDED_SECONDS = 6
local STRIKES_WITHIN = 2.2
local POUNCES_WITHIN = 5
local STALKING_SPEED = 1.8
local WIND_UP_SECONDS, RECOVERY_SECONDS = 0.55, 0.7
local GRUDGE_DISTANCE = 20

--- Runs at a target, and there shows its blow before that lands.
---@param animal Entity
---@param mind AnimalMind
---@param target Entity|Player
---@param wind_up number seconds
---@return true
function hunting.attack(animal, mind, target, wind_up)
    local kind = mind.kind
    animal:think_in(0.25)
    animal:follow(target, { within = 1.2, speed = kind.run })
    if moves.distance(animal, target) > STRIKES_WITHIN then
        return true
    end

    animal:play("attack")
    mind.pose, mind.busy_until = nil, farvox.now() + wind_up + RECOVERY_SECONDS
    local is_player = target == mind.foe
    if is_player then
        animal:stop()
        animal:look_at(target.position)
        moves.sound(animal, kind.prey and "animal_snarl" or "animal_snort")
    end
    farvox.after(wind_up, function()
        if animal.exists and (is_player and target.online or not is_player and target.exists) then
            -- What was wild when the chase began may have been fed or named since.
            if is_player or target.wild or target.hostile then
                animal:strike(target, kind.blow, { reach = 1.5, knockback = kind.shove, death = "was killed" })
            end
        end
    end)
    return true
end

--- Goes for the player who has hit one of its herd, until they are far, or it has calmed down.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function hunting.avenge(animal, mind)
    local foe = mind.foe --[[@as Player?]]
    if not foe then
        return nil
    end
    if farvox.now() > mind.angry_until or not foe.online or farvox.difficulty() == "peaceful"
        or moves.distance(animal, foe) > GRUDGE_DISTANCE then
        mind.foe = nil
        return nil
    end
    return hunting.attack(animal, mind, foe, WIND_UP_SECONDS)
end

--- Ends a hunt that is over, and starts one when it is hungry.
---@param animal Entity
---@param mind AnimalMind
---@return Entity?
local function find_quarry(animal, mind)
    local now, quarry = farvox.now(), mind.quarry
    if quarry then
        if quarry.exists and quarry.wild and now < mind.gives_up_at then
            return quarry
        end
        mind.quarry = nil
        mind.hunts_at = now + (quarry.exists and FOILED_SECONDS or SATED_SECONDS)
        if not quarry.exists then
            moves.perform(animal, mind, "eat", 2.6)
        end
        return nil
    end

    mind.hunts_at = mind.hunts_at or now + math.random(20, FOILED_SECONDS)
    if now < mind.hunts_at or not animal.wild then
        return nil
    end
    quarry = animal:nearest({ wild = true, table.unpack(mind.kind.prey) }, SCENTS_WITHIN)
    mind.hunts_at = now + CHASE_SECONDS
    for _, hunter in ipairs(quarry and moves.herd(animal) or {}) do
        hunter.memory.quarry, hunter.memory.gives_up_at = quarry, now + CHASE_SECONDS
    end
    return quarry
end

--- Prey tires, so that a hunter no faster than it gets its chance.
---@param quarry Entity
---@param hunter Entity
local function flush(quarry, hunter)
    local prey = quarry.memory
    if prey.kind and farvox.now() > (prey.startled_at or -math.huge) + WINDED_SECONDS then
        moves.stampede(quarry, prey, hunter)
    end
end

--- The pack runs its prey down.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function hunting.hunt(animal, mind)
    local quarry = find_quarry(animal, mind)
    if not quarry then
        return farvox.now() < mind.busy_until or nil
    end
    if moves.distance(animal, quarry) < 2 * POUNCES_WITHIN then
        flush(quarry, animal)
    end
    return hunting.attack(animal, mind, quarry, 0.25)
end

--- Creeps up unseen, and leaps.
---@param animal Entity
---@param mind AnimalMind
---@return (true|string)?
function hunting.stalk(animal, mind)
    local quarry = find_quarry(animal, mind)
    if not quarry then
        return farvox.now() < mind.busy_until or nil
    end
    local distance = moves.distance(animal, quarry)
    if distance > POUNCES_WITHIN and quarry.order ~= "flee" then
        animal:think_in(0.5)
        animal:follow(quarry, { within = 1.2, speed = STALKING_SPEED })
        return "stalk"
    elseif mind.pose == "stalk" then
        animal:think_in(0.5)
        animal:leap(quarry.position)
        return true
    end
    return hunting.attack(animal, mind, quarry, 0.25)
end

--- One starts, and the pack joins in.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function hunting.howl(animal, mind)
    if math.random(60) > 1 or not moves.is_bedtime() or not animal.on_ground then
        return nil
    end
    for place, wolf in ipairs(moves.herd(animal)) do
        if not wolf.memory.quarry and not wolf.memory.foe and place <= 4 then
            moves.perform(wolf, wolf == animal and mind or wolf.memory, "howl", 3)
            moves.sound(wolf, "wolf_howl", 0.8 + 0.1 * place)
        end
    end
    return true
end

return hunting
