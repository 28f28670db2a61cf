-- What this folder's commands have in common.

local commands = {}

--- As `farvox.command`, for one that makes no sense on the console.
---@param name string
---@param options CommandOptions
---@param run fun(player: Player, args: table<string, any>): boolean|string|nil, string?
function commands.for_players(name, options, run)
    farvox.command(name, options, function(player, args)
        if not player then
            return false, ("The console is no player, so it cannot use %s."):format(name)
        end
        return run(player, args)
    end)
end

--- Whether others may know that they are here, which a spectator does not let them.
---@param player Player
---@return boolean
function commands.is_here(player)
    return farvox.player(player.name) ~= nil
end

--- The values of a table, in order.
---@param names table<any, string>
---@return string[]
function commands.sorted(names)
    local list = {}
    for _, name in pairs(names) do
        list[#list + 1] = name
    end
    table.sort(list)
    return list
end

return commands
