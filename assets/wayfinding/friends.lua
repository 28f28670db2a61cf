-- Friends see where a player is, from any distance. Each player chooses who theirs are. Until they do, that is everyone
-- in a world that its owner has opened to friends, and nobody on a server.

local pulse = require("living.pulse")

local MOST_FRIENDS = 64
local STRIDE_BLOCKS = 8 -- a marker follows its player in steps of this

---@class Friends
---@field everyone boolean
---@field names table<string, string> by their ids

--- Where each player's marker was last put. Without an entry it is put up afresh.
---@type table<Player, Vector>
local shown_at = {}

--- Of those who are online.
---@type table<Player, Friends>
local choices = {}

---@param player Player
---@return Friends
local function friends_of(player)
    choices[player] = choices[player] or farvox.player_data(player, "friends")
        or { everyone = farvox.is_local(), names = {} }
    return choices[player]
end

---@param player Player
---@param marker Marker?
local function show_to_friends(player, marker)
    local friends, id = friends_of(player), "friend " .. player.id
    if friends.everyone then
        farvox.set_marker(id, marker)
    elseif next(friends.names) then
        for _, other in ipairs(farvox.players()) do
            if friends.names[other.id] then
                other:set_marker(id, marker)
            end
        end
    end
end

---@param player Player
local function follow(player)
    local friends = friends_of(player)
    if not (friends.everyone or next(friends.names)) then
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
    shown_at[player] = nil
end

---@param player Player
---@return string
local function describe(player)
    local friends, names = friends_of(player), {}
    for _, name in pairs(friends.names) do
        names[#names + 1] = name
    end
    table.sort(names)
    local who = friends.everyone and "everyone" or #names > 0 and table.concat(names, ", ") or "nobody"
    return ("Your marker on the map and the compass is shown to %s."):format(who)
end

--- Adds a form of `/friends`. `change` alters the player's choice, or says why it cannot.
---@param help string
---@param args CommandArgument[]
---@param change fun(friends: Friends, args: table<string, any>): string?
local function add_form(help, args, change)
    farvox.command("friends", { help = help, role = "visitor", args = args }, function(player, given)
        if not player then
            return false, "Only a player has friends."
        end
        hide(player)
        local refusal = change(friends_of(player), given)
        if not refusal and #args > 0 then
            farvox.set_player_data(player, "friends", friends_of(player))
        end
        follow(player)
        return not refusal, refusal or describe(player)
    end)
end

add_form("says who sees where you are", {}, function() end)

add_form("lets everyone see where you are, or nobody", { { name = "who", choices = { "everyone", "nobody" } } },
    function(friends, args)
        friends.everyone, friends.names = args.who == "everyone", {}
    end)

add_form("lets one player see where you are, or no longer",
    { { name = "change", choices = { "add", "remove" } }, { name = "name", type = "name" } },
    function(friends, args)
        local count = 0
        for _ in pairs(friends.names) do
            count = count + 1
        end
        if friends.everyone then
            return "Everyone sees where you are. Use /friends nobody first, and then add those who should."
        elseif args.change == "add" and count >= MOST_FRIENDS then
            return ("You can name at most %d friends."):format(MOST_FRIENDS)
        end
        friends.names[args.name.id] = args.change == "add" and args.name.name or nil
    end)

pulse.follow(follow)

farvox.follow("join", function(event)
    for player, friends in pairs(choices) do
        if friends.names[event.player.id] then
            shown_at[player] = nil
        end
    end
end)

farvox.follow("leave", function(event)
    hide(event.player)
    choices[event.player] = nil
end)
