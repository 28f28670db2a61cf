-- An inverter powers the cell in front of it while there is no signal behind it.
local pace = require("pace")
local sides = require("sides")
local signal = require("signal")

---@param pos Vector
---@return boolean
local function is_due(pos)
    local properties = farvox.block_properties(pos)
    return properties.on == (signal.from(pos, sides.OPPOSITE[properties.facing]) > 0)
end

pace.behaviour("inverter", is_due, function(pos)
    farvox.set_block_properties(pos, { on = not farvox.block_property(pos, "on") })
end)
