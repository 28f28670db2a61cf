local match = require("match")
local roster = require("roster")
local stadium = require("stadium")

local NO_ARENA = "There is no arena yet. An admin makes one with `arena build`."

---@param word string
---@return CommandArgument
local function verb(word)
    return { name = word, choices = { word } }
end

farvox.command("spleef", { help = "joins the queue", role = "builder", args = { verb("join") } }, function(player)
    if not player then
        return false, "Only players can join."
    elseif not stadium.exists() then
        return false, NO_ARENA
    elseif roster.contestants[player.name] or roster.place_in_queue(player) then
        return false, "You have joined already."
    end
    match.join(player)
    return "You are in the queue. A match starts once there are two."
end)

farvox.command("spleef", { help = "leaves the match", role = "builder", args = { verb("leave") } }, function(player)
    if not (player and match.leave(player)) then
        return false, "You have not joined."
    end
    return "You have left."
end)

farvox.command("arena", {
    help = "builds the arena there, or where you are",
    args = { verb("build"), { name = "pos", type = "position", optional = true } },
}, function(player, args)
    local pos = args.pos or player and player.position
    if stadium.exists() then
        return false, "There is an arena already. `arena remove` takes it away."
    elseif not pos then
        return false, "Say where: arena build X Y Z."
    end
    local built, why = stadium.build(pos)
    return built, why or "The arena is open: /spleef join."
end)

farvox.command("arena", { help = "ends the match and takes the arena away", args = { verb("remove") } }, function()
    if not stadium.exists() then
        return false, NO_ARENA
    end
    match.stop()
    stadium.remove()
    return "The arena is gone."
end)
