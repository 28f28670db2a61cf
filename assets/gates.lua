-- Gates to other servers, which players take by name or by walking in. The storage has them as "gate:NAME".

local lower = require("community.letter_case").lower

local PREFIX = "gate:"
local MOST_GATES = 32
local MOST_NAME_BYTES = 32
local REST_SECONDS = 3 -- between two tries of one player

---@class Gate
---@field link string
---@field from Vector? a corner of its doorway, if it has one
---@field to Vector?

---@type table<Player, boolean?>
local is_resting = {}

---@return string[]
local function names()
    local found = {}
    for index, key in ipairs(farvox.storage.keys(PREFIX)) do
        found[index] = key:sub(#PREFIX + 1)
    end
    return found
end

---@param name string
---@return Gate?
local function gate_named(name)
    return #name <= MOST_NAME_BYTES and farvox.storage.get(PREFIX .. lower(name)) or nil
end

---@return string
local function list()
    local all = names()
    return #all == 0 and "This server has no gates." or ("The gates here lead to: %s."):format(table.concat(all, ", "))
end

---@param name string
---@param gate Gate?
local function show(name, gate)
    local id = PREFIX .. name
    local from, to = gate and gate.from, gate and gate.to
    if not (from and to) then
        farvox.remove_area(id)
        farvox.set_marker(id, nil)
        farvox.web_map.set(id, nil)
        return
    end
    local label = "Gate to " .. name
    local pos = { x = (from.x + to.x) // 2, y = (from.y + to.y) // 2, z = (from.z + to.z) // 2 }
    farvox.set_area(id, from, to)
    farvox.set_marker(id, { pos = pos, label = label, icon = "star", colour = "#c9a0ff", horizon = true, range = 128 })
    farvox.web_map.set(id, { layer = "Gates", pos = pos, label = label, icon = "star", colour = "#c9a0ff" })
end

---@param name string
---@param gate Gate?
local function keep(name, gate)
    farvox.storage.set(PREFIX .. lower(name), gate)
    show(lower(name), gate)
    farvox.refresh_commands()
end

---@param player Player
---@param name string
---@param gate Gate
---@return boolean
---@return string?
local function send(player, name, gate)
    if is_resting[player] then
        return false, "A journey has only just begun. Try again in a few seconds."
    end
    is_resting[player] = true
    farvox.after(REST_SECONDS, function() is_resting[player] = nil end)
    return player:send_to(gate.link, lower(name))
end

--- Adds a form whose argument `gate` must name one.
---@param command string
---@param options CommandOptions
---@param run fun(player: Player?, args: table<string, any>, gate: Gate): string|boolean, string?
local function add_gate_form(command, options, run)
    farvox.command(command, options, function(player, args)
        local gate = gate_named(args.gate)
        if not gate then
            return false, "There is no gate of that name. " .. list()
        end
        return run(player, args, gate)
    end)
end

---@param word string
---@return CommandArgument
local function verb(word)
    return { name = word, choices = { word } }
end

local GATE = { name = "gate", complete = names }

farvox.command("gate", {
    help = "Lists the gates to other servers", role = "visitor", group = "Getting about", effect = "reads",
}, list)

farvox.command("gates", { help = "Lists the gates, with their invitations", effect = "reads" }, function()
    local lines = {}
    for index, name in ipairs(names()) do
        lines[index] = ("%s %s"):format(name, farvox.storage.get(PREFIX .. name).link)
    end
    return #lines > 0 and table.concat(lines, "\n") or list()
end)

farvox.command("gates", { help = "Gives this server's key, for gates to it", effect = "reads", args = { verb("key") } },
    function() return farvox.server_key() end)

farvox.command("gates", {
    help = "Makes a gate to the server of that invitation, or changes where one leads",
    args = { verb("add"), { name = "name" }, { name = "invitation" } },
}, function(_, args)
    local name = lower(args.name)
    local gate, flaw = gate_named(name), farvox.check_gate(args.invitation)
    if #name > MOST_NAME_BYTES or not name:find("^[%w_%-\128-\255]+$") then
        return false, ("A gate's name has up to %d letters, digits, _ and -."):format(MOST_NAME_BYTES)
    elseif flaw then
        return false, flaw
    elseif not gate and #names() >= MOST_GATES then
        return false, ("A server has at most %d gates. Remove one first."):format(MOST_GATES)
    end
    keep(name, { link = args.invitation, from = gate and gate.from, to = gate and gate.to })
    return ("/gate %s now leads to %s"):format(name, args.invitation)
end)

add_gate_form("gates", { help = "Removes a gate", args = { verb("remove"), GATE } }, function(_, args)
    keep(args.gate, nil)
    return "The gate is gone."
end)

add_gate_form("gates", {
    help = "Gives a gate a doorway, which sends whoever walks into it",
    args = { verb("place"), GATE, { name = "from", type = "position" }, { name = "to", type = "position" } },
}, function(_, args, gate)
    keep(args.gate, { link = gate.link, from = args.from, to = args.to })
    return "Whoever walks into that box now takes the gate."
end)

add_gate_form("gates", {
    help = "Sends a player through a gate", effect = "acts",
    args = { verb("send"), { name = "player", type = "player" }, GATE },
}, function(_, args, gate)
    local is_sent, why = send(args.player, args.gate, gate)
    return is_sent and ("%s is on the way to %s."):format(args.player.name, lower(args.gate)), why
end)

add_gate_form("gate", {
    help = "Takes you to another server", role = "visitor", group = "Getting about", effect = "acts", args = { GATE },
}, function(player, args, gate)
    if not player then
        return false, "Only a player can take a gate. Use gates send PLAYER GATE."
    end
    local is_sent, why = send(player, args.gate, gate)
    return is_sent and ("On the way to %s."):format(lower(args.gate)), why
end)

-- A traveller is kept on the threshold, so that they stand outside it if the way is shut, and when they come back.
farvox.on("enter", function(event)
    local name = event.area:match("^" .. PREFIX .. "(.+)")
    local gate = name and gate_named(name)
    if not gate then
        return
    elseif not is_resting[event.player] then
        local is_sent, why = send(event.player, name, gate)
        event.player:tell(is_sent and ("On the way to %s."):format(name) or why or "")
    end
    return false, ""
end)

for _, name in ipairs(names()) do
    show(name, gate_named(name))
end
