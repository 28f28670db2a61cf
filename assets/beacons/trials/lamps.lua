-- A ring of lamps, each of which also turns its two neighbours. All must burn.
--
-- Unless their number divides by three, every pattern has exactly one solution, so nobody can spoil it for the next.

local compass = require("common.compass")
local lighting = require("beacons.lighting")
local part = require("beacons.trials.part")
local towers = require("beacons.towers")
local vector = require("common.vector")

---@param tower Tower
---@return Vector[] # in their order around the heart
local function ring_of(tower)
    local ring = towers.parts(tower, "lamp")
    table.sort(ring, function(a, b) return compass.yaw(tower.pos, a) < compass.yaw(tower.pos, b) end)
    return ring
end

--- Whether the first two are touched decides all the rest, so there are four ways to try.
---@param ring Vector[]
---@return Vector? # a lamp that the solution touches
local function hint(ring)
    for guess = 0, 3 do
        local touched = { guess & 1, guess >> 1 }
        for index = 2, #ring + 1 do
            local is_dark = part.is_lit(ring[(index - 1) % #ring + 1]) and 0 or 1
            touched[index + 1] = is_dark ~ touched[index] ~ touched[index - 1]
        end
        if touched[#ring + 1] == touched[1] and touched[#ring + 2] == touched[2] then
            for index, pos in ipairs(ring) do
                if touched[index] == 1 then
                    return pos
                end
            end
        end
    end
end

---@param ring Vector[]
---@param index integer
local function turn_around(ring, index)
    for offset = -1, 1 do
        local pos = ring[(index + offset - 1) % #ring + 1]
        farvox.set_block_properties(pos, { lit = not part.is_lit(pos) })
        towers.sparkle(pos, "beacon_chime", part.is_lit(pos) and 1.5 or 0.75)
    end
end

---@param tower Tower
---@param ring Vector[]
---@return boolean # whether all burn
local function show_progress(tower, ring)
    local lit = part.count_lit(ring)
    towers.show(tower, {
        text = "Light every lamp", value = ("%d of %d"):format(lit, #ring), bar = lit / math.max(#ring, 1),
        rows = { { text = "Each turns its neighbours" }, { text = "The heart gives a hint" } }, seconds = 30,
    })
    return lit == #ring
end

farvox.behaviour("beacon_lamp", {
    public = true,
    on_use = part.on_use(function(tower, event)
        local ring = ring_of(tower)
        for index, pos in ipairs(ring) do
            if vector.equal(pos, event.pos) then
                turn_around(ring, index)
            end
        end
        return show_progress(tower, ring) and lighting.light(tower, event.player) or nil
    end),
})

---@type Trial
return {
    task = "Climb the stair, and light its ring of lamps.",
    begin = function(tower, player)
        local ring = ring_of(tower)
        if show_progress(tower, ring) then
            return lighting.light(tower, player)
        end
        local lamp = hint(ring)
        if lamp then
            for beat = 0, 5 do
                farvox.after(0.8 * beat, function() towers.sparkle(lamp, "beacon_chime", 2) end)
            end
        end
        return "Touch the lamp that sparkles."
    end,
}
