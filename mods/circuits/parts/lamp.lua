local pace = require("pace")
local signal = require("signal")

farvox.behaviour("lamp", signal.listener("lamp", function(event)
    local on = signal.strongest(event.pos) > 0
    if on ~= farvox.block_property(event.state, "on") then
        farvox.set_block_properties(event.pos, { on = on })
        pace.spend(1)
    end
end))
