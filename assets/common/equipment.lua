-- What a player wears and holds, and when they last used it.

local equipment = { HEAD = 37, BODY = 38, FEET = 40 }

---@type table<Player, table<string, number>> by item
local used_at = {}

farvox.follow("leave", function(event) used_at[event.player] = nil end)

---@param stack Stack
---@return boolean
function equipment.is_worn_out(stack)
    local durability = assert(farvox.item(stack.item)).durability
    return durability > 0 and (stack.wear or 0) >= durability
end

---@param player Player
---@param slot integer
---@param item string
---@return boolean # false for one that is worn out
function equipment.wears(player, slot, item)
    local stack = player:slot(slot)
    return stack ~= nil and stack.item == item and not equipment.is_worn_out(stack)
end

--- Takes one item from a slot that is not empty, except in creative.
---@param player Player
---@param slot integer
function equipment.use_up(player, slot)
    if player.mode == "survival" then
        local stack = assert(player:slot(slot))
        stack.count = stack.count - 1
        player:set_slot(slot, stack.count > 0 and stack or nil)
    end
end

---@param player Player
---@param item string
function equipment.note_use(player, item)
    used_at[player] = used_at[player] or {}
    used_at[player][item] = farvox.now()
end

---@param player Player
---@param item string
---@return number # since `note_use`; endless if there was none in this visit
function equipment.seconds_since_use(player, item)
    return farvox.now() - ((used_at[player] or {})[item] or -math.huge)
end

return equipment
