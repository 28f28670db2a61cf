-- What everyone near sees and hears of a hit, and of one that a shield has stopped.

local deeds = require("deeds")
local vector = require("common.vector")

---@param pos Vector
local function show_hit(pos)
    farvox.play_sound("blow_lands", { pos = pos })
    farvox.particles("hit_sparks", pos)
end

farvox.follow("entity_harm", function(event)
    if event.player then
        show_hit(vector.above(event.pos, 0.6))
    end
end)

farvox.follow("harm", function(event)
    if event.attacker or event.creature then
        show_hit(vector.above(event.player.position, 0.9))
    end
end)

farvox.follow("shield", function(event)
    local player = event.player
    local face = vector.above(vector.along(player.eye, player.direction, 0.8), -0.3)
    farvox.play_sound("shield_blocks", { pos = face })
    farvox.particles("splinters", face)
    deeds.done(player, "block", player.using)
end)
