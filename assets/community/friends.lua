-- Whom each player has named as a friend. It goes one way: to name someone is to trust them, and gains nothing.

local MOST_FRIENDS = 64

---@class Friend
---@field id string
---@field name string
---@field key string

---@class FriendChoice
---@field names table<string, string> by their ids
---@field everyone boolean whether all see where the player is; it makes nobody a friend

local friends = {}

---@type fun(owner: Player)[]
local listeners = {}

--- Until they choose, everyone sees them in a world that its owner has opened to friends, and nobody on a server.
---@param owner Player
---@return FriendChoice
function friends.choice_of(owner)
    return farvox.player_data(owner, "friends") or { everyone = farvox.is_local(), names = {} }
end

---@param owner Player
---@param choice FriendChoice
function friends.choose(owner, choice)
    farvox.set_player_data(owner, "friends", choice)
    for _, listener in ipairs(listeners) do
        listener(owner)
    end
end

--- It is called after each change.
---@param listener fun(owner: Player)
function friends.follow(listener)
    listeners[#listeners + 1] = listener
end

---@param owner Player who may be away
---@return Friend[] # by name
function friends.of(owner)
    local list = {}
    for id, name in pairs(friends.choice_of(owner).names) do
        local player = farvox.known_player(name)
        list[#list + 1] = player and { id = id, name = name, key = player.key } or nil
    end
    table.sort(list, function(a, b) return a.name < b.name end)
    return list
end

---@param owner Player
---@param other Player
---@return boolean
function friends.has(owner, other)
    return friends.choice_of(owner).names[other.id] ~= nil
end

---@param owner Player
---@param other Player
---@return boolean, string?
function friends.add(owner, other)
    local choice, count = friends.choice_of(owner), 0
    for _ in pairs(choice.names) do
        count = count + 1
    end
    if other.id == owner.id then
        return false, "You need not name yourself."
    elseif choice.names[other.id] then
        return false, ("%s is your friend already."):format(other.name)
    elseif count >= MOST_FRIENDS then
        return false, ("You can name at most %d friends."):format(MOST_FRIENDS)
    end
    choice.names[other.id] = other.name
    friends.choose(owner, choice)
    if owner.online and other.online and owner:contact(other) then
        local back = friends.has(other, owner) and "" or (" /friends add %s does the same."):format(owner.name)
        other:tell(("%s has named you a friend.%s"):format(owner.name, back))
    end
    return true
end

---@param owner Player
---@param other Player
---@return boolean, string?
function friends.remove(owner, other)
    local choice = friends.choice_of(owner)
    if not choice.names[other.id] then
        return false, ("%s is not among your friends."):format(other.name)
    end
    choice.names[other.id] = nil
    friends.choose(owner, choice)
    return true
end

return friends
