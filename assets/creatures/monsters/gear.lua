-- What the gear that is made of monsters does. The hush cloak is in senses.lua.

local Monster = require("creatures.monsters.monster")
local equipment = require("common.equipment")
local vector = require("common.vector")

local LEAP = 1.8
local THROW_SPEED, THROW_SECONDS = 22, 0.5
local BELL_BLOCKS = 7
local HORN_BLOCKS = 48
local HORN_MARKERS = 8

-- What is worn

---@type table<string, { slot: integer, item: string }> by the cause of the harm
local WARDS = {
    fall = { slot = equipment.BODY, item = "moth_cape" },
    burning = { slot = equipment.BODY, item = "kiln_coat" },
    drowning = { slot = equipment.HEAD, item = "diving_helmet" },
}

-- The piece takes the harm in its wearer's place.
farvox.on("harm", function(event)
    local ward, player = WARDS[event.cause], event.player
    if not ward or not equipment.wears(player, ward.slot, ward.item) then
        return true
    end
    player:wear(ward.slot, event.amount)
    return false
end)

---@param event { player: Player }
local function fit_boots(event)
    local leaps = equipment.wears(event.player, equipment.FEET, "leaping_boots")
    event.player:set_jump(leaps and LEAP or nil, { keep = false })
end

farvox.follow("join", fit_boots)
farvox.follow("equip", fit_boots)

-- What is used

---@param item string
---@param seconds number between two uses
---@param use fun(player: Player): string?
local function instrument(item, seconds, use)
    farvox.item_behaviour(item, {
        on_use = function(event)
            local player = event.player
            if equipment.seconds_since_use(player, item) < seconds then
                return false, "It is still ringing."
            elseif not player:wear(event.slot) then
                return false, "It is cracked, and needs mending."
            end
            equipment.note_use(player, item)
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
            pos = vector.above(entity.position, 1), label = entity.kind, colour = "#84f0c8", horizon = true,
            seconds = 8,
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
            return ("It pulls towards a place %.0f blocks away."):format(vector.distance(player.position, place))
        end
        stack.data = { place = vector.above(player.position, 1) }
        player:set_slot(event.slot, stack)
        return "It will remember this place. Sneak and use it to choose another."
    end,
})

farvox.item_behaviour("burr", {
    on_use = function(event)
        local player = event.player
        if equipment.seconds_since_use(player, "burr") < THROW_SECONDS then
            return false
        end
        local velocity = vector.along({ x = 0, y = 2, z = 0 }, player.direction, THROW_SPEED)
        local burr, why = farvox.shoot("burr", player.eye, velocity, { shooter = player, damage = 3 })
        if not burr then
            return false, why
        end
        equipment.note_use(player, "burr")
        farvox.play_sound("thistlejack_attack", { pos = player.eye, volume = 0.5 })
        equipment.use_up(player, event.slot)
    end,
})

farvox.creature("burr", {
    landed = function(burr)
        farvox.particles("burr_bits", burr.position)
        burr:remove()
    end,
})
