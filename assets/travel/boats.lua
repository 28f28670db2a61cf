-- Launching a boat, boarding it and taking it up. The engine rows it.

local equipment = require("common.equipment")
local pulse = require("living.pulse")
local vector = require("common.vector")

-- Whoever left the game in a boat is put back into it, if it loads in this time and is still this near.
local RETURN_SECONDS, RETURN_BLOCKS = 5, 64

-- The keel, above the floor of a cell of water.
local AFLOAT = 0.75
local HALF_WIDTH = 0.75

---@param boat Entity
---@return boolean
local function is_empty(boat)
    return not boat.rider and not boat.passenger
end

---@param boat Entity
---@param player Player
---@return boolean?
---@return string?
local function board(boat, player)
    local may, why = true, nil
    if not boat.rider then -- anyone may come along with someone who may row it
        may, why = farvox.may_handle(player, boat)
    end
    if may then
        may, why = boat:mount(player)
    end
    if not may then
        return false, why
    end
    farvox.set_player_data(player, "boat", boat.id)
    farvox.play_sound("hull_knock", { pos = boat.position })
end

-- A boat is wider than a cell, so beside a bank it goes on a corner of `cell` rather than in its middle.
---@param cell Vector
---@return Vector?
local function berth_in(cell)
    for _, shift in ipairs({ { 0.5, 0.5 }, { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }) do
        local berth, has_room = vector.offset(cell, shift[1], 0, shift[2]), true
        local low = vector.offset(berth, -HALF_WIDTH, 0, -HALF_WIDTH)
        for _, block in ipairs(farvox.read_box(low, vector.offset(berth, HALF_WIDTH, 1, HALF_WIDTH))) do
            has_room = has_room and not farvox.block_info(block).solid
        end
        if has_room then
            return berth
        end
    end
    return nil
end

---@param event ItemUse
---@return boolean?
---@return string?
local function launch(event)
    local player, is_water = event.player, event.block == "water"
    if not event.pos or not event.before then
        return false, "Use it on water."
    elseif event.block == "lava" then
        return false, "It would burn."
    end
    local cell = assert(farvox.block_info(event.pos).solid and event.before or event.pos)
    local berth = berth_in(cell)
    if not berth then
        return false, "There is no room for a boat there."
    end
    for _, place in ipairs({ cell, berth }) do
        local may, why = farvox.may_build(player, place)
        if not may then
            return false, why
        end
    end
    local keel = vector.offset(berth, 0, is_water and AFLOAT or 0, 0)
    local boat, why = farvox.spawn("boat", keel, { yaw = player.look.yaw, owner = player })
    if not boat then
        return false, why
    end
    equipment.use_up(player, event.slot)
    farvox.play_sound(is_water and "splash" or "hull_knock", { pos = keel })
    if farvox.block_name(player.position) == "water" then
        board(boat, player)
    end
end

-- No history has a boat, so no rollback would give back one that was taken. The people of a region or a
-- claim may clear their own water.
---@param boat Entity
---@param player Player
---@return boolean
local function may_take(boat, player)
    local is_theirs = not boat.owner or boat.owner == player or player:has_role("moderator")
    local is_private = #farvox.regions(boat.position) > 0 or farvox.claims.at(boat.position) ~= nil
    return is_theirs or (is_private and farvox.may_build(player, boat.position))
end

farvox.item_behaviour("boat", { on_use = launch })
farvox.creature("boat", { use = board })

farvox.on("hit_entity", function(event)
    local boat, player = event.entity, event.player
    if event.kind ~= "boat" then
        return true
    elseif not is_empty(boat) then
        return false, "Someone is in it."
    elseif not may_take(boat, player) then
        return false, ("That is %s's boat. You may row it, but not take it."):format(boat.owner.name)
    end
    return true
end)

farvox.follow("hit_entity", function(event)
    local boat, player = event.entity, event.player
    if event.kind == "boat" and boat.exists and is_empty(boat) then
        farvox.play_sound("hull_knock", { pos = boat.position })
        boat:remove()
        if player.mode == "survival" then
            player:give_or_drop("boat")
        end
    end
end)

---@type table<Player, true> those who are waiting for their boat to load
local returning = {}

-- A passenger who is left alone takes the oars.
pulse.follow(function(player)
    local boat = player.mount
    if not boat then
        if not returning[player] and farvox.player_data(player, "boat") then
            farvox.set_player_data(player, "boat", nil)
        end
    elseif boat.kind == "boat" and not boat.rider and farvox.may_handle(player, boat) then
        boat:mount(player)
    end
end)

farvox.follow("leave", function(event)
    if not event.player.mount and not returning[event.player] and farvox.player_data(event.player, "boat") then
        farvox.set_player_data(event.player, "boat", nil)
    end
end)

farvox.follow("join", function(event)
    local player = event.player
    local id = farvox.player_data(player, "boat")
    if not id then
        return
    end
    returning[player] = true
    farvox.task(function()
        local deadline = farvox.now() + RETURN_SECONDS
        while player.online and not player.mount and farvox.now() < deadline do
            local boat = farvox.entity(id)
            if boat and vector.distance(boat.position, player.position) < RETURN_BLOCKS then
                board(boat, player) -- it has no room until the blocks around it have loaded too
            end
            farvox.wait()
        end
        returning[player] = nil
    end)
end)
