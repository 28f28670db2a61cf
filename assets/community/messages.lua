-- Private messages. They only read, as far as the audit log is concerned, so that no log has their text.

local commands = require("community.commands")

local TEXT = { name = "text", type = "text" }

--- Whom each last wrote to or heard from.
---@type table<Player, Player>
local partners = {}

---@param player Player
---@param to Player
---@param text string
---@return boolean, string?
local function send(player, to, text)
    local is_sent, why = player:whisper(to, text)
    return is_sent, why or ("You → %s: %s"):format(to.name, text)
end

farvox.command("msg", {
    help = "Say something to one player alone", role = "visitor", group = "Talking", effect = "reads",
    aliases = { "tell", "w", "whisper" }, args = { { name = "player", type = "player" }, TEXT },
}, function(player, args)
    if player then
        return send(player, args.player, args.text)
    end
    args.player:tell("Server → you: " .. args.text)
    return "told " .. args.player.name
end)

commands.for_players("reply", {
    help = "Answer whoever you last had a message with", role = "visitor", group = "Talking", effect = "reads",
    aliases = { "r" }, args = { TEXT },
}, function(player, args)
    local to = partners[player]
    if not to then
        return false, "There is nobody to reply to. Start with /msg PLAYER TEXT."
    elseif not commands.is_here(to) then
        return false, ("%s is not on the server at the moment."):format(to.name)
    end
    return send(player, to, args.text)
end)

farvox.follow("whisper", function(event)
    partners[event.player], partners[event.to] = event.to, event.player
end)

farvox.follow("leave", function(event) partners[event.player] = nil end)
