-- Bows, and spears that are thrown. What flies is the item itself, which the engine leaves as a drop.

local deeds = require("deeds")
local equipment = require("common.equipment")
local vector = require("common.vector")

-- Of a full draw. Less shoots nothing, so that a slip of the finger costs no arrow.
local LEAST_DRAW = 0.35

local BREAKS_IN_A_BODY = 0.5

local RETURNS = "crystal_spear"
local RETURNS_AFTER_S = 0.6

---@param event ItemUse
---@return boolean, string?
local function check_sound(event)
    return not equipment.is_worn_out(event.stack), "That is worn out. Mend it first."
end

-- Speed grows with the draw, and damage with its square, so that quick weak shots never pay.
---@param event ItemUse
---@param kind string
---@param carried Stack|string|nil
---@return Entity?
local function let_fly(event, kind, carried)
    local item, player = assert(farvox.item(event.item)), event.player
    local draw = item.hold_seconds > 0 and math.min((event.seconds or 0) / item.hold_seconds + 0.05, 1) or 1
    if draw < LEAST_DRAW or not item.shot then
        return nil
    end
    local velocity = vector.along(vector.ZERO, player.direction, item.shot.speed * (0.3 + 0.7 * draw))
    local shot = farvox.shoot(kind, player.eye, velocity, {
        shooter = player,
        damage = math.max(math.floor(item.shot.damage * draw * draw + 0.5), 1),
        knockback = 6 * draw,
        item = player.mode == "survival" and carried or nil,
    })
    if shot then
        deeds.done(player, "shoot", event.item)
    end
    return shot
end

---@param event ItemUse
---@return boolean, string?
local function check_bow(event)
    if event.player.mode == "survival" and event.player:count("arrow") == 0 then
        return false, "You have no arrows."
    end
    return check_sound(event)
end

---@param check fun(event: ItemUse): boolean, string?
---@param sound string?
---@return fun(event: ItemUse): boolean, string?
local function begin_if(check, sound)
    return function(event)
        local ready, why = check(event)
        if not ready then
            return false, why
        elseif sound then
            farvox.play_sound(sound, { pos = event.player.eye })
        end
        return true
    end
end

farvox.item_behaviour("bow", {
    on_use = begin_if(check_bow, "bow_draws"),
    on_release = function(event)
        local player = event.player
        if not check_bow(event) then
            return check_bow(event)
        end
        local taken = player.mode == "survival" and player:take("arrow") or nil
        if let_fly(event, "arrow", taken and taken[1]) then
            player:wear(event.slot)
            farvox.play_sound("bow_shoots", { pos = player.eye })
        elseif taken then
            player:give_or_drop(taken)
        end
    end,
})

farvox.creature("arrow", {
    landed = function(arrow, hit)
        if hit.block then
            farvox.play_sound("shot_sticks", { pos = hit.pos })
        elseif math.random() < BREAKS_IN_A_BODY then
            farvox.particles("splinters", hit.pos, { count = 4 })
            arrow:remove()
        end
    end,
})

---@class Throw
---@field player Player
---@field slot integer
---@field stack Stack

-- Of the spears that come back, by entity id. Losing one to a restart leaves its spear on the ground.
---@type table<integer, Throw>
local returning = {}

local FORGOTTEN_AFTER_S = 12

-- Sooner than the engine would end its flight.
local FREE_FLIGHT_S = 8

-- One that cost nothing goes before the engine can leave the item that it shows as a drop.
---@param spear Entity
---@param item string
local function fly_for_show(spear, item)
    spear:hold(item)
    spear.memory.is_for_show = true
    farvox.after(FREE_FLIGHT_S, function()
        if spear.exists then
            spear:remove()
        end
    end)
end

farvox.item_behaviour("throw", {
    on_use = begin_if(check_sound),
    on_release = function(event)
        local player, is_spent = event.player, event.player.mode == "survival"
        local stack = event.stack
        local durability = assert(farvox.item(event.item)).durability
        local thrown = { item = stack.item, name = stack.name, data = stack.data, sealed = stack.sealed }
        thrown.wear = durability > 0 and math.min((stack.wear or 0) + 1, durability) or nil
        local spear = let_fly(event, "thrown_spear", thrown)
        if not spear then
            return
        end
        farvox.play_sound("sweep", { pos = player.eye })
        if not is_spent then
            fly_for_show(spear, event.item)
            return
        end
        equipment.use_up(player, event.slot)
        if event.item == RETURNS then
            local id = spear.id
            returning[id] = { player = player, slot = event.slot, stack = thrown }
            farvox.after(FORGOTTEN_AFTER_S, function() returning[id] = nil end)
        end
    end,
})

-- It stays where it is if its thrower has left, or has no room.
---@param spear Entity
---@param throw Throw
local function come_back(spear, throw)
    local player = throw.player
    if not (spear.exists and player.online) then
        return
    end
    local is_back = not player:slot(throw.slot) and player:set_slot(throw.slot, throw.stack)
    if is_back or player:give(throw.stack) then
        farvox.particles("hit_sparks", spear.position)
        farvox.play_sound("spear_returns", { pos = player.eye })
        spear:remove()
    end
end

farvox.creature("thrown_spear", {
    landed = function(spear, hit)
        local throw = returning[spear.id]
        if hit.block then
            farvox.play_sound("shot_sticks", { pos = hit.pos, pitch = 0.7 })
        end
        if spear.memory.is_for_show then
            spear:remove()
        elseif throw and hit.block then
            farvox.after(RETURNS_AFTER_S, function() come_back(spear, throw) end)
        elseif throw then
            come_back(spear, throw)
        end
    end,
})
