-- Brings a player's animals, boats and graves back from where the world's border or a region no longer lets them go.
-- Nothing moves until its owner asks, so a border that was set by mistake empties no farm.

local graves = require("living.graves")
local pulse = require("living.pulse")

local recall = {}

---@param player Player
---@return Vector[]
local function stranded_graves(player)
    local stranded = {}
    for _, pos in ipairs(graves.of(player)) do
        stranded[#stranded + 1] = not farvox.may_enter(player, pos) and pos or nil
    end
    return stranded
end

---@param player Player
---@return boolean, string
function recall.all(player)
    local creatures, cells, left = farvox.stranded_creatures(player), stranded_graves(player), 0
    if #creatures + #cells == 0 then
        return false, "None of your animals, boats and graves is out of your reach."
    end
    for _, creature in ipairs(creatures) do
        left = left + (not creature.rider and creature:teleport(player.position) and 0 or 1)
    end
    for _, pos in ipairs(cells) do
        left = left + (graves.reclaim(player, pos) and 0 or 1)
    end
    if left > 0 then
        return true, ("%d of %d could not come. Go some way further, and try again."):format(left, #creatures + #cells)
    end
    return true, "All that was out of your reach is with you."
end

--- The border as each player last had it checked for them.
---@type table<Player, string?>
local checked = {}

pulse.follow(function(player)
    local from, to = farvox.world_border()
    local border = from and to and ("%d %d %d %d"):format(from.x, from.z, to.x, to.z) or "none"
    if checked[player] ~= border then
        checked[player] = border
        if farvox.stranded_creatures(player)[1] or stranded_graves(player)[1] then
            player:tell("An animal, a boat or a grave of yours is where you can no longer go. /recall brings it back.")
        end
    end
end)

farvox.follow("leave", function(event) checked[event.player] = nil end)

return recall
