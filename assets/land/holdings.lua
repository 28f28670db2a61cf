-- What a player does with their land and their chests, for the screen and the commands alike.

local friends = require("community.friends")

local CHEST_REACH = 6

local holdings = {}

--- The engine's refusals are written to stand in the middle of a line.
---@param text string?
---@return string
function holdings.sentence(text)
    text = (text or "that did not work"):gsub("^this ", "This "):gsub("^you", "You"):gsub("^th", "Th")
        :gsub("^only ", "Only "):gsub("^a ", "A ")
    return text:find("[.!?]$") and text or text .. "."
end

---@param owner Player
---@param key string
---@return boolean
function holdings.is_shared(owner, key)
    for _, guest in ipairs(farvox.claims.guests(owner)) do
        if guest.key == key then
            return true
        end
    end
    return false
end

---@param player Player
---@param pos Vector
---@return boolean, string
function holdings.release(player, pos)
    local claim = farvox.claims.at(pos)
    if not claim then
        return false, "Nobody has claimed this land."
    elseif claim.key ~= player.key then
        return false, ("This land is %s's."):format(claim.owner.name)
    end
    farvox.claims.release(pos)
    return true, "You have given this land up. Anyone may build on it now."
end

---@param owner Player
---@param guest Player
---@return boolean, string
function holdings.share(owner, guest)
    local is_new = not holdings.is_shared(owner, guest.key)
    local is_done, why = farvox.claims.share(owner, guest)
    if not is_done then
        return false, holdings.sentence(why)
    elseif is_new and guest.online and owner:contact(guest) then
        guest:tell(("%s shares their land with you."):format(owner.name))
    end
    return true, ("%s may build on all your land, and open what is not locked."):format(guest.name)
end

---@param owner Player
---@param guest { name: string, key: string }
---@return boolean, string
function holdings.unshare(owner, guest)
    local is_done, why = farvox.claims.unshare(owner, guest.key)
    return is_done, is_done and ("%s may no longer build on your land."):format(guest.name) or holdings.sentence(why)
end

--- The container that they have in their sights.
---@param player Player
---@return Vector?
function holdings.aimed_chest(player)
    local hit = farvox.raycast(player.eye, player.direction, CHEST_REACH, { entities = false })
    return hit and hit.pos and farvox.container(hit.pos) and hit.pos or nil
end

---@param player Player
---@param pos Vector?
---@param locks boolean
---@return boolean, string
function holdings.set_lock(player, pos, locks)
    if not pos then
        return false, "Look at a chest first."
    end
    local at = player.position
    if math.max(math.abs(pos.x - at.x), math.abs(pos.y - at.y), math.abs(pos.z - at.z)) > 2 * CHEST_REACH then
        return false, "That is too far away."
    end
    local is_done, why = (locks and farvox.locks.lock or farvox.locks.unlock)(player, pos)
    if not is_done then
        return false, holdings.sentence(why)
    end
    farvox.play_sound("door", { pos = pos })
    return true, locks and "Locked. Only you and the staff can open or break it." or "Unlocked."
end

--- Each online player's friends, as they were before the last change.
---@type table<Player, Friend[]?>
local last_friends = {}

-- Whoever is no longer a friend is no longer let in.
friends.follow(function(owner)
    local before, is_friend = last_friends[owner] or {}, {}
    last_friends[owner] = owner.online and friends.of(owner) or nil
    for _, friend in ipairs(last_friends[owner] or before) do
        is_friend[friend.key] = true
    end
    for _, former in ipairs(before) do
        if not is_friend[former.key] and holdings.is_shared(owner, former.key) then
            owner:tell(select(2, holdings.unshare(owner, former)))
        end
    end
end)

farvox.follow("join", function(event) last_friends[event.player] = friends.of(event.player) end)
farvox.follow("leave", function(event) last_friends[event.player] = nil end)
for _, player in ipairs(farvox.players()) do
    last_friends[player] = friends.of(player)
end

return holdings
