-- Does the deeds `glide` and `sail`, once for each hundred blocks.

local deeds = require("deeds")
local pulse = require("living.pulse")

local BLOCKS_PER_DEED = 100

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
    if blocks[deed] >= BLOCKS_PER_DEED then
        blocks[deed] = blocks[deed] - BLOCKS_PER_DEED
        deeds.done(player, deed)
    end
end)

farvox.follow("leave", function(event) covered[event.player] = nil end)
