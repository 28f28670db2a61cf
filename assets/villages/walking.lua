-- How a villager gets from spot to spot: out by one doorstep, and in by another.
--
-- Doors are generated open, so a village's day changes no block. One that a player has shut is opened, and shut again.

local person = require("villages.person")
local vector = require("common.vector")
local village = require("villages.village")

---@class Journey
---@field legs Spot[] those that are left; the last is the goal
---@field speed number?
---@field setbacks integer

local walking = {}

local DOOR_REACH = 2.5
local DOOR_OPEN_SECONDS = 3
local MOST_SETBACKS = 3
local UNWATCHED_BEYOND = 20
local RETRY_SECONDS = 15

---@param door Vector
---@param open boolean
---@return boolean whether it swung
local function swing(door, open)
    local is_door = farvox.block_property(door, "hinge") ~= nil
    if not is_door or farvox.block_property(door, "open") == open or #farvox.regions(door) > 0
        or farvox.claims.at(door) then
        return false
    end
    farvox.play_sound("door", { pos = door })
    return farvox.set_block_properties(door, { open = open })
end

---@param door Vector
local function shut_when_clear(door)
    farvox.after(DOOR_OPEN_SECONDS, function()
        if farvox.has_player(door) or #farvox.entities_near(vector.feet_in(door), 1.5, "villager") > 0 then
            shut_when_clear(door)
        else
            swing(door, false)
        end
    end)
end

---@param entity Entity
---@param self Person
---@return boolean whether there was one to open
local function open_door(entity, self)
    local position = entity.position
    for _, doorstep in pairs(self.plan.doors) do
        local door = village.ahead(doorstep)
        if vector.distance(position, vector.feet_in(door)) < DOOR_REACH and swing(door, true) then
            shut_when_clear(door)
            return true
        end
    end
    return false
end

---@param self Person
---@param spot Spot?
---@return Spot? the doorstep of the house that it is in; nil out of doors
local function door_to(self, spot)
    return spot and not spot.data.porch and self.plan.doors[spot.piece] or nil
end

---@param entity Entity
---@param journey Journey
local function take_leg(entity, journey)
    entity:walk_to(journey.legs[1].pos, { speed = journey.speed, within = #journey.legs > 1 and 1 or 0 })
end

---@param entity Entity
---@param self Person
---@param spot Spot
local function settle(entity, self, spot)
    self.journey, self.at = nil, spot
    entity:look_at(vector.feet_in(village.ahead(spot), 1.2))
    entity:think_in(0.5)
end

--- A player may have built over the cell, flooded it or dug its floor away.
---@param cell Vector
---@return boolean
local function has_room(cell)
    local feet, head = farvox.block_info(cell), farvox.block_info(vector.above(cell))
    return not (feet.solid or feet.liquid or head.solid) and farvox.block_info(vector.below(cell)).solid
end

--- Puts them there at once, if there is room.
---@param entity Entity
---@param self Person
---@param spot Spot
---@return boolean
function walking.appear_at(entity, self, spot)
    if not (has_room(spot.pos) and entity:teleport(vector.feet_in(spot.pos))) then
        return false
    end
    entity:stop()
    settle(entity, self, spot)
    return true
end

---@param entity Entity
---@param self Person
---@param goal Spot
---@param speed number?
function walking.set_out(entity, self, goal, speed)
    local legs, leaves, enters = {}, door_to(self, self.at), door_to(self, goal)
    if leaves ~= enters then
        legs[#legs + 1] = leaves
        legs[#legs + 1] = enters
    end
    legs[#legs + 1] = goal
    self.journey, self.at = { legs = legs, speed = speed, setbacks = 0 }, nil
    take_leg(entity, self.journey)
end

---@param entity Entity
function walking.arrived(entity)
    local self = person.of(entity)
    local journey = self.journey
    if not journey then
        return
    end
    local reached = table.remove(journey.legs, 1)
    if #journey.legs == 0 then
        settle(entity, self, reached)
        return
    end
    if door_to(self, journey.legs[1]) == reached then
        open_door(entity, self)
    end
    take_leg(entity, journey)
end

--- One who is walled in or has fallen into a pit gets out once nobody is looking.
---@param entity Entity
function walking.stuck(entity)
    local self = person.of(entity)
    local journey = self.journey
    if not journey then
        return
    end
    journey.setbacks = journey.setbacks + (open_door(entity, self) and 0 or 1)
    if journey.setbacks < MOST_SETBACKS then
        take_leg(entity, journey)
        return
    end
    local watcher = entity:nearest_player(UNWATCHED_BEYOND)
    if watcher and entity:can_see(watcher) or not walking.appear_at(entity, self, journey.legs[#journey.legs]) then
        self.journey, self.moves_on_at = nil, farvox.now() + RETRY_SECONDS
    end
end

return walking
