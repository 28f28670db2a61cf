-- A climbing rope: a stake on top of a cliff, and a line of climbable cells that follows the rock down from it.
-- The stake is the item. Each cell of the line is held by the one before it, and goes when that does.

local compass = require("common.compass")
local deeds = require("deeds")
local pulse = require("living.pulse")
local vector = require("common.vector")

local THROW_BLOCKS = 40
local LONGEST = 64 -- cells
local EDGE_BLOCKS = 3 -- how far from an edge it can be let down
local LEAST_DROP = 2

---@class RopeCell
---@field pos Vector
---@field run "hanging"|"ledge"|"lip"

---@param pos Vector
---@return boolean
local function is_free(pos)
    local block = farvox.block_info(pos)
    return block.replaceable and not block.solid and not block.liquid and not block.other_part
end

---@param pos Vector
---@return boolean
local function is_solid(pos)
    return farvox.block_info(pos).solid
end

-- Whether a rope can go from `pos` over an edge on that side.
---@param pos Vector
---@param outward string
---@return boolean
local function has_edge(pos, outward)
    local lip = compass.beside(pos, outward)
    return is_free(lip) and is_free(vector.below(lip))
end

-- It stops at the ground, at water, and before a cell that the player may not change.
---@param player Player
---@param stake Vector
---@param outward string
---@return RopeCell[]
local function drape(player, stake, outward)
    local line, pos, run = {}, compass.beside(stake, outward), "lip"
    while #line < LONGEST and is_free(pos) and farvox.may_build(player, pos) do
        local is_ledge = is_solid(vector.below(pos)) and has_edge(pos, outward)
        line[#line + 1] = { pos = pos, run = is_ledge and "ledge" or run }
        pos = is_ledge and compass.beside(pos, outward) or vector.below(pos)
        run = is_ledge and "lip" or "hanging"
    end
    return line
end

-- On the first ledge above the place that they look at.
---@param player Player
---@return Vector? stake
---@return string? outward
local function stake_above(player)
    local hit = farvox.raycast(player.eye, player.direction, THROW_BLOCKS, { entities = false })
    if not hit or not compass.YAWS[hit.face] then
        return nil
    end
    local stake = assert(hit.pos)
    while is_solid(stake) and stake.y < player.eye.y + THROW_BLOCKS do
        stake = vector.above(stake)
    end
    return stake, hit.face
end

-- At the edge in front of them.
---@param player Player
---@return Vector? stake
---@return string? outward
local function stake_ahead(player)
    local feet, outward = player.position, compass.side(player.look.yaw)
    local stake = { x = math.floor(feet.x), y = math.ceil(feet.y), z = math.floor(feet.z) }
    stake = compass.beside(stake, compass.OPPOSITE[outward]) -- they may be leaning over
    for _ = 0, EDGE_BLOCKS + 1 do
        if is_solid(vector.below(stake)) and has_edge(stake, outward) then
            return stake, outward
        end
        stake = compass.beside(stake, outward)
    end
    return nil
end

---@param event ItemUse
---@return boolean?
---@return string?
local function hang(event)
    local player = event.player
    local why = "Aim at a cliff just under its top, or stand at an edge and look over it."
    for _, find in ipairs(player.look.pitch < 0 and { stake_ahead, stake_above } or { stake_above, stake_ahead }) do
        local stake, outward = find(player)
        if stake and outward and is_free(stake) and is_solid(vector.below(stake)) then
            local may, refusal = farvox.may_build(player, stake)
            local line, facing = may and drape(player, stake, outward) or {}, compass.OPPOSITE[outward]
            if #line > LEAST_DROP then
                local is_done, fault = player:exchange_with_block(stake, event.item, {},
                    ("rope_stake[facing=%s]"):format(facing))
                for _, cell in ipairs(is_done and line or {}) do
                    farvox.set_block(cell.pos, ("rope_line[facing=%s,run=%s]"):format(facing, cell.run))
                end
                if is_done then
                    farvox.play_sound("rope_thrown", { pos = player.eye })
                end
                return is_done, fault
            end
            why = refusal or why
        end
    end
    return false, why
end

-- The cell that holds this part of a line, if it is still there.
---@param pos Vector
---@param state string
---@return Vector?
local function holder_of(pos, state)
    local part = farvox.block_properties(state)
    local holder = part.run == "lip" and compass.beside(pos, tostring(part.facing)) or vector.above(pos)
    local name = farvox.block_name(holder)
    local is_rope = name == "rope_line" or name == "rope_stake"
    return is_rope and farvox.block_property(holder, "facing") == part.facing and holder or nil
end

---@param pos Vector
---@param state string
---@return Vector?
local function stake_of(pos, state)
    for _ = 0, LONGEST do
        if farvox.block_name(state) == "rope_stake" then
            return pos
        end
        local holder = holder_of(pos, state)
        if not holder then
            return nil
        end
        pos, state = holder, farvox.block(holder)
    end
    return nil
end

---@param player Player
---@return boolean
local function is_climbing(player)
    return not player.on_ground and farvox.block_name(player.position) == "rope_line"
end

---@param player Player
---@param stake Vector
---@return string? # why not
local function take_back(player, stake)
    local is_done, why = farvox.may_build(player, stake)
    if is_done then
        is_done, why = player:exchange_with_block(stake, {}, "climbing_rope", "air")
    end
    if is_done then
        farvox.play_sound("rope_coiled", { pos = player.eye })
    end
    return why
end

farvox.item_behaviour("climbing_rope", { on_use = hang })

farvox.behaviour("hung_rope", {
    on_use = function(event)
        local stake = stake_of(event.pos, event.state)
        for _, other in ipairs(stake and farvox.players_near(stake, LONGEST) or {}) do
            local cell = vector.cell_of(other.position)
            local theirs = is_climbing(other) and stake_of(cell, farvox.block(cell))
            if stake and theirs and vector.equal(stake, theirs) then
                return other == event.player and "You are hanging from it." or other.name .. " is hanging from it."
            end
        end
        return stake and take_back(event.player, stake)
    end,
    on_neighbour_change = function(event)
        if event.block == "rope_line" and not holder_of(event.pos, event.state) then
            farvox.set_block(event.pos, "air")
        end
    end,
})

-- A line that is cut would leave its stake out of reach.
farvox.follow("dig", function(event)
    local stake = event.block == "rope_line" and stake_of(event.pos, event.state)
    if stake then
        take_back(event.player, stake)
    end
end)

pulse.follow(function(player)
    if is_climbing(player) and player.velocity.y > 0 then
        deeds.done(player, "rope")
    end
end)
