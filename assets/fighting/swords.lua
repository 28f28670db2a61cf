-- What the better swords do beyond their damage.

local equipment = require("common.equipment")

---@class SwordArts
---@field sweeps integer how many more monsters a blow cuts, for half its damage
---@field plunges boolean? a blow while falling does half as much again
---@field heals integer? for each monster that it slays

---@type table<string, SwordArts>
local ARTS = {
    copper_sword = { sweeps = 2 },
    iron_sword = { sweeps = 2, plunges = true },
    crystal_sword = { sweeps = 4, plunges = true, heals = 2 },
}

local SWEEP_BLOCKS = 2.5
local PLUNGE_SPEED = 2

---@type table<string, boolean>
local BY_THE_BLADE = { blow = true, sweep = true, plunge = true }

---@param player Player?
---@return SwordArts?, integer half the sword's damage
local function arts_of(player)
    local held = player and player.held
    local arts = held and ARTS[held.item]
    if not (held and arts) then
        return nil, 0
    end
    return not equipment.is_worn_out(held) and arts or nil, (farvox.item(held.item).weapon.damage + 1) // 2
end

-- Only monsters, so that nobody's sheep is cut by a blow at a hound.
---@param player Player
---@param event EntityHarmEvent
---@param most integer
---@param damage integer
local function sweep(player, event, most, damage)
    local cut = 0
    for _, other in ipairs(farvox.entities_near(event.pos, SWEEP_BLOCKS)) do
        if cut < most and other ~= event.entity and other.exists and other.hostile and other:can_see(player) then
            other:hurt(damage, { attacker = player, cause = "sweep", knockback = 5 })
            cut = cut + 1
        end
    end
    if cut > 0 then
        farvox.play_sound("sweep", { pos = event.pos })
    end
end

farvox.follow("entity_harm", function(event)
    local player = event.player
    local arts, half = arts_of(event.cause == "blow" and player or nil)
    if not (player and arts) then
        return
    end
    sweep(player, event, arts.sweeps, half)
    if arts.plunges and player.velocity.y < -PLUNGE_SPEED and not player.flying and event.entity.exists then
        farvox.play_sound("plunge_lands", { pos = event.pos })
        event.entity:hurt(half, { attacker = player, cause = "plunge" })
    end
end)

farvox.follow("entity_death", function(event)
    local player = event.player
    local arts = arts_of(BY_THE_BLADE[event.cause] and player or nil)
    if player and arts and arts.heals and event.entity.hostile then
        player:set_health(player.health + arts.heals)
    end
end)
