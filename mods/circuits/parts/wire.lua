-- A wire has one less than the strongest signal beside it. So a loop cannot feed itself: cut off, it counts down to 0.
local pace = require("pace")
local signal = require("signal")

---@param event BlockCall|BlockChange
local function conduct(event)
    local power = math.max(signal.strongest(event.pos) - 1, 0)
    if power ~= farvox.block_property(event.state, "power") then
        farvox.set_block_properties(event.pos, { power = power })
        pace.spend(1)
    end
end

farvox.behaviour("wire", signal.listener("wire", conduct))
farvox.behaviour("conduit", signal.listener("conduit", conduct))
