-- Named places that staff set, and anyone may go to. They show on everyone's map, and on the one in the browser.

local commands = require("community.commands")
local lower = require("community.letter_case").lower
local teleports = require("community.teleports")

local MOST_WARPS = 200
local NAME_CHARACTERS = 24
local PREFIX = "warp "

---@class Warp: SavedPlace
---@field name string

--- By their names in lower case.
---@type table<string, Warp>
local warps = {}

---@return string[]
local function names()
    local all = {}
    for id, warp in pairs(warps) do
        all[id] = warp.name
    end
    return commands.sorted(all)
end

---@param id string
---@param warp Warp?
local function show(id, warp)
    warps[id] = warp
    farvox.set_marker(PREFIX .. id, warp and { pos = warp.pos, label = warp.name, icon = "flag", colour = "cyan" })
    farvox.web_map.set(PREFIX .. id,
        warp and { layer = "Warps", pos = warp.pos, label = warp.name, detail = "/warp " .. warp.name, icon = "flag" })
end

---@param id string
---@param warp Warp?
local function keep(id, warp)
    show(id, warp)
    farvox.storage.set(PREFIX .. id, warp)
    farvox.refresh_commands()
end

---@return string
local function describe_all()
    return next(warps) and ("The warps: %s."):format(table.concat(names(), ", ")) or "There are no warps yet."
end

---@param name string
---@return string
local function not_found(name)
    return ("There is no warp '%s'. %s"):format(name, describe_all())
end

local WHICH = { { name = "name", type = "text", complete = names } }

commands.for_players("warp", {
    help = "Go to a named place", role = "visitor", group = "Getting about", aliases = { "warps" }, args = WHICH,
}, function(player, args)
    local id = lower(args.name)
    local warp = warps[id]
    if not warp then
        return false, not_found(args.name)
    end
    local function place()
        return warps[id] and warp.pos, not warps[id] and not_found(warp.name) or nil
    end
    return teleports.go(player, { title = warp.name, cause = "warp", place = place, look = warp.look })
end)

farvox.command("warp", { help = "List the warps", role = "visitor", effect = "reads" }, describe_all)

farvox.command("setwarp", {
    help = "Make or move a warp, where you stand unless told", role = "moderator",
    args = { { name = "name" }, { name = "pos", type = "position", optional = true } },
}, function(player, args)
    local id, pos = lower(args.name), args.pos or player and player.position
    if not pos then
        return false, "Say where: setwarp NAME X Y Z."
    elseif utf8.len(args.name) > NAME_CHARACTERS then
        return false, ("A warp's name has at most %d characters."):format(NAME_CHARACTERS)
    elseif not warps[id] and #names() >= MOST_WARPS then
        return false, ("There can be at most %d warps."):format(MOST_WARPS)
    end
    local verb = warps[id] and "Moved" or "Made"
    keep(id, { name = args.name, pos = pos, look = not args.pos and assert(player).look or nil })
    return ("%s the warp %s, which everyone sees on their map."):format(verb, args.name)
end)

farvox.command("delwarp", { help = "Remove a warp", role = "moderator", args = WHICH }, function(_, args)
    local id = lower(args.name)
    if not warps[id] then
        return false, not_found(args.name)
    end
    keep(id, nil)
    return ("Removed the warp %s."):format(args.name)
end)

for _, key in ipairs(farvox.storage.keys(PREFIX)) do
    show(key:sub(#PREFIX + 1), farvox.storage.get(key))
end
