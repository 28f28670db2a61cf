-- Does the deeds `glide` and `sail`, once a player has covered enough ground that way.

local deeds = require("deeds")
local pulse = require("living.pulse")

local BLOCKS_PER_DEED = { glide = 300, sail = 200 }

---@type table<Player, table<string, number>> the blocks that no deed has counted yet
local covered = {}

---@param player Player
---@return string?
local function deed_of(player)
    local mount = player.mount
    return player.gliding and "glide" or mount and mount.kind == "boat" and "sail" or nil
end

-- A pulse comes once a second, so the speed is the distance.
pulse.follow(function(player)
    local deed = deed_of(player)
    if not deed then
        return
    end
    local velocity, blocks = player.velocity, covered[player] or {}
    covered[player] = blocks
    blocks[deed] = (blocks[deed] or 0) + math.sqrt(velocity.x ^ 2 + velocity.z ^ 2)
    if blocks[deed] >= BLOCKS_PER_DEED[deed] then
        blocks[deed] = 0
        deeds.done(player, deed)
    end
end)

farvox.follow("leave", function(event) covered[event.player] = nil end)
