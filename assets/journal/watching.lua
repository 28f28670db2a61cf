-- Turns what players do, have and get to into deeds for the journal.

local deeds = require("deeds")
local progress = require("journal.progress")
local pulse = require("living.pulse")

local SECONDS_BETWEEN_LOOKS = 2
local DEEP, HIGH = -96, 150

---@type table<Player, integer>
local seconds = {}

deeds.follow(progress.note_deed)

farvox.follow("place", function(event) progress.note_deed(event.player, "place", event.block) end)
farvox.follow("dig", function(event) progress.note_deed(event.player, "dig", event.block) end)

-- At once, since planks may be sticks again a moment later.
farvox.follow("craft", function(event)
    progress.note_deed(event.player, "craft", event.item)
    if event.player.mode == "survival" then
        progress.note_inventory(event.player)
    end
end)

pulse.follow(function(player, is_surviving)
    seconds[player] = (seconds[player] or -1) + 1
    if is_surviving and seconds[player] % SECONDS_BETWEEN_LOOKS == 0 then
        progress.note_inventory(player)
        local pos = player.position
        if player.on_ground and farvox.is_loaded(pos) then
            progress.note_deed(player, "visit", farvox.biome(pos))
            if pos.y < DEEP or pos.y > HIGH then
                progress.note_deed(player, pos.y < DEEP and "descend" or "climb")
            end
        end
    end
end)

farvox.follow("enter_place", function(event)
    local player, place = event.player, event.place
    deeds.done(player, "discover", place.kind)
    for tag in pairs(place.tags) do
        deeds.done(player, "find", tag)
    end
end)

farvox.follow("leave", function(event) seconds[event.player] = nil end)
