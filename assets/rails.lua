-- A rail that a player lays joins the loose ends beside it, by turning, curving or climbing, unless they sneak.
--
-- A rail has two ends: one behind it, and one that its `run` gives. One that is `rising` climbs towards its `facing`.

local compass = require("common.compass")
local vector = require("common.vector")

local TURNS = { straight = 0, rising = 0, left = -90, right = 90 }

---@class RailLink
---@field side string
---@field pos Vector of the rail there
---@field climbs boolean that one lies higher

---@param pos Vector
---@return string[]
local function ends_of(pos)
    local rail = farvox.block_properties(pos)
    return { compass.OPPOSITE[rail.facing], compass.side(compass.YAWS[rail.facing] + TURNS[rail.run]) }
end

---@param pos Vector
---@param side string
---@return RailLink?
local function link_on(pos, side)
    for _, rise in ipairs { 0, 1, -1 } do
        local other = vector.above(compass.beside(pos, side), rise)
        if farvox.is_loaded(other) and farvox.block_name(other) == "rail" then
            return { side = side, pos = other, climbs = rise == 1 }
        end
    end
end

--- Its ends that meet an end of another rail, but for the one on the side `except`.
---@param pos Vector
---@param except string
---@return RailLink[]
local function joined_links(pos, except)
    local links = {}
    for _, side in ipairs(ends_of(pos)) do
        local link = side ~= except and link_on(pos, side)
        local theirs = link and ends_of(link.pos) or {}
        links[#links + 1] = (theirs[1] == compass.OPPOSITE[side] or theirs[2] == compass.OPPOSITE[side]) and link or nil
    end
    return links
end

---@param one RailLink
---@param other RailLink?
---@return { facing: string, run: string }? # nil where it would have to climb in a curve, or both ways
local function shape_for(one, other)
    if not other or other.side == compass.OPPOSITE[one.side] then
        local ahead = other and other.climbs and other or one
        local is_dip = one.climbs and other and other.climbs
        return not is_dip and { facing = ahead.side, run = ahead.climbs and "rising" or "straight" } or nil
    elseif one.climbs or other.climbs then
        return nil
    end
    local facing = compass.OPPOSITE[one.side]
    return { facing = facing, run = compass.side(compass.YAWS[facing] + 90) == other.side and "right" or "left" }
end

--- Turns the rail of a link towards the new one, if it has a loose end.
---@param player Player
---@param pos Vector of the new one
---@param link RailLink
---@return boolean
local function draw_in(player, pos, link)
    local back = { side = compass.OPPOSITE[link.side], pos = pos, climbs = pos.y > link.pos.y }
    local joined = joined_links(link.pos, back.side)
    local shape = #joined < 2 and shape_for(back, joined[1])
    return shape and farvox.may_build(player, link.pos) and farvox.set_block_properties(link.pos, shape) or false
end

farvox.follow("place", function(event)
    local player, pos = event.player, event.pos
    if event.block ~= "rail" or player.sneaking or farvox.block_name(pos) ~= "rail" then
        return
    end
    local links, yaw = {}, compass.YAWS[farvox.block_property(pos, "facing")]
    for _, turn in ipairs { 180, 0, 90, -90 } do
        local link = #links < 2 and link_on(pos, compass.side(yaw + turn))
        if link and shape_for(link, links[1]) and draw_in(player, pos, link) then
            links[#links + 1] = link
        end
    end
    if links[1] then
        farvox.set_block_properties(pos, assert(shape_for(links[1], links[2])))
    end
end)
