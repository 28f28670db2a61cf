-- What the blocks of all trials share.

local towers = require("beacons.towers")

local part = { VISITORS = "Visitors may travel between beacons, but not light them." }

--- Makes a block's `on_use`, which is called only while its tower is dark.
---@param use fun(tower: Tower, event: BlockUse): string?
---@return fun(event: BlockUse): string?
function part.on_use(use)
    return function(event)
        local tower = towers.at(event.pos)
        if not tower or towers.is_lit(tower) then
            return nil
        elseif not event.player:has_role("builder") then
            return part.VISITORS
        end
        return use(tower, event)
    end
end

---@param pos Vector
---@return boolean
function part.is_lit(pos)
    return farvox.block_property(pos, "lit") == true
end

---@param cells Vector[]
---@return integer
function part.count_lit(cells)
    local count = 0
    for _, pos in ipairs(cells) do
        count = count + (part.is_lit(pos) and 1 or 0)
    end
    return count
end

return part
