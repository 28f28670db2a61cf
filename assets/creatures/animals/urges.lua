-- The urges of what goes on foot and hunts nothing. Each is an `Urge`.

local moves = require("creatures.animals.moves")
local vector = require("common.vector")

local urges = {}

local LURES_WITHIN = 10
local LURED_SPEED = 3.2
local KEPT_ONCE_LED = 8
local WILD_RANGE, KEPT_RANGE = 10, 4
local GRAZES_ONE_TURN_IN = 5
local EATING_SECONDS = 2.6

--- Wanders about its pasture. One that has been led or chased away settles where it is.
---@param animal Entity
---@param mind AnimalMind
---@return true
function urges.roam(animal, mind)
    local refuge = mind.refuge
    if refuge then
        refuge.pos = refuge.pos or animal.position
        mind.pasture, mind.refuge, mind.led_from = refuge.pos, nil, nil
    elseif animal.order == "wander" then
        return true
    end
    local radius = animal.wild and WILD_RANGE or KEPT_RANGE
    animal:wander({ around = mind.pasture, radius = radius, speed = mind.kind.stroll })
    return true
end

---@param animal Entity
---@param mind AnimalMind
---@return true
function urges.graze(animal, mind)
    if math.random(GRAZES_ONE_TURN_IN) == 1 and not animal.walking and animal.on_ground then
        return moves.perform(animal, mind, "eat", EATING_SECONDS)
    end
    return urges.roam(animal, mind)
end

---@param animal Entity
---@param mind AnimalMind
---@return string?
local function lie_down(animal, mind)
    if mind.pose ~= "rest" then
        if animal.swimming then
            return nil
        end
        animal:stop()
    end
    return "rest"
end

---@param animal Entity
---@param mind AnimalMind
---@return string?
function urges.sleep(animal, mind)
    return moves.is_bedtime() and not mind.watched and lie_down(animal, mind) or nil
end

--- Sleeps through the heat of the day.
---@param animal Entity
---@param mind AnimalMind
---@return string?
function urges.doze(animal, mind)
    return math.abs(farvox.time_of_day() - 0.5) < 0.08 and not mind.watched and lie_down(animal, mind) or nil
end

--- A wild one that is led some way is kept, so that it is still in the pen tomorrow.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function urges.follow_food(animal, mind)
    local feeder = mind.visitor and animal:nearest_player(LURES_WITHIN, { holding = mind.kind.eats })
    if not feeder or not farvox.may_handle(feeder, animal) then
        return nil
    end
    mind.led_from = mind.led_from or animal.position
    if animal.wild and vector.over_ground(animal.position, mind.led_from) > KEPT_ONCE_LED then
        animal:keep()
    end
    mind.refuge = {}
    animal:follow(feeder, { within = 2.5, speed = LURED_SPEED })
    return true
end

---@param animal Entity
---@param mind AnimalMind
---@return true?
function urges.shy_away(animal, mind)
    local intruder = moves.intruder(animal, mind)
    if intruder then
        moves.sound(animal, animal.kind .. "_voice", 1.2)
        return moves.stampede(animal, mind, intruder)
    end

    intruder = mind.kind.warns and moves.intruder(animal, mind, 1.6) or nil
    if intruder and math.random(2) == 1 then
        moves.perform(animal, mind, "alert", 1)
        animal:look_at(intruder.position)
        return true
    end
    return nil
end

---@param animal Entity
---@param mind AnimalMind
---@return string?
function urges.withdraw(animal, mind)
    return moves.intruder(animal, mind) and lie_down(animal, mind) or nil
end

--- Comes to stare at whoever is near its pasture.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function urges.pry(animal, mind)
    local visitor = mind.visitor
    if visitor and animal.wild and vector.over_ground(visitor.position, mind.pasture) < WILD_RANGE then
        animal:follow(visitor, { within = 3 })
        return true
    end
    return nil
end

--- Now and then leaps to ground that is no lower.
---@param animal Entity
---@param mind AnimalMind
---@return true?
function urges.caper(animal, mind)
    if math.random(8) > 1 or not animal.on_ground or not animal.wild then
        return nil
    end
    local from = animal.position
    local to = { x = from.x + math.random(-4, 4), y = from.y, z = from.z + math.random(-4, 4) }
    to.y = farvox.sky_height(to) or -math.huge
    if to.y < from.y - 1 or to.y > from.y + 2 or not farvox.block_info(to).opaque then
        return nil
    end
    to.y = to.y + 1
    animal:leap(to)
    mind.busy_until = farvox.now() + 1.5
    return true
end

---@param animal Entity
---@param mind AnimalMind
---@return true?
function urges.carry_rider(animal, mind)
    if animal.rider then
        mind.refuge = {}
        return true
    end
    return nil
end

return urges
