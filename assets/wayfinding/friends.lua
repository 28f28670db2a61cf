-- Friends see where a player is, from any distance.

local friends = require("community.friends")
local pulse = require("living.pulse")

local STRIDE_BLOCKS = 8 -- a marker follows its player in steps of this

--- Where each player's marker was last put. Without an entry it is put up afresh.
---@type table<Player, Vector>
local shown_at = {}

--- Of those who are online, as their marker was last shown.
---@type table<Player, FriendChoice>
local choices = {}

---@param player Player
---@return FriendChoice
local function choice_of(player)
    choices[player] = choices[player] or friends.choice_of(player)
    return choices[player]
end

---@param player Player
---@param marker Marker?
local function show_to_friends(player, marker)
    local choice, id = choice_of(player), "friend " .. player.id
    if choice.everyone then
        farvox.set_marker(id, marker)
        return
    end
    for _, other in ipairs(next(choice.names) and farvox.players() or {}) do
        if choice.names[other.id] then
            other:set_marker(id, marker)
        end
    end
end

---@param player Player
local function follow(player)
    local choice = choice_of(player)
    if not (choice.everyone or next(choice.names)) then
        return
    end
    local pos, last = player.position, shown_at[player]
    local moved = last and math.abs(pos.x - last.x) + math.abs(pos.y - last.y) + math.abs(pos.z - last.z)
    if not moved or moved >= STRIDE_BLOCKS then
        shown_at[player] = pos
        show_to_friends(player, {
            pos = pos, label = player.name, icon = "person", colour = "green", horizon = true, player = player,
        })
    end
end

---@param player Player
local function hide(player)
    show_to_friends(player, nil)
    shown_at[player], choices[player] = nil, nil
end

pulse.follow(follow)

friends.follow(function(owner)
    if owner.online then
        hide(owner)
        follow(owner)
    end
end)

farvox.follow("join", function(event)
    local id = event.player.id
    for player, choice in pairs(choices) do
        if choice.names[id] then
            shown_at[player] = nil
        end
    end
end)

farvox.follow("leave", function(event) hide(event.player) end)
