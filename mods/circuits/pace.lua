-- Keeps clocks from flooding the server. Every loop has an inverter or a piston in it, and those act only through
-- `pace.behaviour`: after a delay, and later still once all circuits together have used up this second's changes.
local signal = require("signal")

local pace = {}

local DELAY_SECONDS = 0.25
local CHANGES_A_SECOND = 400

-- Wire changes after the part that drives it has acted, so a part pays something in advance.
local COST_OF_ACTING = 8

local credit = CHANGES_A_SECOND

farvox.every(1, function()
    credit = math.min(credit + CHANGES_A_SECOND, CHANGES_A_SECOND)
end)

---@param changes integer
function pace.spend(changes)
    credit = credit - changes
end

---Makes a block `act` a moment after it has become `due`.
---@param name string
---@param due fun(pos: Vector): boolean
---@param act fun(pos: Vector)
function pace.behaviour(name, due, act)
    local behaviour = signal.listener(name, function(event)
        if not farvox.block_timer(event.pos) and due(event.pos) then
            farvox.start_block_timer(event.pos, DELAY_SECONDS)
        end
    end)
    behaviour.on_timer = function(event)
        if credit <= 0 then
            farvox.start_block_timer(event.pos, 1 + math.random()) -- at random, so that all get their turn
        elseif due(event.pos) then
            pace.spend(COST_OF_ACTING)
            act(event.pos)
        end
    end
    farvox.behaviour(name, behaviour)
end

return pace
