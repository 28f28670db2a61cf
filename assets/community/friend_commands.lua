-- The forms of `friends`.

local commands = require("community.commands")
local friends = require("community.friends")

---@param player Player
---@return string
local function describe(player)
    local choice = friends.choice_of(player)
    local names = commands.sorted(choice.names)
    for place, name in ipairs(names) do
        names[place] = farvox.player(name) and name .. " (online)" or name
    end
    local listed = #names > 0 and ("Your friends: %s."):format(table.concat(names, ", "))
        or "You have named no friends yet: /friends add PLAYER."
    local who = choice.everyone and "everyone" or #names > 0 and "them" or "nobody"
    return ("%s Your marker on the map and the compass is shown to %s."):format(listed, who)
end

commands.for_players("friends", {
    help = "List your friends, and who sees where you are", role = "visitor", group = "Talking", effect = "reads",
    aliases = { "friend" },
}, describe)

commands.for_players("friends", {
    help = "Name a friend, who sees where you are, or take that back", role = "visitor",
    args = { { name = "change", choices = { "add", "remove" } }, { name = "player", type = "name" } },
}, function(player, args)
    local is_changed, why = friends[args.change](player, args.player)
    return is_changed, why or describe(player)
end)

commands.for_players("friends", {
    help = "Let everyone see where you are, or only your friends; nobody also empties the list", role = "visitor",
    args = { { name = "who", choices = { "everyone", "only", "nobody" } } },
}, function(player, args)
    local names = args.who == "nobody" and {} or friends.choice_of(player).names
    friends.choose(player, { everyone = args.who == "everyone", names = names })
    return describe(player)
end)
