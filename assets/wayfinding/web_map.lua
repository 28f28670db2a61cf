-- Shows on the web map the players who have asked for that. Nobody else is on it.

local pulse = require("living.pulse")

local STEP_SECONDS = 1

--- Those online who have chosen to be seen, and whether each has a mark now.
---@type table<Player, {id: string, is_marked: boolean}>
local willing = {}

---@type table<Player, boolean?>
local is_known = {}

---@type Timer?
local timer

---@param player Player
local function unmark(player)
    local entry = willing[player]
    if entry and entry.is_marked then
        entry.is_marked = false
        farvox.web_map.set(entry.id, nil)
    end
end

-- Whoever spectates is not among the players, and so drops off the map.
local function mark_players()
    local is_present = {}
    for _, player in ipairs(farvox.web_map.address() and farvox.players() or {}) do
        local entry, pos = willing[player], player.position
        if entry then
            is_present[player], entry.is_marked = true, true
            farvox.web_map.set(entry.id, {
                layer = "Players", label = player.name, icon = "person", colour = "green",
                pos = { x = math.floor(pos.x), y = 0, z = math.floor(pos.z) },
            })
        end
    end
    for player in pairs(willing) do
        if not is_present[player] then
            unmark(player)
        end
    end
    if timer and not next(willing) then
        timer:cancel()
        timer = nil
    end
end

---@param player Player
---@param is_willing boolean
local function choose(player, is_willing)
    unmark(player)
    is_known[player] = true
    willing[player] = is_willing and { id = "player " .. player.id, is_marked = false } or nil
    timer = timer or is_willing and farvox.every(STEP_SECONDS, mark_players) or nil
end

---@param player Player?
---@return string
local function describe(player)
    local address = farvox.web_map.address()
    if not address then
        return "This server has no web map. An admin turns it on with the setting `web`."
    end
    local host, port = address:match("^(.*):(%d+)$")
    local where = (host == "0.0.0.0" or host == "[::]") and ("on port %s of this server"):format(port)
        or ("at http://%s/"):format(address)
    local you = not player and ""
        or willing[player] and " Anyone can see you on it; /webmap hide ends that."
        or " You are not shown on it, unless you use /webmap show."
    return ("The map for browsers is %s.%s"):format(where, you)
end

farvox.command("webmap", {
    help = "Shows you on the map for browsers, or hides you", role = "visitor", group = "Getting about",
    args = { { name = "choice", choices = { "show", "hide" }, optional = true } },
}, function(player, args)
    if args.choice and not player then
        return false, "Each player chooses that for themselves."
    elseif args.choice == "show" and not farvox.web_map.address() then
        return false, describe(player)
    elseif args.choice and player then
        farvox.set_player_data(player, "on_web_map", args.choice == "show" or nil)
    end
    if player then
        choose(player, farvox.player_data(player, "on_web_map") == true)
    end
    return describe(player)
end)

pulse.follow(function(player)
    if not is_known[player] then
        choose(player, farvox.player_data(player, "on_web_map") == true)
    end
end)

farvox.follow("leave", function(event)
    choose(event.player, false)
    is_known[event.player] = nil
end)
