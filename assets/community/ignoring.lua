-- Keeps each player's list of those whom they ignore, and hands it to the engine, which holds their words back.

local commands = require("community.commands")

local MOST_IGNORED = 256
local WHOM = { { name = "player", type = "name" } }

local ignoring = {}

---@param player Player
---@return table<string, string> # names by key, so that a new name does not get round it
local function ignored_by(player)
    return farvox.player_data(player, "ignored") or {}
end

--- Staff are heard whatever the list says.
---@param player Player
---@param other Player
---@return boolean
function ignoring.ignores(player, other)
    return ignored_by(player)[other.key] ~= nil and not other:has_role("moderator")
end

---@param player Player
local function apply(player)
    local keys = {}
    for key in pairs(ignored_by(player)) do
        keys[#keys + 1] = key
    end
    player:set_ignored(keys)
end

---@param player Player
---@param ignored table<string, string>
local function keep(player, ignored)
    farvox.set_player_data(player, "ignored", next(ignored) and ignored or nil)
    apply(player)
end

commands.for_players("ignore", {
    help = "Get no chat, messages or requests from a player", role = "visitor", group = "Talking", args = WHOM,
}, function(player, args)
    local other, ignored = args.player, ignored_by(player)
    if other.key == player.key then
        return false, "You cannot ignore yourself, or your own bots."
    elseif commands.is_here(other) and other:has_role("moderator") then
        return false, ("%s is one of the staff, whom everyone hears."):format(other.name)
    elseif not ignored[other.key] and #commands.sorted(ignored) >= MOST_IGNORED then
        return false, ("You can ignore at most %d players."):format(MOST_IGNORED)
    end
    ignored[other.key] = other.name
    keep(player, ignored)
    return ("You now ignore %s. /unignore %s ends that."):format(other.name, other.name)
end)

commands.for_players("ignore", { help = "List whom you ignore", role = "visitor", effect = "reads" }, function(player)
    local names = commands.sorted(ignored_by(player))
    return ("You ignore %s."):format(#names > 0 and table.concat(names, ", ") or "nobody")
end)

commands.for_players("unignore", {
    help = "Hear a player again", role = "visitor", group = "Talking", args = WHOM,
}, function(player, args)
    local other, ignored, was_ignored = args.player, ignored_by(player), false
    local present_key = other.key
    for key, name in pairs(ignored) do
        if key == present_key or name == other.name then -- an admin may have given the name to another key
            ignored[key], was_ignored = nil, true
        end
    end
    if not was_ignored then
        return false, ("You do not ignore %s."):format(other.name)
    end
    keep(player, ignored)
    return ("You hear %s again."):format(other.name)
end)

farvox.follow("join", function(event) apply(event.player) end)

return ignoring
