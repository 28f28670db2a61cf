-- What may happen in the stadium: contestants dig tiles during a round, and that is all.
local roster = require("roster")
local stadium = require("stadium")

local PROTECTED = "The arena cannot be changed."

farvox.on("access", function(event)
    local contestant = roster.contestants[event.player.name]
    local inside = stadium.touches(event.pos, event.pos)
    if not contestant then
        return not inside, PROTECTED
    elseif not (roster.playing and contestant.standing) then
        return false, "Wait for the next round."
    end
    return inside and farvox.block_name(event.pos) == "arena:tile", "Only the floor can be dug."
end)

farvox.on("tool", function(event)
    return not (event.changes and stadium.touches(event.from, event.to)), PROTECTED
end)

farvox.on("affect", function(event)
    return not stadium.touches(event.pos, event.pos)
end)

-- `home`, `tpa`, beacons and the like lead neither out of a match nor into it.
farvox.on("travel", function(event)
    if roster.contestants[event.player.name] then
        return false, "You are in a match: /spleef leave ends that."
    end
    return not stadium.touches(event.pos, event.pos), "Only contestants enter the arena: /spleef join."
end)

-- A death would spill their items into the pit.
farvox.on("harm", function(event)
    return roster.contestants[event.player.name] == nil
end)

-- Anyone else who gets in could not dig their way out.
farvox.follow("enter", function(event)
    local player = event.player
    if not roster.contestants[player.name] and stadium.touches(player.position, player.position) then
        player:teleport(stadium.doorstep(), { yaw = 0 })
        player:tell("Type /spleef join to play.")
    end
end)
