-- Asking to teleport to another player, or them to come. Nobody is moved, or visited, without having said yes.

local commands = require("community.commands")
local ignoring = require("community.ignoring")
local teleports = require("community.teleports")

local GROUP = "Getting about"
local OPEN_SECONDS = 60
local PAUSE_SECONDS = 10 -- between two requests of a player's, so that none changes under a hand that is accepting it

---@class TeleportRequest
---@field to Player? until they have said no
---@field invites boolean whether it is `to` who would travel
---@field at number

--- Each player's last, which takes the place of any before.
---@type table<Player, TeleportRequest>
local requests = {}

---@param player Player
---@param to Player
---@param invites boolean
---@return boolean, string?
local function ask(player, to, invites)
    local left = requests[player] and requests[player].at + PAUSE_SECONDS - farvox.now() or 0
    if to == player then
        return false, "You are where you are already."
    elseif player.unseen then
        return false, "Nobody can answer a spectator. Use /spectate PLAYER or /tp."
    elseif teleports.closed() then
        return false, teleports.closed()
    elseif left > 0 then
        return false, ("You can ask again in %d s."):format(math.ceil(left))
    end
    local may_ask, why = player:contact(to)
    if not may_ask then
        return false, why
    end
    requests[player] = { to = to, invites = invites, at = farvox.now() }
    local wish = invites and "%s asks you to come to them" or "%s asks to come to you"
    to:tell(wish:format(player.name) .. ": /tpaccept or /tpdeny.")
    return true, ("You have asked %s, who has %d s to answer."):format(to.name, OPEN_SECONDS)
end

--- Where several wait, the player has to say whose they mean.
---@param player Player
---@param wanted Player?
---@return Player?, string?
local function asker_of(player, wanted)
    local names, found = {}, nil
    for asker, request in pairs(requests) do
        local is_open = request.to == player and farvox.now() < request.at + OPEN_SECONDS
            and not ignoring.ignores(player, asker)
        if is_open and (wanted or asker) == asker and commands.is_here(asker) then
            names[#names + 1], found = asker.name, asker
        end
    end
    if #names > 1 then
        return nil, ("Say whose request you mean: %s."):format(table.concat(commands.sorted(names), ", "))
    end
    return found, not found and ("No request %sis waiting."):format(wanted and "of theirs " or "") or nil
end

---@param traveller Player
---@param host Player
---@return boolean, string?
local function visit(traveller, host)
    local function place()
        if not commands.is_here(host) then
            return nil, ("%s has left."):format(host.name)
        end
        return host.position
    end
    return teleports.go(traveller, { title = host.name .. "'s side", cause = "player", place = place })
end

---@param player Player
---@param args table<string, any>
---@return boolean, string?
local function accept(player, args)
    local asker, why = asker_of(player, args.player)
    if not asker then
        return false, why
    end
    local invites = requests[asker].invites
    requests[asker] = nil
    if invites then
        asker:tell(("%s has accepted."):format(player.name))
        return visit(player, asker)
    end
    local goes, news = visit(asker, player)
    asker:tell(("%s has accepted. %s"):format(player.name, news))
    return goes, (goes and "%s is coming." or "%s cannot come at the moment."):format(asker.name)
end

---@param player Player
---@param args table<string, any>
---@return boolean, string?
local function deny(player, args)
    local asker, why = asker_of(player, args.player)
    if not asker then
        return false, why
    end
    requests[asker].to = nil
    asker:tell(("%s has said no."):format(player.name))
    return true, ("You have said no to %s."):format(asker.name)
end

local WHOM = { { name = "player", type = "player" } }
local WHOSE = { { name = "player", type = "player", optional = true } }

commands.for_players("tpa", {
    help = "Ask to go to a player", role = "builder", group = GROUP, effect = "acts", args = WHOM,
}, function(player, args) return ask(player, args.player, false) end)

commands.for_players("tpahere", {
    help = "Ask a player to come to you", role = "builder", group = GROUP, effect = "acts", args = WHOM,
}, function(player, args) return ask(player, args.player, true) end)

commands.for_players("tpaccept", {
    help = "Say yes to such a request", role = "visitor", group = GROUP, aliases = { "tpyes" }, args = WHOSE,
}, accept)

commands.for_players("tpdeny", {
    help = "Say no to one", role = "visitor", group = GROUP, effect = "acts", aliases = { "tpno" }, args = WHOSE,
}, deny)

farvox.follow("leave", function(event) requests[event.player] = nil end)
