-- What the gear that is made of monsters does. The hush cloak is in senses.lua.

local Monster = require("creatures.monsters.monster")
local space = require("creatures.monsters.space")

local HEAD, BODY, FEET = 37, 38, 40

local LEAP = 1.8
local THROW_SPEED = 22
local BELL_BLOCKS = 7
local HORN_BLOCKS = 48
local HORN_MARKERS = 8

-- What is worn

---@type table<string, { slot: integer, item: string }> by the cause of the harm
local WARDS = {
    fall = { slot = BODY, item = "moth_cape" },
    burning = { slot = BODY, item = "kiln_coat" },
    drowning = { slot = HEAD, item = "diving_helmet" },
}

---@param player Player
---@param slot integer
---@param item string
---@return boolean # whether they wear one that is not worn out
local function wears(player, slot, item)
    local stack = player:slot(slot)
    return stack ~= nil and stack.item == item and (stack.wear or 0) < farvox.item(item).durability
end

-- The piece takes the harm in its wearer's place.
farvox.on("harm", function(event)
    local ward, player = WARDS[event.cause], event.player
    if not ward or not wears(player, ward.slot, ward.item) then
        return true
    end
    player:wear(ward.slot, event.amount)
    return false
end)

---@param event { player: Player }
local function fit_boots(event)
    event.player:set_jump(wears(event.player, FEET, "leaping_boots") and LEAP or nil, { keep = false })
end

farvox.follow("join", fit_boots)
farvox.follow("equip", fit_boots)

-- What is used

---@type table<Player, table<string, number>> when each item may next be used
local ready_at = {}

farvox.follow("leave", function(event) ready_at[event.player] = nil end)

---@param item string
---@param seconds number between two uses
---@param use fun(player: Player): string?
local function instrument(item, seconds, use)
    farvox.item_behaviour(item, {
        on_use = function(event)
            local player = event.player
            ready_at[player] = ready_at[player] or {}
            if farvox.now() < (ready_at[player][item] or 0) then
                return false, "It is still ringing."
            elseif not player:wear(event.slot) then
                return false, "It is cracked, and needs mending."
            end
            ready_at[player][item] = farvox.now() + seconds
            farvox.play_sound(item, { pos = player.eye })
            return use(player)
        end,
    })
end

---@param pos Vector
---@param radius number
---@return Monster[] # nearest first
local function monsters_near(pos, radius)
    local found = {}
    for _, entity in ipairs(farvox.entities_near(pos, radius)) do
        found[#found + 1] = Monster.of(entity)
    end
    return found
end

instrument("hand_bell", 12, function(player)
    for _, monster in ipairs(monsters_near(player.position, BELL_BLOCKS)) do
        monster:stagger(3)
    end
end)

instrument("gloam_horn", 8, function(player)
    local monsters = monsters_near(player.position, HORN_BLOCKS)
    for index = 1, math.min(#monsters, HORN_MARKERS) do
        local entity = monsters[index].entity
        player:set_marker("echo_" .. index, {
            pos = space.above(entity.position, 1), label = entity.kind, colour = "#84f0c8", horizon = true, seconds = 8,
        })
    end
    return #monsters == 0 and "Nothing answers." or ("The dark answers with %d."):format(#monsters)
end)

farvox.item_behaviour("lode_compass", {
    on_use = function(event)
        local player, stack = event.player, event.stack
        local place = stack.data and stack.data.place
        if place and not player.sneaking then
            player:set_marker("lode", {
                pos = place, label = "Lodestone", colour = "#ffcc50", horizon = true, seconds = 120,
            })
            farvox.play_sound("lode_compass", { player = player })
            return ("It pulls towards a place %.0f blocks away."):format(space.distance(player.position, place))
        end
        stack.data = { place = space.above(player.position, 1) }
        player:set_slot(event.slot, stack)
        return "It will remember this place. Sneak and use it to choose another."
    end,
})

farvox.item_behaviour("burr", {
    on_use = function(event)
        local player = event.player
        ready_at[player] = ready_at[player] or {}
        if farvox.now() < (ready_at[player].burr or 0) then
            return false
        end
        local velocity = space.along({ x = 0, y = 2, z = 0 }, player.direction, THROW_SPEED)
        local burr, why = farvox.shoot("burr", player.eye, velocity, { shooter = player, damage = 3 })
        if not burr then
            return false, why
        end
        ready_at[player].burr = farvox.now() + 0.5
        farvox.play_sound("thistlejack_attack", { pos = player.eye, volume = 0.5 })
        if player.mode == "survival" then
            player:take("burr")
        end
    end,
})

farvox.creature("burr", {
    landed = function(burr)
        farvox.particles("burr_bits", burr.position)
        burr:remove()
    end,
})
