-- What reaches a cell from those beside it. Every part reads its input here, so this is where regions are respected.
local sides = require("sides")

local signal = {}

local FULL = 16
local IS_SOURCE = {
    ["circuits:lever"] = true, ["circuits:button"] = true, ["circuits:plate"] = true, ["circuits:inverter"] = true,
}
local IS_CARRIER = { ["circuits:wire"] = true, ["circuits:conduit"] = true }

---@param state string a block
---@param towards string a side of it
---@return integer
local function output(state, towards)
    local name = farvox.block_name(state)
    if IS_CARRIER[name] then
        return farvox.block_property(state, "power") --[[@as integer]]
    elseif IS_SOURCE[name] and farvox.block_property(state, "on") then
        local facing = farvox.block_property(state, "facing")
        return (facing == nil or facing == towards) and FULL or 0
    end
    return 0
end

---@param pos Vector
---@param side string
---@return integer strength 0 for none
function signal.from(pos, side)
    local neighbour = sides.step(pos, side)
    local strength = output(farvox.block(neighbour), sides.OPPOSITE[side])
    return strength > 0 and farvox.may_affect(neighbour, pos) and strength or 0
end

---@param pos Vector
---@param except string? a side that does not count
---@return integer strength
function signal.strongest(pos, except)
    local strongest = 0
    for _, side in ipairs(sides.ALL) do
        if side ~= except then
            strongest = math.max(strongest, signal.from(pos, side))
        end
    end
    return strongest
end

---The functions of a behaviour that calls `update` when the block comes or changes, or one beside it does.
---@param name string the block's
---@param update fun(event: BlockCall|BlockChange)
---@return Behaviour
function signal.listener(name, update)
    return {
        on_neighbour_change = update,
        on_change = function(event)
            if event.block == "circuits:" .. name then
                update(event)
            end
        end,
    }
end

return signal
