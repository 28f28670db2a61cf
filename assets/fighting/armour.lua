-- Putting armour on, and the pieces that do more than soften a blow.

local deeds = require("deeds")
local equipment = require("common.equipment")

local SOFTENED_FALL = 3
local SHARD_DAMAGE = 2

farvox.follow("equip", function(event)
    if event.item then
        farvox.play_sound("armour_on", { pos = event.player.eye })
        deeds.done(event.player, "wear", event.item)
    end
end)

farvox.on("harm", function(event)
    local is_short_fall = event.cause == "fall" and event.amount <= SOFTENED_FALL
    if is_short_fall and equipment.wears(event.player, equipment.FEET, "hide_boots") then
        event.player:wear(equipment.FEET, event.amount)
        return false
    end
end)

-- Only monsters, so that it harms no animal that its wearer may not.
farvox.follow("harm", function(event)
    local creature = event.creature
    if creature and creature.hostile and event.cause ~= "shot"
        and equipment.wears(event.player, equipment.BODY, "crystal_coat") then
        creature:hurt(SHARD_DAMAGE, { attacker = event.player, cause = "shards" })
    end
end)
