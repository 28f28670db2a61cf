-- The commands for land and locks. `claim` itself is the engine's, since its answer waits for the history.

local friends = require("community.friends")
local holdings = require("land.holdings")
local recall = require("land.recall")
local screen = require("land.screen")

local MOST_LISTED = 16

---@param name string
---@param options CommandOptions
---@param run fun(player: Player, args: table<string, any>): boolean, string
local function add(name, options, run)
    options.role, options.group = "builder", "Land"
    farvox.command(name, options, function(player, args)
        if not player then
            return false, "Only a player has land. For staff there are landowners, revoke and allot."
        end
        return run(player, args)
    end)
end

---@param player Player
---@return string
local function summary(player)
    local claims, names = farvox.claims.of(player), {}
    local lines = {
        ("Here: %s."):format(select(2, screen.look_of(player, farvox.claims.at(player.position)))),
        ("You have claimed %d of %d."):format(#claims, farvox.claims.quota(player)),
    }
    for place = 1, math.min(#claims, MOST_LISTED) do
        local from, to = claims[place].from, claims[place].to
        lines[#lines + 1] = ("X %d to %d, Z %d to %d"):format(from.x, to.x, from.z, to.z)
    end
    lines[#lines + 1] = #claims > MOST_LISTED and "The map shows the rest." or nil
    for _, guest in ipairs(farvox.claims.guests(player)) do
        names[#names + 1] = guest.name
    end
    table.sort(names)
    lines[#lines + 1] = names[1] and ("You share it with %s."):format(table.concat(names, ", ")) or nil
    return table.concat(lines, "\n")
end

add("land", { help = "Open the screen for claims, sharing and locks", effect = "reads" }, function(player)
    return true, screen.show(player) and "" or summary(player)
end)

add("claims", { help = "List your land, and say whose this is", effect = "reads" }, function(player)
    return true, summary(player)
end)

add("unclaim", { help = "Give up the column that you stand in" }, function(player)
    return holdings.release(player, player.position)
end)

add("unclaim", { help = "Give up all your land", args = { { name = "all", choices = { "all" } } } }, function(player)
    local claims = farvox.claims.of(player)
    for _, claim in ipairs(claims) do
        farvox.claims.release(claim.from)
    end
    return #claims > 0, #claims > 0 and "You have given up all your land." or "You have no land."
end)

local PLAYER = { name = "player", type = "name" }

add("share", { help = "Let a player build on all your land", args = { PLAYER } }, function(player, args)
    return holdings.share(player, args.player)
end)

-- Two words, since one could be a player's name.
local ALL_FRIENDS = { { name = "all", choices = { "all" } }, { name = "friends", choices = { "friends" } } }

add("share", { help = "Let all your friends build on it", args = ALL_FRIENDS },
    function(player)
        local names = {}
        for _, friend in ipairs(friends.of(player)) do
            local guest = farvox.known_player(friend.name)
            names[#names + 1] = guest and holdings.share(player, guest) and friend.name or nil
        end
        if not names[1] then
            return false, "You have named no friends. Use /friends add PLAYER."
        end
        return true, ("You share your land with %s."):format(table.concat(names, ", "))
    end)

add("unshare", { help = "Stop sharing your land with a player", args = { PLAYER } }, function(player, args)
    return holdings.unshare(player, args.player)
end)

add("recall", { help = "Fetch your animals, boats and graves from beyond the border" }, recall.all)

local CHEST = { { name = "chest", type = "position", optional = true } }

add("lock", { help = "Lock the chest that you look at", args = CHEST }, function(player, args)
    return holdings.set_lock(player, args.chest or holdings.aimed_chest(player), true)
end)

add("unlock", { help = "Unlock it", args = CHEST }, function(player, args)
    return holdings.set_lock(player, args.chest or holdings.aimed_chest(player), false)
end)
