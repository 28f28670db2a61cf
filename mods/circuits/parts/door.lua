-- Doors, trapdoors and gates, of any mod. They move only when their signal changes, so hands still work them.
local pace = require("pace")
local sides = require("sides")
local signal = require("signal")

---@param pos Vector
---@return boolean
local function is_powered(pos)
    local side = farvox.block_info(pos).other_part
    if not side then
        return signal.strongest(pos) > 0
    end
    -- A region's edge may run between the halves.
    local other = sides.step(pos, side)
    return signal.strongest(pos) > 0 and farvox.may_affect(pos, other)
        or signal.strongest(other) > 0 and farvox.may_affect(other, pos)
end

---@param event BlockCall
local function follow_signal(event)
    local powered = is_powered(event.pos)
    if powered ~= (farvox.block_data(event.pos, "powered") or false) then
        farvox.set_block_data(event.pos, "powered", powered or nil)
        farvox.set_block_properties(event.pos, { open = powered })
        farvox.play_sound("door", { pos = event.pos })
        pace.spend(1)
    end
end

for _, name in ipairs(farvox.items()) do
    local block = farvox.item(name).block
    if block and type(farvox.block_property(block, "open")) == "boolean" then
        farvox.behaviour(farvox.block_name(block), { on_neighbour_change = follow_signal })
    end
end
