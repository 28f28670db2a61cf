-- A piston pushes away from the side that it is mounted on. While it is `on`, its head is a block of its own.
local pace = require("pace")
local sides = require("sides")
local signal = require("signal")

local MOST_PUSHED, RETRY_SECONDS = 12, 1
local HEAD, STICKY = "circuits:piston_head", "circuits:sticky_piston"
local IS_PISTON = { ["circuits:piston"] = true, [STICKY] = true }

---@param pos Vector of a piston or a head
---@return string side
local function heading(pos)
    return sides.OPPOSITE[farvox.block_property(pos, "mount")]
end

---@param pos Vector
---@return boolean
local function is_extended(pos)
    return IS_PISTON[farvox.block_name(pos)] and farvox.block_property(pos, "on") == true
end

---@param pos Vector of a piston
---@return boolean
local function has_head(pos)
    local front = sides.step(pos, heading(pos))
    return farvox.block_name(front) == HEAD and heading(front) == heading(pos)
end

---@param pos Vector
---@return boolean
local function is_movable(pos)
    local info = farvox.block_info(pos)
    return not (info.replaceable or info.other_part or info.slots > 0
        or info.name == "obsidian" or info.name == HEAD or is_extended(pos))
end

---The blocks in front of a piston, up to the first gap; nil if they cannot be pushed.
---@param pos Vector
---@param side string
---@return Vector[]?
local function row_before(pos, side)
    local row = {}
    for distance = 1, MOST_PUSHED + 1 do
        local cell = sides.step(pos, side, distance)
        if farvox.block_info(cell).replaceable then
            return row
        elseif not is_movable(cell) then
            return nil
        end
        row[distance] = cell
    end
end

---@param pos Vector
local function extend(pos)
    local side = heading(pos)
    local front, row = sides.step(pos, side), row_before(pos, side)
    if not (row and farvox.may_affect(pos, front)) then
        return
    elseif farvox.has_player(sides.step(pos, side, #row + 1)) then
        farvox.start_block_timer(pos, RETRY_SECONDS)
        return
    elseif #row > 0 and not farvox.move_blocks(pos, row, sides.OFFSET[side]) then
        return
    end
    local head = { mount = assert(farvox.block_property(pos, "mount")), sticky = farvox.block_name(pos) == STICKY }
    farvox.set_block(front, farvox.with_properties(HEAD, head))
    farvox.set_block_properties(pos, { on = true })
    farvox.play_sound("door", { pos = pos, pitch = 0.7 })
    pace.spend(#row)
end

---@param pos Vector
local function retract(pos)
    local side = heading(pos)
    farvox.set_block_properties(pos, { on = false })
    if has_head(pos) then
        local front, stuck = sides.step(pos, side), sides.step(pos, side, 2)
        farvox.set_block(front, "air")
        if farvox.block_name(pos) == STICKY and is_movable(stuck) and not farvox.has_player(front) then
            farvox.move_blocks(pos, { stuck }, sides.OFFSET[sides.OPPOSITE[side]])
        end
        farvox.play_sound("door", { pos = pos, pitch = 0.6 })
    end
end

---@param pos Vector
---@return boolean
local function is_due(pos)
    local powered = signal.strongest(pos, heading(pos)) > 0
    if is_extended(pos) then
        return not (powered and has_head(pos))
    end
    return powered
end

---@param pos Vector
local function act(pos)
    if is_extended(pos) then
        retract(pos)
    else
        extend(pos)
    end
end

pace.behaviour("piston", is_due, act)
pace.behaviour("sticky_piston", is_due, act)

-- A head goes with its piston.
farvox.behaviour("piston_head", signal.listener("piston_head", function(event)
    local behind = sides.step(event.pos, heading(event.pos), -1)
    if not (is_extended(behind) and heading(behind) == heading(event.pos)) then
        farvox.set_block(event.pos, "air")
    end
end))
