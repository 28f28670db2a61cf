-- Putting armour on, and the pieces that do more than soften a blow.
local deeds = require("deeds")

local BODY, FEET = 38, 40

local SOFTENED_FALL = 3
local SHARD_DAMAGE = 2

farvox.follow("equip", function(event)
    if event.item then
        farvox.play_sound("armour_on", { pos = event.player.eye })
        deeds.done(event.player, "wear", event.item)
    end
end)

---@param player Player
---@param slot integer
---@param item string
---@return boolean
local function wears(player, slot, item)
    local stack = player:slot(slot)
    return stack ~= nil and stack.item == item and (stack.wear or 0) < assert(farvox.item(item)).durability
end

farvox.on("harm", function(event)
    if event.cause == "fall" and event.amount <= SOFTENED_FALL and wears(event.player, FEET, "hide_boots") then
        event.player:wear(FEET, event.amount)
        return false
    end
end)

-- Only monsters, so that it harms no animal that its wearer may not.
farvox.follow("harm", function(event)
    local creature = event.creature
    if creature and creature.hostile and event.cause ~= "shot" and wears(event.player, BODY, "crystal_coat") then
        creature:hurt(SHARD_DAMAGE, { attacker = event.player, cause = "shards" })
    end
end)
