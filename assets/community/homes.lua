-- `spawn`, and a player's home. A home is only where `home` leads: after a death they still wake at their bed.

local commands = require("community.commands")
local teleports = require("community.teleports")

local GROUP = "Getting about"

---@class SavedPlace
---@field pos Vector
---@field look Look?

---@param player Player
---@return SavedPlace?
local function home_of(player)
    return farvox.player_data(player, "home")
end

---@param player Player
local function mark_home(player)
    local home = home_of(player)
    player:set_marker("home", home and { pos = home.pos, label = "Your home", icon = "home", colour = "yellow" })
end

---@param player Player
---@return Vector?, string?
local function bed_of(player)
    local bed = player.bed
    if bed and farvox.block_name(bed):find("bed$") then
        return bed
    end
    return nil, "You have no home yet. /sethome makes one where you stand."
end

commands.for_players("spawn", { help = "Go to the spawn", role = "visitor", group = GROUP }, function(player)
    return teleports.go(player, { title = "the spawn", cause = "spawn", place = farvox.spawn_point })
end)

commands.for_players("home", {
    help = "Go to your home, or without one to your bed", role = "builder", group = GROUP,
}, function(player)
    local home = home_of(player)
    if not home then
        return teleports.go(player,
            { title = "your bed", cause = "home", place = function() return bed_of(player) end })
    end
    return teleports.go(player,
        { title = "your home", cause = "home", place = function() return home.pos end, look = home.look })
end)

commands.for_players("sethome", {
    help = "Make this place your home", role = "builder", group = GROUP,
}, function(player)
    local why_not = teleports.obstacle(player, player.position, "home")
    if why_not then
        return false, why_not
    end
    farvox.set_player_data(player, "home", { pos = player.position, look = player.look })
    mark_home(player)
    return "This is your home. /home brings you back."
end)

farvox.follow("join", function(event) mark_home(event.player) end)
for _, player in ipairs(farvox.players()) do
    mark_home(player)
end
